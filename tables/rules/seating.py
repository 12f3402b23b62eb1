"""Who sits where."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import ceil
from random import Random
from typing import TypeAlias

from tables.rules.house_rules import HouseRules
from tables.rules.places import SEATS_AT_A_TABLE, Place
from tables.rules.refusal import Refusal

GuestId: TypeAlias = int
# A ghost is an empty seat, not a guest: it has no name, no card and no identity.
Ghost: TypeAlias = None
Occupant: TypeAlias = GuestId | Ghost
Seats: TypeAlias = tuple[Occupant, ...]
Seating: TypeAlias = tuple[Seats, ...]

GHOST: Ghost = None
MIN_PLAYERS = 2
MAX_SINGLES_PLAYERS = 8
# In a room of several tables.
_FEWEST_SEATS, _MOST_SEATS = 3, 6


def table_sizes(rules: HouseRules, guest_count: int) -> tuple[int, ...]:
    """The seats at each table of a room for this many."""
    if rules.has_ghosts or not guest_count:
        return (SEATS_AT_A_TABLE,) * ceil(guest_count / SEATS_AT_A_TABLE)
    if guest_count <= (MAX_SINGLES_PLAYERS if rules.singles else _MOST_SEATS):
        return (guest_count,)
    fours, over = divmod(guest_count - _FEWEST_SEATS, SEATS_AT_A_TABLE)
    return (*[SEATS_AT_A_TABLE] * fours, _FEWEST_SEATS + over)


def in_groups(occupants: Iterable[Occupant], sizes: Iterable[int]) -> Seating:
    waiting = iter(occupants)
    return tuple(tuple(islice(waiting, size)) for size in sizes)


def tables_needed(rules: HouseRules, guest_count: int) -> int:
    return len(table_sizes(rules, guest_count))


def guests_in(seating: Iterable[Seats]) -> list[GuestId]:
    return [guest for seats in seating for guest in seats if guest is not None]


def places_in(seating: Seating) -> dict[GuestId, Place]:
    return {
        guest: Place(table, seat)
        for table, seats in enumerate(seating, 1)
        for seat, guest in enumerate(seats, 1)
        if guest is not None
    }


def seats_from(rules: HouseRules, sides: Sequence[Seats], *, odd: bool) -> Seats:
    """From each side as it is stored: its first occupant, and whoever is opposite."""
    firsts, seconds = zip(*sides, strict=True)
    return firsts if odd or rules.singles else firsts + seconds


def seating_name(seats: Seats) -> str:
    """Names who sat where, so that a request made on other seats can be recognized."""
    return "-".join(str(guest or 0) for guest in seats)


def has_ghost_pair(seats: Seats) -> bool:
    return (GHOST, GHOST) in (seats[0::2], seats[1::2])


def check_head_count(rules: HouseRules, guest_count: int) -> None:
    if guest_count < MIN_PLAYERS:
        raise Refusal(f"Bunco needs at least {MIN_PLAYERS} guests playing, not {guest_count}.")


def check_seats(rules: HouseRules, seats: Seats, *, only_table: bool = True) -> None:
    """The rule `ghosts` can change during a night, so seats that either choice gives will do."""
    count = len(seats)
    if rules.shape(count).paired:
        if has_ghost_pair(seats):
            raise Refusal("Two ghosts cannot be a pair: a ghost needs a partner to roll for it.")
        return
    if GHOST in seats:
        why = f"A table with a ghost has {SEATS_AT_A_TABLE} seats, not {count}."
        raise Refusal("Singles has no ghosts." if rules.singles else why)
    if not (only_table or _FEWEST_SEATS <= count <= _MOST_SEATS):
        raise Refusal(
            f"One of several tables has {_FEWEST_SEATS} to {_MOST_SEATS} seats, not {count}."
        )
    if count > MAX_SINGLES_PLAYERS:
        raise Refusal(f"A table has at most {MAX_SINGLES_PLAYERS} seats, not {count}.")
    check_head_count(rules, count)


def first_seating(rules: HouseRules, guests: Sequence[GuestId], rng: Random) -> Seating:
    """A fair shuffle, with the ghosts spread over as many tables as there are."""
    check_head_count(rules, len(guests))
    shuffled, sizes = rng.sample(guests, len(guests)), table_sizes(rules, len(guests))
    if not rules.has_ghosts:
        return in_groups(shuffled, sizes)
    # Seats 1 and 2 fill first, so every pair has a guest and the scorekeeper's seat is never empty.
    occupants: list[Occupant] = [*shuffled, *[GHOST] * (sum(sizes) - len(guests))]
    return tuple(tuple(occupants[table :: len(sizes)]) for table in range(len(sizes)))


def swapped(rules: HouseRules, seating: Seating, one: Place, other: Place) -> Seating:
    tables = [list(seats) for seats in seating]
    tables[one.table - 1][one.seat - 1] = seating[other.table - 1][other.seat - 1]
    tables[other.table - 1][other.seat - 1] = seating[one.table - 1][one.seat - 1]
    for place in (one, other):
        check_seats(rules, tuple(tables[place.table - 1]))
    return tuple(map(tuple, tables))


def with_occupant(rules: HouseRules, seating: Seating, place: Place, occupant: Occupant) -> Seating:
    seats = list(seating[place.table - 1])
    seats[place.seat - 1] = occupant
    check_seats(rules, tuple(seats))
    return (*seating[: place.table - 1], tuple(seats), *seating[place.table :])
