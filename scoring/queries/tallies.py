"""Rows of tables, pairs, entries and results, as the rules' tallies."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from itertools import groupby
from operator import itemgetter

from django.db.models import QuerySet

from scoring.models import Entry
from scoring.queries.packed_rolls import PackedRolls
from scoring.rules.rolls import Dice
from scoring.rules.tally import Finish, Roll, Tally
from tables.models import Table
from tables.queries import seats_from, sides_by_table
from tables.rules.house_rules import HouseRules
from tables.rules.options import Kind

KINDS = {kind.value: kind for kind in Kind}


@cache
def dice_from(digits: str) -> Dice | None:
    return tuple(map(int, digits)) or None


def load_tallies(
    tables: QuerySet[Table], rounds: Mapping[int, tuple[HouseRules, int]]
) -> dict[int, list[Tally]]:
    """The tallies of `tables` by round id, given each round's rules and number. Three queries."""
    sides = sides_by_table(tables)
    entries = _entries(tables)
    tallies: dict[int, list[Tally]] = defaultdict(list)
    for pk, round_id, number, first_roller, after, winner, totals in tables.values_list(
        "pk",
        "round",
        "number",
        "first_roller",
        "result__after_entry",
        "result__declared_winner",
        "result__declared_totals",
    ):
        rules, round_number = rounds[round_id]
        finish = None if after is None else Finish(after, winner, tuple(totals) if totals else None)
        seats = seats_from(sides[pk], singles=rules.singles)
        rolls, undone = entries.get(pk, ((), ()))
        tallies[round_id].append(
            Tally(rules, round_number, number, seats, rolls, finish, first_roller, undone, pk)
        )
    return tallies


def _entries(tables: QuerySet[Table]) -> dict[int, tuple[PackedRolls, tuple[str, ...]]]:
    """Each table's rolls, and the keys of its undone entries."""
    rows = Entry.objects.filter(table__in=tables).order_by("table")
    columns = rows.values_list("table", "pk", "seat", "kind", "key", "dice", "undone")
    entries = {}
    for table_id, at_table in groupby(columns.iterator(), itemgetter(0)):
        rolls, undone = [], []
        for _, pk, seat, kind, key, dice, is_undone in at_table:
            if is_undone:
                undone.append(key)
            else:
                rolls.append(Roll(pk, seat, KINDS[kind], key, dice_from(dice)))
        entries[table_id] = PackedRolls(sorted(rolls)), tuple(undone)
    return entries
