"""Coming and going: mending a seating to fit who is playing, with the fewest moves."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tables.rules.house_rules import HouseRules
from tables.rules.places import SEATS_AT_A_TABLE, Place, opposite
from tables.rules.seating import (
    GHOST,
    MIN_PLAYERS,
    GuestId,
    Occupant,
    Seating,
    check_head_count,
    guests_in,
    places_in,
    table_sizes,
    tables_needed,
)
from tables.rules.sections import section_of

Chairs = dict[Place, Occupant]


class Move(NamedTuple):
    guest: GuestId
    to: Place | None


def tables_to_keep(
    rules: HouseRules, seating: Seating, playing: Collection[GuestId], staying: Collection[GuestId]
) -> int:
    """The fewest tables, except that one stays open for a guest who stays put, if it can."""
    if not rules.has_ghosts:
        return tables_needed(rules, len(playing))
    held = [table for table, seats in enumerate(seating, 1) if any(g in staying for g in seats)]
    possible = [table for table in held if table * MIN_PLAYERS <= len(playing)]
    return max([tables_needed(rules, len(playing)), *possible])


def companion(
    rules: HouseRules, seating: Seating, playing: Collection[GuestId], staying: Collection[GuestId]
) -> GuestId | None:
    """Who opens a new table with a lone newcomer. No result bears on it, so it is known early."""
    seated = guests_in(seating)
    full = rules.has_ghosts and len(seated) == len(seating) * SEATS_AT_A_TABLE
    if not full or len(playing) != len(seated) + 1 or not set(seated) <= set(playing):
        return None
    return next((guest for guest in reversed(seated) if guest not in staying), seated[-1])


def without(seating: Seating, guest: Occupant) -> Seating:
    return tuple(tuple(GHOST if each == guest else each for each in seats) for seats in seating)


def mended(
    rules: HouseRules,
    seating: Seating,
    playing: Sequence[GuestId],
    busy: Collection[int] = (),
    staying: Collection[GuestId] = (),
) -> Seating:
    """Seat exactly `playing`. Tables in `busy` have begun, so they are disturbed last."""
    check_head_count(rules, len(playing))
    if not rules.has_ghosts:
        return _resized(rules, seating, playing, staying)
    count = tables_to_keep(rules, seating, playing, staying)
    seating = tuple(seats[:SEATS_AT_A_TABLE] for seats in seating)
    sitting = set(playing) & set(guests_in(seating[:count]))
    standing = [guest for guest in playing if guest not in sitting]
    tables, seats = range(1, count + 1), range(1, SEATS_AT_A_TABLE + 1)
    chairs: Chairs = {Place(table, seat): GHOST for table in tables for seat in seats}
    chairs |= {place: guest for guest, place in places_in(seating).items() if guest in sitting}
    _seat_standing(chairs, standing, busy)
    _split_ghost_pairs(chairs, busy, staying, rules.section_tables)
    return tuple(tuple(chairs[Place(table, seat)] for seat in seats) for table in tables)


def _resized(
    rules: HouseRules, seating: Seating, playing: Sequence[GuestId], staying: Collection[GuestId]
) -> Seating:
    """With no ghosts. Newcomers fill the gaps, and then those whose table has shrunk or closed."""
    present, tables = set(playing), []
    for number, size in enumerate(table_sizes(rules, len(playing))):
        seats = seating[number] if number < len(seating) else ()
        here = [guest for guest in seats if guest in present]
        kept = sorted(here, key=lambda guest: guest not in staying)[:size]
        chairs = [guest if guest in kept else GHOST for guest in seats]
        # Partners must stay opposite each other. Anybody else closes up.
        if len(seats) != size or not rules.shape(size).paired:
            chairs = [*filter(None, chairs), *[GHOST] * (size - len(kept))]
        tables.append(tuple(chairs))
    sitting, had_a_seat = set(guests_in(tables)), set(guests_in(seating))
    standing = iter(sorted((g for g in playing if g not in sitting), key=had_a_seat.__contains__))
    return tuple(tuple(guest or next(standing) for guest in seats) for seats in tables)


def _across(place: Place) -> Place:
    return Place(place.table, opposite(place.seat))


def _seat_standing(chairs: Chairs, standing: list[GuestId], busy: Collection[int]) -> None:
    def urgency(place: Place) -> tuple[bool, bool]:
        # The first seat of an empty pair must be filled; any other ghost may stay a ghost.
        must_fill = place.seat <= 2 and chairs[_across(place)] is GHOST
        return not must_fill, place.table in busy

    empty = sorted((place for place, who in chairs.items() if who is GHOST), key=urgency)
    chairs.update(zip(empty, standing, strict=False))


def _split_ghost_pairs(
    chairs: Chairs, busy: Collection[int], staying: Collection[GuestId], section_tables: int
) -> None:
    def upset(place: Place, gap: Place) -> tuple[int, ...]:
        section = section_of(gap.table, len(chairs) // SEATS_AT_A_TABLE, section_tables)
        stays, distance = chairs[place] in staying, abs(place.table - gap.table)
        breaks_a_stay, leaves_section = stays and distance > 0, place.table not in section
        return breaks_a_stay, leaves_section, place.table in busy, distance, stays, -place.seat

    for gap in chairs:
        if chairs[gap] is GHOST and chairs[_across(gap)] is GHOST:
            spare = [p for p in chairs if GHOST not in (chairs[p], chairs[_across(p)])]
            _, nearest = min((upset(place, gap), place) for place in spare)
            chairs[gap], chairs[nearest] = chairs[nearest], GHOST


def moves_between(before: Seating, after: Seating) -> list[Move]:
    old, new = places_in(before), places_in(after)
    return [Move(guest, new.get(guest)) for guest in new | old if old.get(guest) != new.get(guest)]


def changed_tables(before: Seating, after: Seating) -> set[int]:
    old, new = dict(enumerate(before, 1)), dict(enumerate(after, 1))
    return {table for table in old | new if old.get(table) != new.get(table)}


def moved_to_another_table(before: Seating, after: Seating) -> set[GuestId]:
    old, new = places_in(before), places_in(after)
    return {guest for guest in old.keys() & new.keys() if old[guest].table != new[guest].table}
