"""When a night that runs itself will end, which is known before it starts."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from bunco_night.live.screen import Scene
from bunco_night.screens.console.ending import time_of_day
from scoring.rules.self_running import seconds_after_this_clock, seconds_on_the_clock
from tables.rules.names import counted


class LastBell(NamedTuple):
    at: str
    # In milliseconds since 1970 while the clock runs. Until then, the page adds `seconds` to now.
    ends_at: int | None
    seconds: int
    length: str
    break_to_come: bool


def last_bell(scene: Scene) -> LastBell | None:
    night, played = scene.night, scene.night.announced
    later = seconds_after_this_clock(night)
    seconds = later + seconds_on_the_clock(night)
    if not night.rules.runs_itself or not seconds:
        return None
    running = played and played.countdown and played.countdown.ends_at
    ends = (running or timezone.now()) + timedelta(seconds=later if running else seconds)
    return LastBell(
        time_of_day(scene.party, ends),
        int(ends.timestamp() * 1000) if running else None,
        0 if running else seconds,
        "" if played else counted(max(round(seconds / 60), 1), "minute"),
        break_to_come=(night.break_after or 0) >= (played.number if played else 1),
    )
