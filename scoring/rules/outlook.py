"""What is already certain about the next round's seats. Every direction comes from here."""

from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from scoring.rules.round_play import RoundPlay
from tables.rules.onward import onward, parting
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.roster import companion, tables_to_keep
from tables.rules.seating import GuestId, guests_in, places_in, table_sizes
from tables.rules.shapes import Winner

# So many ghosts at one table would leave a guest with no opponent, and somebody would be fetched.
TOO_MANY_GHOSTS = 3


@dataclass(frozen=True, eq=False)
class Outlook:
    played: RoundPlay
    playing: frozenset[GuestId]
    staying: frozenset[GuestId]
    earlier: tuple[RoundPlay, ...] = ()

    def next_table(self, guest: GuestId) -> int | None:
        """None until the guest's table has finished, and while other results could change it."""
        table = self.played.places[guest].table
        winner = self.played.tally(table).winner
        if winner is None or guest not in self.playing or not self.predictable:
            return None
        if guest == self.companion:
            return self.table_count
        if guest in self.staying:
            return table if self.has_room(table, len(self._staying_at[table])) else None
        to = self.sent(guest, winner)
        # Anybody bound for the table of a guest who stays may have to go in that guest's place.
        hosts = self._staying_at.get(to, [])
        if any(to != table or self.sent(host, winner) != to for host in hosts):
            return None
        return to if self.has_room(to, len(self.played.tally(to).seats)) else None

    def follows_the_movement(self, table: int) -> bool:
        """Whether everybody there will go where the table's sign says, whoever wins."""
        played, seats = self.played, self.played.tally(table).seats
        to = onward(played.rules, table, len(played.tallies), len(seats))
        there, guests = {to.winners, to.losers}, guests_in([seats])
        return (
            self.predictable
            and self.playing.issuperset(guests)
            and self.companion not in guests
            and not self._staying_at.keys() & {table, *there}
            and all(self.has_room(each, len(played.tally(each).seats)) for each in {table, *there})
        )

    def has_room(self, table: int, guest_count: int) -> bool:
        return table <= self.table_count and guest_count <= self.sizes[table - 1]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """The seats at each table."""
        if self.played.rules.has_ghosts:
            return (SEATS_AT_A_TABLE,) * self.table_count
        return table_sizes(self.played.rules, len(self.playing))

    @cached_property
    def table_count(self) -> int:
        return tables_to_keep(self.played.rules, self.played.seating, self.playing, self.staying)

    @cached_property
    def companion(self) -> GuestId | None:
        if self.played.withdrawn:
            return None
        return companion(self.played.rules, self.played.seating, self.playing, self.staying)

    @cached_property
    def predictable(self) -> bool:
        """False where mending the seats could move a guest from any table."""
        if self.played.withdrawn and not self._announced_as_usual():
            return False
        # A change of rules, or a party file, can leave a size that the next seating will not have.
        fours = self.played.seating[: None if self.played.rules.has_ghosts else -1]
        if any(len(seats) != SEATS_AT_A_TABLE for seats in fours):
            return False
        if sum(self.sizes) - len(self.playing) < TOO_MANY_GHOSTS:
            return True
        gaps_open = not self.played.places.keys() <= self.playing
        closing = self.table_count < len(self.played.tallies)
        # Three who stay at one table can leave only a ghost to go in somebody's place.
        crowded = any(len(guests) >= TOO_MANY_GHOSTS for guests in self._staying_at.values())
        return not (gaps_open or closing or crowded)

    def _announced_as_usual(self) -> bool:
        """Whether the seats that a reopened table took back were just as the movement had them."""
        assert self.played.withdrawn
        winners, seating = self.played.withdrawn
        announced = places_in(seating)
        if not announced.keys() == self.played.places.keys() == self.playing:
            return False
        if not len(seating) == len(winners) == len(self.played.tallies):
            return False
        for guest, place in self.played.places.items():
            to = (
                place.table if guest in self.staying else self.sent(guest, winners[place.table - 1])
            )
            may_stand_in = guest not in self.staying and to in self._staying_at
            if announced[guest].table != to and not may_stand_in:
                return False
        return True

    @cached_property
    def _staying_at(self) -> dict[int, list[GuestId]]:
        tables: dict[int, list[GuestId]] = {}
        for guest in self.staying & self.played.places.keys():
            tables.setdefault(self.played.places[guest].table, []).append(guest)
        return tables

    def sent(self, guest: GuestId, winner: Winner) -> int:
        """The table that the movement alone would give them."""
        played = self.played
        table, count = played.tally(played.places[guest].table), len(played.tallies)
        groups = parting(played.rules, table.number, count, table.seats, winner, self.stint)
        return next(to for to, group in groups if guest in group)

    def stint(self, guest: GuestId) -> int:
        """How many rounds in a row they have sat at this table."""
        table = self.played.places[guest].table
        places = (played.places.get(guest) for played in reversed(self.earlier))
        return 1 + len(list(takewhile(lambda place: place and place.table == table, places)))
