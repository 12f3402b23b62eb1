"""Where to go next, in the words that the pad, the card, the board and the console all use."""

from collections import defaultdict

from scoring.rules.night import Night
from scoring.rules.tally import Tally
from tables.rules.seating import GuestId, guests_in

WAIT = "Wait for your seat"
LEAVING = "Leaving"


def is_between_rounds(night: Night, tally: Tally) -> bool:
    """The table is done, and there is a next round that has not been seated yet."""
    return tally.over and not night.on_last_round and tally.round_number == len(night.rounds)


def nobody_moves(night: Night, tally: Tally) -> bool:
    """Everybody plays singly at one table, in its round and in the next."""
    rounds = night.rounds[tally.round_number - 1 : tally.round_number + 1]
    return all(played.tallies[0].shape.is_the_whole_room for played in rounds)


def next_table_of(night: Night, tally: Tally, guest: GuestId) -> int | None:
    """Where a guest of `tally` sits in the round after it, or None unless that is certain."""
    if tally.round_number < len(night.rounds):
        place = night.round(tally.round_number + 1).places.get(guest)
        return place.table if place else None
    return night.outlook.next_table(guest) if is_between_rounds(night, tally) else None


def direction(night: Night, tally: Tally, guest: GuestId) -> str:
    to = next_table_of(night, tally, guest)
    if to is not None:
        return f"{'Stay at' if to == tally.number else 'Go to'} {night.table_name(to)}"
    if tally.round_number < len(night.rounds) or not night.guests[guest].playing:
        return LEAVING
    return WAIT


def guests_on(tally: Tally, side: int) -> list[GuestId]:
    return guests_in([tally.on_side(side)])


def side_direction(night: Night, tally: Tally, side: int) -> str:
    """Partners are named only where they part. It is empty where nobody moves."""
    if nobody_moves(night, tally):
        return ""
    names = defaultdict(list)
    for guest in guests_on(tally, side):
        names[direction(night, tally, guest)].append(night.name(guest))
    if len(names) == 1:
        return next(iter(names))
    return " · ".join(f"{name}: {words}" for words, (name,) in names.items())
