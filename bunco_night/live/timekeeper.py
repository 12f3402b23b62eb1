"""What happens with nobody tapping: clocks run out, and a practice party's tables play."""

from collections.abc import Callable
from itertools import count
from threading import Event

from django.db import connection
from django.utils import timezone

from bunco_night.hosting.logs import log_failure
from bunco_night.play.practice import play_practice_tables
from scoring.services.bell import tick_clocks

TICK_SECONDS = 0.25
TICKS_A_PRACTICE_ROLL = 6


def keep_time(stopped: Event, watched_parties: Callable[[], list[int]]) -> None:
    for tick in count():
        if stopped.wait(TICK_SECONDS):
            return
        try:
            tick_clocks(timezone.now())
            if tick % TICKS_A_PRACTICE_ROLL == 0:
                play_practice_tables(watched_parties())
        except Exception as error:
            log_failure("Keeping time", error)
            connection.close()
            stopped.wait(1)
