"""Coming and going: mending a seating to fit who is playing, with the fewest moves."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from tables.rules.house_rules import HouseRules
from tables.rules.places import SEATS_AT_A_TABLE, Place, opposite
from tables.rules.seating import (
    GHOST,
    GuestId,
    Occupant,
    Seating,
    check_head_count,
    guests_in,
    places_in,
    tables_needed,
)

Chairs = dict[Place, Occupant]


class Move(NamedTuple):
    guest: GuestId
    to: Place | None


def mended(
    rules: HouseRules, seating: Seating, playing: Sequence[GuestId], busy: Collection[int] = ()
) -> Seating:
    """Seat exactly `playing`. Tables in `busy` have begun, so they are disturbed last."""
    check_head_count(rules, len(playing))
    count = tables_needed(rules, len(playing))
    staying = set(playing) & set(guests_in(seating[:count]))
    standing = [guest for guest in playing if guest not in staying]
    if rules.singles:
        return ((*[guest for guest in seating[0] if guest in staying], *standing),)

    tables, seats = range(1, count + 1), range(1, SEATS_AT_A_TABLE + 1)
    chairs: Chairs = {Place(table, seat): GHOST for table in tables for seat in seats}
    chairs |= {place: guest for guest, place in places_in(seating).items() if guest in staying}
    _seat_standing(chairs, standing, busy)
    _split_ghost_pairs(chairs, busy)
    return tuple(tuple(chairs[Place(table, seat)] for seat in seats) for table in tables)


def _across(place: Place) -> Place:
    return Place(place.table, opposite(place.seat))


def _seat_standing(chairs: Chairs, standing: list[GuestId], busy: Collection[int]) -> None:
    def urgency(place: Place) -> tuple[bool, bool]:
        # The first seat of an empty pair must be filled; any other ghost may stay a ghost.
        must_fill = place.seat <= 2 and chairs[_across(place)] is GHOST
        return not must_fill, place.table in busy

    empty = sorted((place for place, who in chairs.items() if who is GHOST), key=urgency)
    chairs.update(zip(empty, standing, strict=False))


def _split_ghost_pairs(chairs: Chairs, busy: Collection[int]) -> None:
    for gap in chairs:
        if chairs[gap] is GHOST and chairs[_across(gap)] is GHOST:
            spare = [
                (place.table in busy, abs(place.table - gap.table), -place.seat, place)
                for place in chairs
                if GHOST not in (chairs[place], chairs[_across(place)])
            ]
            *_, nearest = min(spare)
            chairs[gap], chairs[nearest] = chairs[nearest], GHOST


def moves_between(before: Seating, after: Seating) -> list[Move]:
    old, new = places_in(before), places_in(after)
    return [Move(guest, new.get(guest)) for guest in new | old if old.get(guest) != new.get(guest)]


def changed_tables(before: Seating, after: Seating) -> set[int]:
    old, new = dict(enumerate(before, 1)), dict(enumerate(after, 1))
    return {table for table in old | new if old.get(table) != new.get(table)}
