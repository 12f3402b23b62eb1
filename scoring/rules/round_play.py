"""One round across the room, and its bell."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, lru_cache
from typing import NamedTuple

from scoring.rules.tally import Credit, Tally, as_rolled
from tables.rules.house_rules import HouseRules
from tables.rules.options import BellRule
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.rules.rotation import Withdrawn
from tables.rules.seating import GuestId, Seating, places_in
from tables.rules.shapes import Winner

# Every tap makes a new RoundPlay, with everyone still in the same seat.
_places_in = lru_cache(maxsize=4)(places_in)


class Ring(NamedTuple):
    """The bell, placed among the entries: it rang just after the one whose order is `after`."""

    after: int
    by_roll: bool = False


class Countdown(NamedTuple):
    """A timed round's clock. It is paused while `ends_at` is None."""

    seconds_left: int
    ends_at: datetime | None = None


@dataclass(frozen=True, eq=False)
class RoundPlay:
    rules: HouseRules
    number: int
    tallies: tuple[Tally, ...]
    rung_after: int | None = None
    countdown: Countdown | None = None
    withdrawn: Withdrawn | None = None
    round_id: int = 0
    # Guests who were told one table for this round, and have since been given another.
    redirected: frozenset[GuestId] = frozenset()

    @property
    def target(self) -> int:
        return self.rules.target_of(self.number)

    @property
    def seating(self) -> Seating:
        return tuple(tally.seats for tally in self.tallies)

    @property
    def winners(self) -> tuple[Winner, ...]:
        """The sides that move as winners."""
        return tuple(side for tally in self.tallies if (side := tally.moves_as_winner))

    @cached_property
    def places(self) -> dict[GuestId, Place]:
        return _places_in(self.seating)

    @cached_property
    def complete(self) -> bool:
        return all(tally.over for tally in self.tallies)

    @cached_property
    def begun(self) -> bool:
        started = self.countdown is not None or self.rung_after is not None
        return started or any(tally.begun for tally in self.tallies)

    @property
    def tables_begun(self) -> set[int]:
        """A clock or a bell is for the whole room, even where nothing has been entered."""
        everywhere = self.countdown is not None or self.bell is not None
        return {tally.number for tally in self.tallies if everywhere or tally.begun}

    @cached_property
    def skipped(self) -> list[Tally]:
        return [tally for tally in self.tallies if tally.skipped]

    @cached_property
    def left_behind(self) -> list[Credit]:
        return [credit for tally in self.tallies for credit in tally.left_behind]

    @property
    def awaits_start(self) -> bool:
        return self.rules.timed and not self.begun

    @cached_property
    def bell(self) -> Ring | None:
        """The first thing to have rung the bell: a roll, a hand, the clock or the head table."""
        racing = self.tallies if self.rules.bell is BellRule.ANY_TABLE else self.tallies[:1]
        rings = [Ring(order, True) for t in racing if (order := t.reached_goal_at) is not None]
        if self.rules.bell is BellRule.HEAD_PAIR_OR_BUNCO:
            rings += [Ring(order, True) for t in self.tallies if (order := t.first_bunco_at)]
        if self.rung_after is not None:
            rings.append(Ring(self.rung_after))
        if self.tallies and (finish := self.tallies[0].finish) and not self.rules.timed:
            rings.append(Ring(finish.after))
        return min(rings, key=lambda ring: (ring.after, not ring.by_roll), default=None)

    @cached_property
    def credits(self) -> list[Credit]:
        return sorted((credit for tally in self.tallies for credit in tally.credits), key=as_rolled)

    def tally(self, table: int) -> Tally:
        if not 1 <= table <= len(self.tallies):
            raise Refusal(f"There is no table {table} in round {self.number}.")
        return self.tallies[table - 1]


def seated_round(rules: HouseRules, number: int, seating: Seating) -> RoundPlay:
    """Before anybody has rolled."""
    tallies = (
        Tally(rules, number, table, seats, only_table=len(seating) == 1)
        for table, seats in enumerate(seating, 1)
    )
    return RoundPlay(rules, number, tuple(tallies))
