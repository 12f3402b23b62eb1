"""How two pairs that meet at a table sit down."""

from collections import Counter
from collections.abc import Collection, Iterable
from random import Random
from typing import TypeAlias

from tables.rules.options import Partners
from tables.rules.places import HEAD_TABLE, SEATS_AT_A_TABLE
from tables.rules.seating import GHOST, Occupant, Seating, Seats, has_ghost_pair

# How often each two have been partners tonight. All ghosts count as one person.
Partnerships: TypeAlias = Counter[tuple[int, ...]]


def pairs_at(seats: Seats) -> tuple[Seats, Seats]:
    return seats[0::2], seats[1::2]


def partnership(pair: Seats) -> tuple[int, ...]:
    return tuple(sorted(filter(None, pair)))


def count_partnerships(seatings: Iterable[Seating]) -> Partnerships:
    fours = (seats for seating in seatings for seats in seating if len(seats) == SEATS_AT_A_TABLE)
    return Counter(partnership(pair) for seats in fours for pair in pairs_at(seats))


def keeps_partners(rule: Partners, table: int) -> bool:
    return rule is Partners.FIXED or (rule is Partners.HEAD_TABLE_KEEPS and table == HEAD_TABLE)


def seat_pairs(
    rule: Partners,
    table: int,
    pairs: list[Seats],
    so_far: Partnerships,
    rng: Random,
    just_played: Collection[tuple[int, ...]] = (),
) -> Seats:
    """`table` counts from its section's first. `just_played` holds the latest partnerships."""
    (a, b), (c, d) = pairs
    if keeps_partners(rule, table):
        seats: Seats = (a, c, b, d)
    else:
        seats = _freshest([(a, b, c, d), (a, b, d, c)], so_far, just_played, rng)
    # Seat 1 keeps score, so turn the table until a guest has it.
    while seats[0] is GHOST and any(seats):
        seats = (*seats[1:], seats[0])
    return seats


def paired_afresh(
    rule: Partners, table: int, seats: Seats, just_played: Collection[tuple[int, ...]]
) -> Seats:
    """For four who did not arrive as two pairs. They move only if the rule is better kept so."""

    def again(way: Seats) -> int:
        return sum(partnership(pair) in just_played for pair in pairs_at(way))

    a, b, c, d = seats
    best = max if keeps_partners(rule, table) else min
    return best([seats, (a, b, d, c), (a, c, b, d)], key=again)


def in_their_chairs(seats: Seats, before: Seats, *who: Collection[Occupant]) -> Seats:
    """The same pairs, turned so that `who` keep their chairs, the earlier taking priority."""

    def chairs_kept(way: Seats) -> list[int]:
        kept = [guest for guest, had in zip(way, before, strict=True) if guest and guest == had]
        return [*(sum(guest in guests for guest in kept) for guests in who), way[0] is not GHOST]

    turned = [(*seats[n:], *seats[:n]) for n in range(len(seats))]
    return max([*turned, *(way[::-1] for way in turned)], key=chairs_kept)


def _freshest(
    ways: list[Seats], so_far: Partnerships, just_played: Collection[tuple[int, ...]], rng: Random
) -> Seats:
    def repeats(seats: Seats) -> tuple[int, int]:
        partners = [partnership(pair) for pair in pairs_at(seats)]
        again = sum(len(two) == 2 and two in just_played for two in partners)
        return again, sum(so_far[two] for two in partners)

    # Three ghosts cannot be kept apart here. Mending the seats fetches a guest for them.
    allowed = [seats for seats in ways if not has_ghost_pair(seats)] or ways
    fewest = min(map(repeats, allowed))
    return rng.choice([seats for seats in allowed if repeats(seats) == fewest])
