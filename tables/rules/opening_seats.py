"""The first round's seats, where they are not simply shuffled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from math import ceil
from random import Random

from tables.rules.big_bookings import are_big, seat_in_a_row
from tables.rules.free_seats import FreeSeats
from tables.rules.house_rules import HouseRules
from tables.rules.names import name_key
from tables.rules.places import SEATS_AT_A_TABLE, table_number
from tables.rules.refusal import Refusal
from tables.rules.roster import mended
from tables.rules.seating import (
    GHOST,
    GuestId,
    Occupant,
    Seating,
    Seats,
    check_head_count,
    first_seating,
    guests_in,
    has_ghost_pair,
    in_groups,
    places_in,
    table_sizes,
)
from tables.rules.sections import section_of

MOST_TRIES = 40
# Over all the tries, so that a hall is not kept waiting.
MOST_GUESTS_RESEATED = 4_000


def seating_as_sat(
    rules: HouseRules, sat: Sequence[Occupant], others: Sequence[GuestId], rng: Random
) -> Seating:
    """`sat` goes round each table in turn. The `others` are shuffled into the gaps."""
    named = guests_in([tuple(sat)])
    if len(set(named)) < len(named):
        raise Refusal("Somebody is in two seats. Start again.")
    check_head_count(rules, len(named) + len(others))
    standing = rng.sample(others, len(others))
    if not rules.has_ghosts:
        return in_groups([*named, *standing], table_sizes(rules, len(named) + len(others)))
    seating = tuple(_with_ghosts(four) for four in _in_fours(sat) if any(four))
    if standing or any(map(has_ghost_pair, seating)):
        return mended(rules, seating, [*named, *standing])
    return seating


def seating_as_booked(rules: HouseRules, booked: Mapping[GuestId, str], rng: Random) -> Seating:
    """Guests who share a `table` start together. Those with none are shuffled into the gaps."""
    sizes = table_sizes(rules, len(booked))
    if not any(booked.values()) or (len(sizes) == 1 and not rules.shape(sizes[0]).paired):
        return first_seating(rules, list(booked), rng)
    check_head_count(rules, len(booked))
    labels = {guest: name_key(table).removeprefix("table ") for guest, table in booked.items()}
    best = _filled(FreeSeats(len(sizes), rng, sizes=sizes), labels, rng)
    # The tightest fit for some friends can part others, so other ways are tried while any are.
    for _ in range(min(MOST_TRIES, MOST_GUESTS_RESEATED // len(booked))):
        if not _scattering(best, labels):
            break
        other = _filled(FreeSeats(len(sizes), rng, rng.random, sizes), labels, rng)
        best = min(best, other, key=lambda seating: _scattering(seating, labels))
    if _are_parted(best, labels, rules.section_tables) and are_big(_numbered(labels)):
        room = FreeSeats(len(sizes), rng, sizes=sizes)
        seat_in_a_row(room, _numbered(labels), rules.section_tables)
        return _filled(
            room, {g: label for g, label in labels.items() if not table_number(label)}, rng
        )
    return best


def _numbered(labels: Mapping[GuestId, str]) -> dict[int, list[GuestId]]:
    bookings = defaultdict(list)
    for guest, label in labels.items():
        if number := table_number(label):
            bookings[number].append(guest)
    return bookings


def _are_parted(seating: Seating, labels: Mapping[GuestId, str], section_tables: int) -> bool:
    """Whether any numbered booking has strangers' tables, or a section's end, between its own."""
    places = places_in(seating)
    for guests in _numbered(labels).values():
        tables = {places[guest].table for guest in guests}
        first, last = min(tables), max(tables)
        if last - first >= len(tables) or last not in section_of(
            first, len(seating), section_tables
        ):
            return True
    return False


def _scattering(seating: Seating, labels: Mapping[GuestId, str]) -> int:
    """How many more tables friends stretch over than they need, and numbers not honoured."""
    tables: dict[str, list[int]] = defaultdict(list)
    for guest, place in places_in(seating).items():
        tables[labels[guest]].append(place.table)
    tables.pop("", None)
    count = 0
    for label, theirs in tables.items():
        count += max(max(theirs) - min(theirs) + 1 - ceil(len(theirs) / SEATS_AT_A_TABLE), 0)
        if (number := table_number(label)) and number <= len(seating):
            count += min(len(theirs), len(seating[number - 1])) - theirs.count(number)
    return count


def _filled(room: FreeSeats, labels: Mapping[GuestId, str], rng: Random) -> Seating:
    friends: dict[str, list[GuestId]] = defaultdict(list)
    for guest in rng.sample(list(labels), len(labels)):
        friends[labels[guest]].append(guest)
    alone = friends.pop("", [])
    numbered = {
        number - 1: friends.pop(label)
        for label in list(friends)
        if (number := table_number(label)) and number <= len(room.tables)
    }
    for table, guests in numbered.items():
        room.seat(table, guests[: room.sizes[table]], chosen=True)
    for table, guests in sorted(numbered.items()):
        room.seat_beside(table, guests[room.sizes[table] :])
    for guests in sorted(friends.values(), key=len, reverse=True):
        if len(guests) == 1:
            alone += guests
        else:
            room.seat_together(guests)
    room.fill_gaps(alone)
    room.give_everyone_an_opponent()
    return tuple(
        _with_ghosts([guest for guests in table for guest in guests], size)
        for table, size in zip(room.tables, room.sizes, strict=True)
    )


def _in_fours(occupants: Sequence[Occupant]) -> list[Sequence[Occupant]]:
    return [occupants[n : n + SEATS_AT_A_TABLE] for n in range(0, len(occupants), SEATS_AT_A_TABLE)]


def _with_ghosts(occupants: Sequence[Occupant], size: int = SEATS_AT_A_TABLE) -> Seats:
    return (*occupants, *[GHOST] * (size - len(occupants)))
