"""Who leaves one table after a round, and for where."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from tables.rules.house_rules import HouseRules
from tables.rules.movement import destination
from tables.rules.partners import pairs_at
from tables.rules.seating import GHOST, GuestId, Seats, guests_in
from tables.rules.sections import section_of
from tables.rules.shapes import Winner, sides_in

# How many rounds in a row a guest has sat at the table where they are.
Stint: TypeAlias = Callable[[GuestId], int]


class Onward(NamedTuple):
    """The tables for a table's winners and its losers. Its own number means that they stay.

    Guests always move two at a time, which a table of three, five or six has to arrange.
    """

    winners: int
    losers: int
    # Only the two losers who have been there longest go. Of equals, it is the lower seats.
    some_losers_stay: bool = False
    # There is one loser, so the winner who has been there longer goes with them.
    a_winner_goes_too: bool = False


def onward(rules: HouseRules, table: int, table_count: int, seat_count: int) -> Onward:
    """It holds for everybody, unless guests stay put, arrive or leave."""
    section = section_of(table, table_count, rules.section_tables)
    within = section.index(table) + 1
    winners, losers = (
        section[destination(rules.movement, within, won=won, table_count=len(section)) - 1]
        for won in (True, False)
    )
    loser_count = 2 if losers == table else seat_count - 2
    return Onward(winners, losers, loser_count > 2, loser_count < 2)


def parting(
    rules: HouseRules, table: int, table_count: int, seats: Seats, winner: Winner, stint: Stint
) -> list[tuple[int, Seats]]:
    """Everybody at a table, in the groups that they stay or go in, each with its next table."""
    to = onward(rules, table, table_count, len(seats))
    if rules.shape(len(seats)).paired:
        pairs = enumerate(pairs_at(seats), 1)
        return [(to.winners if side == winner else to.losers, pair) for side, pair in pairs]
    longest_first = sorted(guests_in([seats]), key=lambda guest: -stint(guest))
    winners = [guest for guest in longest_first if seats.index(guest) + 1 in sides_in(winner)]
    losers = [guest for guest in longest_first if guest not in winners]
    going: list[tuple[int, Seats]] = []
    if to.losers != table:
        going.append((to.losers, (*losers, *winners)[:2]))
        winners = winners[to.a_winner_goes_too :]
    if to.winners != table:
        # A winner left with nobody to go with leaves a gap there, which mending the seats fills.
        going.append((to.winners, (*winners, GHOST)[:2]))
    gone = guests_in(pair for _, pair in going)
    return [(table, tuple(guest for guest in seats if guest not in gone)), *going]
