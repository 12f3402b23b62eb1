"""What happens with nobody tapping: clocks run out, and a practice party's tables play."""

from collections.abc import Callable
from datetime import datetime
from itertools import count
from threading import Event

from django.db import connection
from django.utils import timezone

from bunco_night.hosting.logs import log_failure
from bunco_night.play.practice import play_practice_tables
from scoring.services.bell import hold_clocks, pause_clocks_after_restart, tick_clocks

TICK_SECONDS = 0.25
TICKS_A_PRACTICE_ROLL = 6
# A longer gap between two ticks, forward or back, is not time that the room has played.
SECONDS_OF_A_JUMP = 2
SECONDS_ASLEEP = 5


class Timekeeper:
    """Needs a tick every TICK_SECONDS, from a thread or from a browser's timer."""

    def __init__(self, watched_parties: Callable[[], list[int]]) -> None:
        self._watched_parties = watched_parties
        self._before = timezone.now()
        self._ticks = count()

    def tick(self) -> None:
        now = timezone.now()
        advance_clocks(self._before, now)
        self._before = now
        if next(self._ticks) % TICKS_A_PRACTICE_ROLL == 0:
            play_practice_tables(self._watched_parties())


def keep_time(stopped: Event, watched_parties: Callable[[], list[int]]) -> None:
    timekeeper = Timekeeper(watched_parties)
    while not stopped.wait(TICK_SECONDS):
        try:
            timekeeper.tick()
        except Exception as error:
            log_failure("Keeping time", error)
            connection.close()
            stopped.wait(1)


def advance_clocks(before: datetime, now: datetime) -> None:
    """A sleep cannot be told from a system clock that is put forward, so both pause a round."""
    gap = (now - before).total_seconds()
    if gap > SECONDS_ASLEEP:
        pause_clocks_after_restart()
    elif abs(gap) > SECONDS_OF_A_JUMP:
        hold_clocks(now)
    tick_clocks(now)
