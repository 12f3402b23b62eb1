"""How one table plays: in pairs, or singly."""

from typing import NamedTuple

from tables.rules.places import SEATS_AT_A_TABLE


class Shape(NamedTuple):
    """Sides take the seats in turn, and are numbered by their first: 1 is Us and 2 is Them."""

    seat_count: int
    side_count: int

    @property
    def paired(self) -> bool:
        return self.side_count < self.seat_count

    @property
    def sides(self) -> range:
        return range(1, self.side_count + 1)

    def side_of(self, seat: int) -> int:
        return (seat - 1) % self.side_count + 1

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(range(side, self.seat_count + 1, self.side_count))


PAIRS = Shape(SEATS_AT_A_TABLE, 2)
