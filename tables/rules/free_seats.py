"""Fitting parties of friends into the free seats of a room."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from random import Random

from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.seating import MIN_PLAYERS, GuestId


class FreeSeats:
    """Tables, counted from 0. Each holds lists of guests who want to sit together."""

    def __init__(
        self,
        table_count: int,
        rng: Random,
        toss: Callable[[], float] = lambda: 0,
        sizes: Sequence[int] = (),
    ) -> None:
        # Chooses among the places that fit. Left out, the tightest is taken.
        self.toss = toss
        self.tables: list[list[list[GuestId]]] = [[] for _ in range(table_count)]
        self.sizes = list(sizes) or [SEATS_AT_A_TABLE] * table_count
        self.free = list(self.sizes)
        self.chosen: set[GuestId] = set()
        self.shuffled = rng.sample(range(table_count), table_count)

    def seat(self, table: int, guests: list[GuestId], *, chosen: bool = False) -> None:
        self.tables[table].append(guests)
        self.free[table] -= len(guests)
        if chosen:
            self.chosen.update(guests)

    def seat_beside(self, table: int, guests: list[GuestId]) -> None:
        """At the nearest free seats, keeping them together where that is no farther."""
        while guests:
            wanted = min(len(guests), SEATS_AT_A_TABLE)
            *_, nearest = min(
                (abs(other - table), free < wanted, self.toss(), other < table, other)
                for other, free in enumerate(self.free)
                if free
            )
            room_for = self.free[nearest]
            self.seat(nearest, guests[:room_for])
            guests = guests[room_for:]

    def seat_together(self, guests: list[GuestId]) -> None:
        if len(guests) <= max(SEATS_AT_A_TABLE, self.free[-1]):
            fitting = [table for table in self.shuffled if self.free[table] >= len(guests)]
            if fitting:
                self.seat(min(fitting, key=lambda t: (self.toss(), self.free[t])), guests)
                return
        elif run := min(self._runs_for(guests), key=lambda r: (self.toss(), r), default=None):
            *_, first, fours = run
            for table, four in enumerate(fours, first):
                self.seat(table, four)
            return
        # They must be split further, so start where the next table has most room too.
        beside = [*self.free[1:], 0]
        roomiest = max(self.shuffled, key=lambda t: (self.free[t] * beside[t], self.free[t]))
        self.seat_beside(roomiest, guests)

    def _runs_for(
        self, guests: list[GuestId]
    ) -> Iterator[tuple[int, int, int, list[list[GuestId]]]]:
        """Neighbouring tables that fit. The tightest sort first, to leave room for others."""
        fours = [guests[n : n + SEATS_AT_A_TABLE] for n in range(0, len(guests), SEATS_AT_A_TABLE)]
        start = 0
        for _, alike in groupby(self.free, key=bool):
            length = len(list(alike))
            for first in range(start, start + length - len(fours) + 1):
                free = self.free[first : first + len(fours)]
                # Gaps that lie side by side can take the next friends together.
                after_a_gap = first > start
                for way in (fours[::-1], fours) if after_a_gap else (fours, fours[::-1]):
                    if all(len(four) <= seats for four, seats in zip(way, free, strict=True)):
                        yield sum(free), length, first, way
                        break
            start += length

    def fill_gaps(self, guests: list[GuestId]) -> None:
        """The emptiest tables first, which spreads the ghosts."""
        most_first = range(max(self.sizes), 0, -1)
        gaps = [t for free in most_first for t in self.shuffled if self.free[t] >= free]
        for table, guest in zip(gaps, guests, strict=False):
            self.seat(table, [guest])

    def give_everyone_an_opponent(self) -> None:
        for table in range(len(self.tables)):
            while self._spare_at(table) < 0:
                self._fetch_to(table)

    def _spare_at(self, table: int) -> int:
        return self.sizes[table] - self.free[table] - MIN_PLAYERS

    def _fetch_to(self, table: int) -> None:
        """Friends who can all come are asked first, and those who chose their table last."""
        *_, source, guests = min(
            (guests[0] in self.chosen, len(guests) > spare, abs(other - table), other, guests)
            for other, parties in enumerate(self.tables)
            if (spare := self._spare_at(other)) > 0
            for guests in parties
            if guests
        )
        count = len(guests) if len(guests) <= self._spare_at(source) else 1
        self.seat(table, [guests.pop() for _ in range(count)])
        self.free[source] += count
