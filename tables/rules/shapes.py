"""How one table plays: in pairs, or singly."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias

from tables.rules.places import SEATS_AT_A_TABLE

# The side that won or, at a table where two win, both of them in order.
Winner: TypeAlias = int | tuple[int, ...]


def as_winner(sides: Iterable[int]) -> Winner:
    in_order = tuple(sorted(sides))
    return in_order[0] if len(in_order) == 1 else in_order


def sides_in(winner: Winner | None) -> tuple[int, ...]:
    return (winner,) if isinstance(winner, int) else winner or ()


class Shape(NamedTuple):
    """Sides take the seats in turn, and are numbered by their first: 1 is Us and 2 is Them."""

    seat_count: int
    side_count: int
    winner_count: int = 1

    @property
    def paired(self) -> bool:
        return self.side_count < self.seat_count

    @property
    def is_the_whole_room(self) -> bool:
        """With no partners to change and no other table to go to, nobody leaves their chair."""
        return not self.paired and self.winner_count == 1

    @property
    def outcomes(self) -> list[Winner]:
        return [as_winner(sides) for sides in combinations(self.sides, self.winner_count)]

    @property
    def sides(self) -> range:
        return range(1, self.side_count + 1)

    def side_of(self, seat: int) -> int:
        return (seat - 1) % self.side_count + 1

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(range(side, self.seat_count + 1, self.side_count))

    def ahead(self, totals: Sequence[int]) -> Winner:
        """Who would win on these totals, if ties went to the lower seat."""
        ranked = sorted(self.sides, key=lambda side: -totals[side - 1])
        return as_winner(ranked[: self.winner_count])

    def leader(self, totals: Sequence[int]) -> Winner | None:
        """None while the last who would win is level with the first who would lose."""
        ranked = sorted(totals, reverse=True)
        level = ranked[self.winner_count - 1] == ranked[self.winner_count]
        return None if level else self.ahead(totals)

    def outscored(self, winner: Winner, totals: Sequence[int]) -> tuple[int, ...]:
        """Any of these winners who have fewer points than somebody who lost."""
        best_loser = max(totals[side - 1] for side in self.sides if side not in sides_in(winner))
        return tuple(side for side in sides_in(winner) if totals[side - 1] < best_loser)


PAIRS = Shape(SEATS_AT_A_TABLE, 2)
