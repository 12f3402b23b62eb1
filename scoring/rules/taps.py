"""What a pad sends, and whether it can still count."""

import re
from dataclasses import dataclass

from scoring.rules.night import Night
from scoring.rules.rolls import EVERY_ROLL, Dice, kind_of
from scoring.rules.round_play import RoundPlay
from scoring.rules.seats_meant import seat_meant, seats_shown
from scoring.rules.tally import Tally
from tables.rules.limits import MAX_GUESTS
from tables.rules.options import NOTABLE_KINDS, Kind
from tables.rules.refusal import Refusal
from tables.rules.seating import Occupant

KEY = re.compile(r"[A-Za-z0-9_-]{1,32}")
# A tap younger than this, in milliseconds, is taken to have been made as it arrives.
LATE = 500
# The kind of an uncounted tap that was not a roll: it said that its seat's side had won.
WIN = "win"
# The kind of one that said that the entry which it names was really its seat's.
GIFT = "gift"
SEATS_CHANGED = "The seats at this table had changed."
SEATING = re.compile(r"[0-9]{1,15}(-[0-9]{1,15}){1,7}")


def check_key(key: str) -> None:
    if not KEY.fullmatch(key):
        raise Refusal("A tap's key must be 1 to 32 letters, digits, hyphens or underscores.")


@dataclass(frozen=True)
class Tap:
    """A scoring button, or Undo when `undoes` names an entry. It says where it was made."""

    key: str
    round: int
    table: int
    seating: str
    seat: int
    kind: Kind
    undoes: str = ""
    dice: Dice | None = None
    # How many milliseconds it waited on the phone. Unlike the phone's clock, this can be trusted.
    age: int = 0
    # From a pad that takes no points, and so offers its keys after the win too.
    winners_only: bool = False

    def __post_init__(self) -> None:
        check_key(self.key)
        check_key(self.undoes or self.key)
        in_range = all(1 <= number <= MAX_GUESTS for number in (self.round, self.table, self.seat))
        if not in_range or not SEATING.fullmatch(self.seating):
            raise Refusal("A tap must name a round, a table, its seating and a seat.")
        if self.age < 0:
            raise Refusal("A tap's age cannot be less than 0.")

    def check_dice(self, tally: Tally) -> None:
        if self.dice is None:
            return
        if (
            self.dice not in EVERY_ROLL
            or kind_of(tally.rules, tally.target, self.dice) != self.kind
        ):
            raise Refusal(f"Those dice are not a {self.kind}.")

    def roller(self, night: Night) -> Occupant:
        return roller_meant(night, self.round, self.table, self.seating, self.seat)


def roller_meant(night: Night, round_number: int, table: int, seating: str, seat: int) -> Occupant:
    """Whoever sat there, or failing that whoever the pad showed."""
    try:
        played = night.round(round_number)
        now = seat_now(played, table, seating, seat)
        played.tally(table).check_seat(now)
    except Refusal:
        return shown_in_seat(night, seating, seat)
    return played.tally(table).seats[now - 1]


def seat_now(played: RoundPlay, table: int, seating: str, seat: int) -> int:
    now = SEATING.fullmatch(seating) and seat_meant(played, table, seats_shown(seating), seat)
    if now is None:
        raise Refusal(SEATS_CHANGED)
    return now


def shown_in_seat(night: Night, seating: str, seat: int) -> Occupant:
    shown = dict(enumerate(seating.split("-"), 1)).get(seat, "")
    return int(shown) if shown.isdecimal() and int(shown) in night.guests else None


def moment_rolled(played: RoundPlay, now: int, age: int = 0) -> int:
    """In milliseconds. A fresh roll is the latest, even if the laptop's clock has gone back."""
    latest = played.credits[-1].rolled_at if played.credits else 0
    arrived = max(now, latest + 1)
    return arrived if age < LATE else max(arrived - age, 1)


def open_tally(night: Night, round_number: int, table: int, seating: str) -> Tally:
    """The tally that a pad was showing, provided that it still takes entries."""
    if night.round_in_play(round_number).tally(table).seating_name != seating:
        raise Refusal(SEATS_CHANGED)
    return _in_play(night, round_number, table)


def tally_taking(
    night: Night, round_number: int, table: int, kind: Kind, *, after_the_win: bool
) -> Tally:
    """A win that pencils decided rests on no entry, so its table can still add to the cards.

    That lasts for as long as its pad could reopen it.
    """
    tally = night.round(round_number).tally(table)
    if after_the_win and kind in NOTABLE_KINDS and tally.winner_only and night.can_reopen(tally):
        return tally
    return _in_play(night, round_number, table)


def _in_play(night: Night, round_number: int, table: int) -> Tally:
    played = night.round_in_play(round_number)
    tally = played.tally(table)
    if tally.finish:
        raise Refusal(f"This table had already finished round {round_number}.")
    if played.awaits_start:
        raise Refusal(f"The host had not started round {round_number}.")
    return tally


def has_landed(night: Night, tap: Tap) -> bool:
    """Whether this is a retry of something already done, however long ago."""
    try:
        tally = night.round(tap.round).tally(tap.table)
    except Refusal:
        return False
    return tap.undoes in tally.undone if tap.undoes else tally.knows(tap.key)
