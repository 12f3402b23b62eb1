"""How two pairs that meet at a table sit down."""

from collections import Counter
from collections.abc import Iterable
from random import Random
from typing import TypeAlias

from tables.rules.options import Partners
from tables.rules.places import HEAD_TABLE
from tables.rules.seating import GHOST, Seating, Seats, has_ghost_pair

# How often each two have been partners tonight. All ghosts count as one person.
Partnerships: TypeAlias = Counter[tuple[int, ...]]


def pairs_at(seats: Seats) -> tuple[Seats, Seats]:
    return seats[0::2], seats[1::2]


def partnership(pair: Seats) -> tuple[int, ...]:
    return tuple(sorted(filter(None, pair)))


def count_partnerships(seatings: Iterable[Seating]) -> Partnerships:
    return Counter(
        partnership(pair) for seating in seatings for seats in seating for pair in pairs_at(seats)
    )


def seat_pairs(
    rule: Partners, table: int, pairs: list[Seats], so_far: Partnerships, rng: Random
) -> Seats:
    (a, b), (c, d) = pairs
    keep = rule is Partners.FIXED or (rule is Partners.HEAD_TABLE_KEEPS and table == HEAD_TABLE)
    seats = (a, c, b, d) if keep else _freshest([(a, b, c, d), (a, b, d, c)], so_far, rng)
    # Seat 1 keeps score, so turn the table until a guest has it.
    while seats[0] is GHOST:
        seats = (*seats[1:], seats[0])
    return seats


def _freshest(ways: list[Seats], so_far: Partnerships, rng: Random) -> Seats:
    def repeats(seats: Seats) -> int:
        return sum(so_far[partnership(pair)] for pair in pairs_at(seats))

    allowed = [seats for seats in ways if not has_ghost_pair(seats)]
    fewest = min(map(repeats, allowed))
    return rng.choice([seats for seats in allowed if repeats(seats) == fewest])
