"""The next round's seats, from this round's winners."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from tables.rules.house_rules import HouseRules
from tables.rules.movement import destination
from tables.rules.partners import Partnerships, pairs_at, seat_pairs
from tables.rules.seating import GHOST, Seating, Seats, guests_in


class Withdrawn(NamedTuple):
    """A seating that was announced, then taken back because a table was reopened."""

    winners: tuple[int, ...]
    seating: Seating


def arrivals(rules: HouseRules, seating: Seating, winners: Sequence[int]) -> list[list[Seats]]:
    """The two pairs that meet at each table. A pair that stays comes first."""
    meeting: list[list[Seats]] = [[] for _ in seating]
    for table, (seats, winner) in enumerate(zip(seating, winners, strict=True), 1):
        for side, pair in enumerate(pairs_at(seats), 1):
            to = destination(rules.movement, table, won=side == winner, table_count=len(seating))
            meeting[to - 1].insert(0 if to == table else 1, pair)
    return meeting


def next_seating(
    rules: HouseRules, seating: Seating, winners: Sequence[int], so_far: Partnerships, rng: Random
) -> Seating:
    if rules.singles:
        return seating
    return tuple(
        seat_pairs(rules.partners, table, pairs, so_far, rng)
        for table, pairs in enumerate(arrivals(rules, seating, winners), 1)
    )


def keep_announced_seats(
    rules: HouseRules, played: Seating, winners: Sequence[int], fresh: Seating, before: Withdrawn
) -> Seating:
    """People have sat down already, so seat again only the tables whose arrivals changed.

    Where guests had come, gone or swapped since the announcement, the result needs mending.
    """
    if rules.singles or tuple(winners) == before.winners:
        return before.seating
    now, then = arrivals(rules, played, winners), arrivals(rules, played, before.winners)
    changed = {index for index, pairs in enumerate(now) if set(pairs) != set(then[index])}
    kept = {index: seats for index, seats in enumerate(before.seating) if index not in changed}
    sitting = set(guests_in(kept.values()))
    return tuple(
        kept.get(index) or tuple(GHOST if guest in sitting else guest for guest in fresh[index])
        for index in range(max(len(fresh), len(before.seating)))
    )
