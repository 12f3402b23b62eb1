"""Rows of tables, pairs, entries and results, as the rules' tallies."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

from django.db.models import QuerySet

from scoring.models import Entry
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
    rolls, undone = _entries(tables)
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
        entries = tuple(sorted(rolls[pk]))
        tallies[round_id].append(
            Tally(
                rules,
                round_number,
                number,
                seats,
                entries,
                finish,
                first_roller,
                (*undone[pk],),
                pk,
            )
        )
    return tallies


def _entries(tables: QuerySet[Table]) -> tuple[dict[int, list[Roll]], dict[int, list[str]]]:
    rolls: dict[int, list[Roll]] = defaultdict(list)
    undone: dict[int, list[str]] = defaultdict(list)
    rows = Entry.objects.filter(table__in=tables).values_list(
        "pk", "table", "seat", "kind", "key", "dice", "undone"
    )
    for pk, table_id, seat, kind, key, dice, is_undone in rows.iterator():
        if is_undone:
            undone[table_id].append(key)
        else:
            rolls[table_id].append(Roll(pk, seat, KINDS[kind], key, dice_from(dice)))
    return rolls, undone
