"""Whose turn it is at a table that enters every roll, misses included."""

from itertools import takewhile
from typing import NamedTuple

from scoring.rules.rolls import ends_turn, points_by_kind
from scoring.rules.round_play import Ring
from scoring.rules.tally import Roll, Tally
from tables.rules.options import AfterBell, Kind


class Turn(NamedTuple):
    seat: int
    # None until the bell. After it, the turns still to be taken, this one included.
    turns_left: int | None = None
    roll_off: bool = False


def whose_turn(tally: Tally, bell: Ring | None) -> Turn | None:
    """The turn being taken, or None once the table has played out and can finish."""
    table = _Table(tally)
    bell = bell and _as_heard(tally, bell)
    # Totals matter only after the bell, so until then the last roll says it all.
    early = [r for r in tally.rolls if r.order <= bell.after] if bell else tally.rolls[-1:]
    for roll in early:
        table.roll(roll)
    if bell:
        rang_here = bell.by_roll and bool(early) and early[-1].order == bell.after
        table.hear_bell(turn_is_over=rang_here and not table.mid_turn)
        for roll in tally.rolls[len(early) :]:
            table.roll(roll)
    return None if table.turn.turns_left == 0 else table.turn


def _as_heard(tally: Tally, bell: Ring) -> Ring:
    """A bell that is taken back and rung again gives no table its last turn a second time."""
    last_rolls = list(takewhile(lambda roll: roll.after_bell, reversed(list(tally.rolls))))
    if last_rolls and last_rolls[-1].order <= bell.after:
        return Ring(last_rolls[-1].order - 1)
    return bell


def turns_owed(tally: Tally, bell: Ring | None) -> Turn | None:
    """A last turn or roll-off still to be taken. Only a table that enters its misses can tell."""
    rolls = list(tally.rolls)
    if not bell or not rolls or not rolls[-1].dice:
        return None
    enters_misses = rolls[-1].on_phone or any(roll.kind is Kind.MISS for roll in rolls)
    return whose_turn(tally, bell) if enters_misses else None


class _Table:
    def __init__(self, tally: Tally) -> None:
        self.tally, self.shape = tally, tally.shape
        self.points = points_by_kind(tally.rules, tally.target)
        self.totals = [0] * len(tally.sides)
        self.turn = Turn(tally.first_roller)
        self.mid_turn = False
        self.yet_to_roll = set(range(1, len(tally.seats) + 1))

    def roll(self, roll: Roll) -> None:
        rules = self.tally.rules
        side = self.shape.side_of(roll.seat) - 1
        wiped = roll.kind is Kind.WIPEOUT
        self.totals[side] = 0 if wiped else self.totals[side] + self.points[roll.kind]
        self.turn = self.turn._replace(seat=roll.seat)
        self.mid_turn = True
        self.yet_to_roll.discard(roll.seat)
        if ends_turn(rules, self.tally.target, roll.kind):
            self._pass_dice()
            if self.turn.turns_left:
                self.turn = self.turn._replace(turns_left=self.turn.turns_left - 1)
        self._roll_off_if_tied()

    def hear_bell(self, *, turn_is_over: bool) -> None:
        rule = self.tally.rules.after_bell
        if rule is AfterBell.EVERYONE:
            turns_left = self._turns_until_all_have_rolled()
        else:
            turns_left = 0 if turn_is_over or rule is AfterBell.STOP else 1
        if not turns_left and self.mid_turn:
            self._pass_dice()
        self.turn = self.turn._replace(turns_left=turns_left)
        self._roll_off_if_tied()

    def _turns_until_all_have_rolled(self) -> int:
        """A turn that has begun is finished, even where it is not that seat's first."""
        seat_count = len(self.tally.seats)
        away = [(seat - self.turn.seat) % seat_count + 1 for seat in self.yet_to_roll]
        return max(away, default=1 if self.mid_turn else 0)

    def _pass_dice(self) -> None:
        self.turn = self.turn._replace(seat=self.turn.seat % len(self.tally.seats) + 1)
        self.mid_turn = False

    def _roll_off_if_tied(self) -> None:
        if self.turn.turns_left == 0 and self.shape.leader(self.totals) is None:
            self.turn = Turn(self.turn.seat, len(self.tally.seats), roll_off=True)
