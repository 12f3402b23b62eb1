"""A file's rounds, checked by the same rules that the pads play by."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from msgspec import structs

from bunco_night.party_file.places import at, choice
from bunco_night.party_file.schema import (
    DeclaredItem,
    EntryItem,
    GuestItem,
    RoundItem,
    TableItem,
    WithdrawnItem,
)
from scoring.rules.rolls import kind_of
from scoring.rules.round_play import Countdown, RoundPlay, seated_round
from scoring.rules.tally import Finish, Roll, Tally
from tables.rules.house_rules import HouseRules
from tables.rules.names import clean_name, name_key
from tables.rules.options import Kind
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.refusal import Refusal
from tables.rules.rotation import Withdrawn
from tables.rules.seating import (
    MAX_SINGLES_PLAYERS,
    Occupant,
    Seating,
    Seats,
    check_seats,
    guests_in,
)
from tables.rules.shapes import Winner, as_winner


class GuestIndex:
    """Finds a guest's position in the file's list, counted from 1, by her name."""

    def __init__(self, guests: Sequence[GuestItem]) -> None:
        self.names: list[str] = []
        self._positions: dict[str, int] = {}
        for position, guest in enumerate(guests, 1):
            with at(f"Guest {position}"):
                self.names.append(name := clean_name(guest.name))
                if self._positions.setdefault(name_key(name), position) != position:
                    raise Refusal(f"{name} is repeated: names must differ by more than case.")

    def position(self, name: str) -> int:
        position = self._positions.get(name_key(name))
        if position is None:
            raise Refusal(f"{name[:80]!r} is an unknown guest: it is not in the guest list.")
        return position

    def find(self, name: str | None) -> Occupant:
        return None if name is None else self.position(name)


def read_rounds(
    items: Sequence[RoundItem], rules: HouseRules, guests: GuestIndex
) -> list[RoundPlay]:
    if len(items) > rules.round_count:
        raise Refusal(
            f"rounds: there are {len(items):,}, but the games hold only {rules.round_count}."
        )
    return [
        _round(item, number, rules, guests, is_last=number == len(items))
        for number, item in enumerate(items, 1)
    ]


def check_no_ghost_is_left_out(items: Sequence[RoundItem]) -> None:
    """A short table plays singly, but in a file that never says so it is more likely a slip."""
    for number, item in enumerate(items, 1):
        for table, given in enumerate(item.tables, 1):
            two_won = given.declared and given.declared.winners
            if len(given.seats) < SEATS_AT_A_TABLE and not two_won:
                raise Refusal(
                    f"Round {number}, table {table}: A table has {SEATS_AT_A_TABLE} seats, not "
                    f"{len(given.seats)}. Write null for a ghost, or give the rule ghosts."
                )


def roll_from(played: RoundPlay, entry: EntryItem, order: int) -> Roll:
    tally = played.tally(entry.table)
    kind = choice(Kind, entry.kind) if entry.kind is not None else None
    if entry.dice:
        rolled = kind_of(played.rules, played.target, entry.dice)
        if kind not in (None, rolled):
            raise Refusal(f"The dice {list(entry.dice)} are a {rolled}, but the kind is {kind}.")
        kind = rolled
    if kind is None:
        raise Refusal("An entry needs a kind, dice or both.")
    tally.check_roll(entry.seat, kind)
    return Roll(order, entry.seat, kind, dice=entry.dice, rolled_at=entry.rolled_at)


def undone_roll_from(played: RoundPlay, entry: EntryItem) -> Roll:
    """It counts for nothing, and the rules or the seats may have changed since it was undone."""
    played.tally(entry.table)
    if entry.kind is None or not 1 <= entry.seat <= MAX_SINGLES_PLAYERS:
        raise Refusal(f"It needs a kind, and a seat from 1 to {MAX_SINGLES_PLAYERS}.")
    return Roll(0, entry.seat, choice(Kind, entry.kind), dice=entry.dice)


def _round(
    item: RoundItem, number: int, rules: HouseRules, guests: GuestIndex, *, is_last: bool
) -> RoundPlay:
    seating = _seating([table.seats for table in item.tables], f"Round {number}", rules, guests)
    empty = seated_round(rules, number, seating)
    rolls = _rolls_by_table(empty, item.entries, guests)
    for order, entry in enumerate(item.undone, 1):
        with at(f"Round {number}, undone entry {order}"):
            undone_roll_from(empty, entry)
    tallies = []
    for tally, table in zip(empty.tallies, item.tables, strict=True):
        with at(f"Round {number}, table {tally.number}"):
            if table.finished and table.skipped:
                raise Refusal("It cannot be both finished and skipped.")
            if not (table.finished or table.skipped or is_last):
                raise Refusal(
                    "It is unfinished and not skipped, which only the last round's tables can be."
                )
            tallies.append(_tally(replace(tally, rolls=tuple(rolls[tally.number - 1])), table))
    return replace(
        empty,
        tallies=tuple(tallies),
        rung_after=item.bell_after,
        countdown=None if item.seconds_left is None else Countdown(item.seconds_left),
        withdrawn=_withdrawn(item.withdrawn, empty, guests) if item.withdrawn else None,
    )


def _seating(
    tables: Sequence[Sequence[str | None]], place: str, rules: HouseRules, guests: GuestIndex
) -> Seating:
    if len(tables) > len(guests.names):
        raise Refusal(f"{place}: there are more tables than guests.")
    seating: list[Seats] = []
    for number, names in enumerate(tables, 1):
        with at(f"{place}, table {number}"):
            seating.append(tuple(map(guests.find, names)))
            check_seats(rules, seating[-1], only_table=len(tables) == 1)
    for guest, seats in Counter(guests_in(seating)).most_common(1):
        if seats > 1:
            raise Refusal(f"{place}: {guests.names[guest - 1]} is in two seats.")
    return tuple(seating)


def _rolls_by_table(
    played: RoundPlay, entries: Sequence[EntryItem], guests: GuestIndex
) -> list[list[Roll]]:
    rolls: list[list[Roll]] = [[] for _ in played.tallies]
    for order, entry in enumerate(entries, 1):
        try:
            roll = roll_from(played, entry, order)
            if entry.left_by is not None:
                roll = structs.replace(roll, left_by=guests.position(entry.left_by))
        except Refusal as refusal:
            raise Refusal(f"Round {played.number}, entry {order}: {refusal}") from None
        rolls[entry.table - 1].append(roll)
    return rolls


def _tally(tally: Tally, item: TableItem) -> Tally:
    finish = Finish() if item.finished else None
    if declared := item.declared:
        if not item.finished:
            raise Refusal("Only a finished table can have a declared winner.")
        finish = Finish(0, _declared_winner(tally, declared), declared.totals)
        if declared.totals is not None:
            tally.check_totals(declared.totals)
    if item.first_roller is not None:
        tally.check_seat(item.first_roller)
    tally = replace(tally, finish=finish, first_roller=item.first_roller or 1, skipped=item.skipped)
    if finish and tally.winner is None:
        missing = "two winners" if tally.shape.winner_count > 1 else "single winner"
        raise Refusal(f"It is finished, but {tally.tie}, so it has no {missing}.")
    return tally


def _declared_winner(tally: Tally, declared: DeclaredItem) -> Winner:
    seats = [seat for seat in (declared.winner, *(declared.winners or ())) if seat is not None]
    if not len(seats) == len(set(seats)) == tally.shape.winner_count:
        raise Refusal(
            "Two win at this table, so declared needs winners: a list of their two seats."
            if tally.shape.winner_count > 1
            else "One side wins at this table, so declared needs winner: one of its seats."
        )
    for seat in seats:
        if not 1 <= seat <= len(tally.seats):
            raise Refusal(f"The declared winner, seat {seat}, is not at this table.")
    return as_winner(map(tally.shape.side_of, seats))


def _withdrawn(item: WithdrawnItem, played: RoundPlay, guests: GuestIndex) -> Withdrawn:
    place = f"Round {played.number}, withdrawn"
    if len(item.winners) != len(played.tallies) or any(
        winner not in tally.shape.outcomes
        for winner, tally in zip(item.winners, played.tallies, strict=True)
    ):
        raise Refusal(f"{place}: winners must give one side for each table, or two where two win.")
    return Withdrawn(item.winners, _seating(item.seats, place, played.rules, guests))
