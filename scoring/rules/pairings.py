"""The other ways in which a table's four could have paired up."""

from collections.abc import Collection
from typing import NamedTuple

from scoring.rules.tally import Tally
from tables.rules.partners import pairs_at, partnership
from tables.rules.seating import GuestId, Seats, has_ghost_pair

# For each seat that could partner seat 1, the two exchanges of seats that bring it about.
EXCHANGES = {2: ((2, 3), (1, 4)), 4: ((3, 4), (1, 2))}


class Pairing(NamedTuple):
    # The seat, as they sit now, of whoever would partner seat 1.
    partner_seat: int
    pairs: tuple[Seats, Seats]
    mover: GuestId
    to_seat: int


def other_pairings(tally: Tally, staying: Collection[GuestId] = ()) -> list[Pairing]:
    """Usually two. Ghosts can leave one, and a table that plays singly has none."""
    if not tally.shape.paired:
        return []
    found, seen = [], {_who_is_with_whom(tally.seats)}
    for partner_seat, exchanges in EXCHANGES.items():
        one, other = min(exchanges, key=lambda two: sum(tally.seats[s - 1] in staying for s in two))
        if tally.seats[one - 1] is None:
            one, other = other, one
        seats, mover = list(tally.seats), tally.seats[one - 1]
        seats[one - 1], seats[other - 1] = seats[other - 1], mover
        pairing = _who_is_with_whom(tuple(seats))
        if mover is not None and pairing not in seen and not has_ghost_pair(tuple(seats)):
            seen.add(pairing)
            found.append(Pairing(partner_seat, pairs_at(tuple(seats)), mover, other))
    return found


def _who_is_with_whom(seats: Seats) -> frozenset[tuple[int, ...]]:
    return frozenset(map(partnership, pairs_at(seats)))
