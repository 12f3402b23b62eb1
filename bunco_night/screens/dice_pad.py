"""A pad that rolls the dice itself."""

from dataclasses import dataclass
from typing import NamedTuple

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.pad import Pad, stand_in
from scoring.rules.night import Night
from scoring.rules.rolls import Dice
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from scoring.rules.turns import whose_turn
from tables.rules.options import Kind


class Rolled(NamedTuple):
    words: str
    dice: Dice | None = None
    kind: str = ""


class TurnShown(NamedTuple):
    entry_count: int
    last: Rolled
    note: str
    roller: str = ""
    rolled_by: str = ""
    computer: bool = False


@dataclass(frozen=True)
class DicePad(Pad):
    name = "dice"

    def parts(self, scene: Scene) -> list[Part]:
        played = scene.night.current
        tally = self.tally_in(played)
        turn = _turn(scene.night, played, tally) if played and tally and not tally.finish else None
        return [*super().parts(scene), Part("turn", "pad/turn.html", turn)]


def _turn(night: Night, played: RoundPlay, tally: Tally) -> TurnShown:
    seen, last = tally.entry_count, _last_roll(night, tally)
    if played.awaits_start:
        return TurnShown(seen, last, "Wait for the host to start the clock.")
    turn = whose_turn(tally, played.bell)
    if turn is None:
        return TurnShown(seen, last, "That was the last roll. Tap Finish.")
    guest = tally.seats[turn.seat - 1]
    computer = guest is not None and night.guests[guest].computer
    note = "Tied, so this is a roll-off." if turn.roll_off else "Last turn!" * bool(turn.turns_left)
    rolled_by = stand_in(night, tally, turn.seat)
    return TurnShown(seen, last, note, night.name(guest), rolled_by, computer)


def _last_roll(night: Night, tally: Tally) -> Rolled:
    if not tally.rolls:
        return Rolled("Nobody has rolled yet")
    roll = tally.rolls[-1]
    if roll.kind is Kind.MISS:
        return Rolled(f"{night.name(tally.seats[roll.seat - 1])} missed", roll.dice, roll.kind)
    return Rolled(night.describe_roll(tally, roll.seat, roll.kind), roll.dice, roll.kind)
