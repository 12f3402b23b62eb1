"""What every open page is told at once: the bell, the clock, the traveler and the host's news."""

from typing import NamedTuple

from bunco_night.live.parts import Part
from scoring.rules.in_words import AFTER_BELL
from scoring.rules.night import Night
from scoring.rules.self_running import changing_tables, seconds_on_the_clock


class BellShown(NamedTuple):
    round: int
    advice: str


class ClockShown(NamedTuple):
    seconds_left: int
    # In milliseconds since 1970, while it runs.
    ends_at: int | None
    state: str
    # It counts the time to change tables, and its start is no signal to play.
    changing: bool = False


class News(NamedTuple):
    message: str
    after_the_break: str


def announcements(night: Night) -> list[Part]:
    return [
        Part("bell", "parts/bell.html", _bell(night)),
        Part("clock", "parts/clock.html", _clock(night)),
        Part("traveler", "parts/traveler.html", _traveler(night)),
        Part("news", "parts/news.html", _news(night)),
    ]


def _bell(night: Night) -> BellShown | None:
    played = night.announced
    if not played or not played.bell:
        return None
    return BellShown(played.number, AFTER_BELL[night.rules.after_bell])


def _clock(night: Night) -> ClockShown | None:
    played = night.announced
    changing = changing_tables(night)
    if not played or not night.rules.timed or (played.bell and not changing):
        return None
    if played.countdown is None and not changing:
        return ClockShown(night.rules.timer_seconds, None, "Not started")
    if played.countdown is None or played.countdown.ends_at is None:
        return ClockShown(seconds_on_the_clock(night), None, "Paused", changing)
    seconds, ends_at = played.countdown.seconds_left, played.countdown.ends_at
    state = f"until round {played.number + 1}" if changing else ""
    return ClockShown(seconds, int(ends_at.timestamp() * 1000), state, changing)


def _traveler(night: Night) -> str | None:
    if not night.rules.traveler or not night.on_pads:
        return None
    if night.traveler is None and night.finished:
        return None
    if night.traveler is None:
        return night.rules.words.say("The traveler is waiting on the head table")
    return f"{night.name(night.traveler)} has the {night.rules.words.traveler}"


def _news(night: Night) -> News | None:
    played = night.announced if night.on_break else None
    if not played and not night.message:
        return None
    return News(night.message, night.rules.round_name(played.number) if played else "")
