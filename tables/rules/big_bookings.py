"""Lists that number tables of six, eight or ten. Each of those is a run of card tables."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from tables.rules.free_seats import FreeSeats
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.seating import GuestId
from tables.rules.sections import section_of


def are_big(bookings: Mapping[int, Sequence[GuestId]]) -> bool:
    """One booking that has run over does not say so."""
    big = sum(len(guests) > SEATS_AT_A_TABLE for guests in bookings.values())
    return big > 1 and big * 2 >= len(bookings)


def seat_in_a_row(
    room: FreeSeats, bookings: Mapping[int, Sequence[GuestId]], section_tables: int
) -> None:
    """In the order of their numbers. While seats last, each has its own tables in one section."""
    # The table of each seat in the room.
    seats = [table for table, size in enumerate(room.sizes) for _ in range(size)]
    sections = [section_of(table + 1, len(room.sizes), section_tables).start for table in seats]
    at, waiting = 0, sum(map(len, bookings.values()))
    for _, guests in sorted(bookings.items()):
        fresh = [
            start
            for start in range(at, len(seats) - waiting + 1)
            if start == 0 or seats[start - 1] != seats[start]
        ]
        whole = (n for n in fresh if sections[n] == sections[n + len(guests) - 1])
        at = next(whole, fresh[0] if fresh else at)
        for table, theirs in groupby(zip(seats[at:], guests, strict=False), key=lambda s: s[0]):
            room.seat(table, [guest for _, guest in theirs], chosen=True)
        at, waiting = at + len(guests), waiting - len(guests)
