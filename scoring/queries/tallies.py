"""Rows of tables, pairs, entries and results, as the rules' tallies.

Every tap comes this way, so the SQL is written out; `tables.queries.raw_sql` has the reason.
"""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby
from operator import itemgetter
from typing import Any

from scoring.queries.packed_rolls import PackedRolls
from scoring.rules.rolls import Dice
from scoring.rules.tally import Finish, Roll, Tally
from tables.queries.raw_sql import one_of, rows
from tables.rules.house_rules import HouseRules
from tables.rules.options import Kind
from tables.rules.seating import Seats, seats_from

KINDS = {kind.value: kind for kind in Kind}

TABLES = """
    SELECT t.id, t.round_id, t.number, t.first_roller, t.skipped, t.odd,
        EXISTS (SELECT 1 FROM tables_table o WHERE o.round_id = t.round_id AND o.number = 2),
        r.after_entry, r.declared_winner, r.declared_second, r.declared_totals
    FROM tables_table t LEFT JOIN scoring_result r ON r.table_id = t.id WHERE {changed}
"""
PAIRS = """
    SELECT t.id, p.first_id, p.second_id
    FROM tables_table t JOIN tables_pair p ON p.table_id = t.id WHERE {changed} ORDER BY p.side
"""
ENTRIES = """
    SELECT t.id, e.id, e.seat, e.kind, e.key, e.dice, e.undone,
        e.rolled_at, e.on_phone, e.after_bell, e.left_by_id
    FROM tables_table t JOIN scoring_entry e ON e.table_id = t.id WHERE {changed}
    ORDER BY t.round_id, t.revision, t.id
"""


def dice_from(digits: str) -> Dice | None:
    return tuple(map(int, digits)) if digits else None


def load_tallies(
    party_ids: Collection[int], rounds: Mapping[int, tuple[HouseRules, int]], since: int = -1
) -> dict[int, list[Tally]]:
    """By round id, those changed after revision `since`, given each round's rules and number."""
    of_parties = f"SELECT id FROM tables_round WHERE party_id IN {one_of(party_ids)}"
    changed = f"t.round_id IN ({of_parties}) AND t.revision > %s"

    def read(sql: str) -> Iterator[Any]:
        return rows(sql.format(changed=changed), *party_ids, since)

    pairs, entries = _pairs(read(PAIRS)), _entries(read(ENTRIES))
    tallies: dict[int, list[Tally]] = defaultdict(list)
    for pk, round_id, number, first_roller, skipped, odd, several, *result in read(TABLES):
        rules, round_number = rounds[round_id]
        seats, finish = seats_from(rules, pairs[pk], odd=odd), _finish(*result)
        rolls, undone = entries.get(pk, ((), ()))
        skipped = bool(skipped) and finish is None
        play = rolls, finish, first_roller, undone, pk, skipped
        tallies[round_id].append(Tally(rules, round_number, number, seats, *play, not several))
    return tallies


def _finish(after: int | None, winner: int, second: int | None, totals: str) -> Finish | None:
    if after is None:
        return None
    declared = tuple(json.loads(totals)) if totals else None
    return Finish(after, (winner, second) if second else winner, declared)


def _pairs(found: Iterable[Any]) -> dict[int, list[Seats]]:
    pairs: dict[int, list[Seats]] = defaultdict(list)
    for table_id, first, second in found:
        pairs[table_id].append((first, second))
    return pairs


def _entries(found: Iterable[Any]) -> dict[int, tuple[PackedRolls, tuple[str, ...]]]:
    """Each table's rolls, and the keys of its undone entries."""
    entries = {}
    for table_id, at_table in groupby(found, itemgetter(0)):
        rolls, undone = [], []
        for row in at_table:
            _, pk, seat, kind, key, dice, is_undone, rolled_at, on_phone, after_bell, left_by = row
            if is_undone:
                undone.append(key)
            else:
                how = dice_from(dice), rolled_at, bool(on_phone), bool(after_bell), left_by
                rolls.append(Roll(pk, seat, KINDS[kind], key, *how))
        entries[table_id] = PackedRolls(sorted(rolls)), tuple(undone)
    return entries
