"""Guests who keep one table all night, and those who move in their place."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from tables.rules.seating import GHOST, GuestId, Occupant, Seating, Seats, in_groups, places_in


class StayingPut(NamedTuple):
    guests: Collection[GuestId] = ()
    # How often tonight a guest has been sent somewhere other than the movement said.
    times_diverted: Callable[[GuestId], int] = lambda guest: 0


NOBODY_STAYS = StayingPut()


def with_stand_ins(
    meeting: list[list[Seats]], seating: Seating, staying: StayingPut
) -> list[list[Seats]]:
    """Trade each guest who stays, but is sent away, for one who was bound for their table."""
    homes = {g: place.table - 1 for g, place in places_in(seating).items() if g in staying.guests}
    if not homes:
        return meeting
    bound = [[each for group in groups for each in group] for groups in meeting]
    diverted: set[Occupant] = set()

    def reluctance(occupant: Occupant, to: int) -> tuple[int, int]:
        if occupant is GHOST:
            return 3, 0
        if occupant in homes:
            # Two who were bound for each other's tables trouble nobody else.
            return (0 if homes[occupant] == to else 2), 0
        return (2 if occupant in diverted else 1), staying.times_diverted(occupant)

    for guest, home in homes.items():
        away = next(table for table, there in enumerate(bound) if guest in there)
        if away != home:
            free = [each for each in bound[home] if each is None or homes.get(each) != home]
            stand_in = min(free, key=lambda each: reluctance(each, away))
            bound[home][bound[home].index(stand_in)] = guest
            bound[away][bound[away].index(guest)] = stand_in
            diverted.add(stand_in)
    return [
        list(in_groups(there, map(len, groups)))
        for there, groups in zip(bound, meeting, strict=True)
    ]
