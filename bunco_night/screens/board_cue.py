"""What fills the board for a moment, for those who cannot hear: the bell, and a round's start."""

from typing import NamedTuple

from bunco_night.live.parts import Part
from scoring.rules.in_words import AFTER_BELL
from scoring.rules.night import Night
from scoring.rules.round_names import progress

# A voice would read "2s" as two seconds.
_SPOKEN = {1: "ones", 2: "twos", 3: "threes", 4: "fours", 5: "fives", 6: "sixes"}


class _Cue(NamedTuple):
    kind: str
    round: int
    line: str
    target: int | None = None
    spoken: str = ""


def cue(night: Night) -> Part:
    return Part("cue", "board/cue.html", _cue(night))


def _cue(night: Night) -> _Cue | None:
    played = night.announced
    if played is None or night.on_break:
        return None
    if played.bell:
        return _Cue("rung", played.number, AFTER_BELL[night.rules.after_bell])
    if night.rules.timed and not (played.countdown and played.countdown.ends_at):
        return None
    line = progress(night, played.number)
    spoken = f"{line}. Rolling for {_SPOKEN[played.target]}."
    # Being made the last is news, so that round is announced again.
    return _Cue("last" if night.ended else "start", played.number, line, played.target, spoken)
