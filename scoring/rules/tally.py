"""One table in one round: its entries, and everything that follows from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import msgspec

from scoring.rules.rolls import Dice, partner_takes_credit, points_by_kind
from tables.rules.house_rules import HouseRules
from tables.rules.options import NOTABLE_KINDS, BellRule, Kind
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId, Occupant, Seats, seating_name
from tables.rules.shapes import Shape, Winner, sides_in

# The most that a full tally could reach: 1,000 entries of 200 points.
MAX_TOTAL = 200_000


class Roll(msgspec.Struct, frozen=True, order=True, array_like=True, omit_defaults=True, gc=False):
    """An entry that counts. `order` runs across all tables; `key` is the name its pad gave it."""

    order: int
    seat: int
    kind: Kind
    key: str = ""
    dice: Dice | None = None
    rolled_at: int = 0
    on_phone: bool = False
    after_bell: bool = False
    # Its roller, where they have since left the seat.
    left_by: GuestId | None = None


class Finish(NamedTuple):
    """A table's end. A declared winner or declared totals override its entries."""

    after: int = 0
    winner: Winner | None = None
    totals: tuple[int, ...] | None = None


class Credit(NamedTuple):
    order: int
    guest: GuestId
    kind: Kind
    rolled_at: int = 0


def as_rolled(credit: Credit) -> tuple[int, int]:
    """Sorts by when the dice fell, which need not be the order in which their taps arrived."""
    return credit.rolled_at, credit.order


@dataclass(frozen=True, eq=False)
class Tally:
    rules: HouseRules
    round_number: int
    number: int
    seats: Seats
    rolls: Sequence[Roll] = ()
    finish: Finish | None = None
    first_roller: int = 1
    undone: tuple[str, ...] = ()
    table_id: int = 0
    # The room went on without its result, and none has been entered since.
    skipped: bool = False
    only_table: bool = True

    @property
    def target(self) -> int:
        return self.rules.target_of(self.round_number)

    @cached_property
    def shape(self) -> Shape:
        return self.rules.shape(len(self.seats), only_table=self.only_table)

    @property
    def sides(self) -> range:
        return self.shape.sides

    @property
    def begun(self) -> bool:
        return bool(self.rolls or self.over)

    @property
    def over(self) -> bool:
        """The room is no longer waiting for it."""
        return self.finish is not None or self.skipped

    @property
    def entry_count(self) -> int:
        """Counts undone entries too, so it only ever grows."""
        return len(self.rolls) + len(self.undone)

    @property
    def seating_name(self) -> str:
        return seating_name(self.seats)

    @cached_property
    def _replayed(self) -> tuple[tuple[int, ...], int | None]:
        rules, shape, points = self.rules, self.shape, points_by_kind(self.rules, self.target)
        totals, own = [0] * len(self.sides), [0] * len(self.seats)
        reached = None
        for roll in self.rolls:
            side = shape.side_of(roll.seat)
            totals[side - 1] += points[roll.kind]
            own[roll.seat - 1] += points[roll.kind]
            if roll.kind is Kind.WIPEOUT:
                totals[side - 1] = 0
                for seat in shape.seats_of(side):
                    own[seat - 1] = 0
            racing = own[roll.seat - 1] if rules.bell is BellRule.HEAD_PLAYER else totals[side - 1]
            if reached is None and racing >= rules.goal:
                reached = roll.order
        return tuple(totals), reached

    @property
    def totals(self) -> tuple[int, ...]:
        return (self.finish and self.finish.totals) or self._replayed[0]

    @property
    def reached_goal_at(self) -> int | None:
        """The order of the first roll here to reach the goal. A timed round has no goal."""
        return None if self.rules.timed else self._replayed[1]

    @cached_property
    def first_bunco_at(self) -> int | None:
        return next((roll.order for roll in self.rolls if roll.kind is Kind.BUNCO), None)

    @property
    def leader(self) -> Winner | None:
        """Who wins on the totals, or None in a tie."""
        return self.shape.leader(self.totals)

    @property
    def tie(self) -> str:
        """In words, for a table that has no leader."""
        if self.shape.winner_count > 1:
            return f"tied for second at {sorted(self.totals)[-2]}"
        return f"tied at {' to '.join(map(str, self.totals))}"

    @cached_property
    def winner(self) -> Winner | None:
        return (self.finish.winner or self.leader) if self.finish else None

    @property
    def moves_as_winner(self) -> Winner | None:
        """At a skipped table it is whoever was ahead, with ties going to the lower seat."""
        return self.shape.ahead(self.totals) if self.skipped else self.winner

    @property
    def winner_only(self) -> bool:
        """Its result came with no totals. Any entries may have stopped partway through."""
        return bool(self.finish and self.finish.winner and not self.finish.totals)

    @property
    def lacks_totals(self) -> bool:
        """Scored on paper with no totals: at most its Buncos and Minis were entered."""
        return self.winner_only and all(roll.kind in NOTABLE_KINDS for roll in self.rolls)

    @cached_property
    def credits(self) -> tuple[Credit, ...]:
        """The notable rolls that go on somebody's card."""
        found = []
        for roll in self.rolls:
            if roll.kind in NOTABLE_KINDS:
                guest = self.roller(roll)
                if guest is None and partner_takes_credit(self.rules, roll.kind):
                    (guest,) = self.partners_of(roll.seat)
                if guest is not None:
                    found.append(Credit(roll.order, guest, roll.kind, roll.rolled_at))
        return tuple(found)

    @cached_property
    def left_behind(self) -> tuple[Credit, ...]:
        """The credits of guests who left in the middle of the round."""
        return tuple(credit for credit in self.credits if credit.guest not in self.seats)

    @cached_property
    def traveler_roll(self) -> Credit | None:
        """The latest roll here that moves the traveler."""
        moving = (credit for credit in self.credits if credit.kind in self.rules.traveler)
        return max(moving, key=as_rolled, default=None)

    def on_side(self, side: Winner) -> Seats:
        """Two who won together count as a side."""
        seats = (seat for each in sides_in(side) for seat in self.shape.seats_of(each))
        return tuple(self.seats[seat - 1] for seat in seats)

    def partners_of(self, seat: int) -> Seats:
        """Whoever sits opposite, guest or ghost, or nobody where the table plays singly."""
        side = self.shape.seats_of(self.shape.side_of(seat))
        return tuple(self.seats[other - 1] for other in side if other != seat)

    def won(self, seat: int) -> bool:
        return self.shape.side_of(seat) in sides_in(self.winner)

    def roller(self, roll: Roll) -> Occupant:
        return roll.left_by or self.seats[roll.seat - 1]

    def roll_named(self, key: str) -> Roll | None:
        return next((roll for roll in self.rolls if roll.key == key), None)

    def knows(self, key: str) -> bool:
        return key in self.undone or self.roll_named(key) is not None

    def check_seat(self, seat: int) -> None:
        if not 1 <= seat <= len(self.seats):
            raise Refusal(f"There is no seat {seat} at table {self.number}.")

    def check_roll(self, seat: int, kind: Kind) -> None:
        self.check_seat(seat)
        if kind not in points_by_kind(self.rules, self.target):
            raise Refusal(f"These rules have no {kind} when the target is {self.target}.")

    def check_totals(self, totals: tuple[int, ...]) -> None:
        if len(totals) != len(self.sides) or not all(0 <= n <= MAX_TOTAL for n in totals):
            raise Refusal(
                f"Give {len(self.sides)} totals, one for each side, from 0 to {MAX_TOTAL:,}."
            )
