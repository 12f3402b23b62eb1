"""Lines up the awards that a page sent with those stored now, after any other tab's Save."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.http import QueryDict

from awards.models import Award
from bunco_night.web.edits import AS_SHOWN, same, shown_in

PREFIX = "awards"
IN_A_ROW = re.compile(rf"{PREFIX}-(?P<row>[0-9]{{1,4}})-(?P<name>\w+)")
TYPED = ("title", "category", "ties", "finalists", "prize_kind", "worth", "presence")

Row = dict[str, list[str]]


class LinedUp(NamedTuple):
    data: QueryDict
    # The rows that were edited here after being removed elsewhere. They are new rows now.
    removed_elsewhere: range


def line_up(sent: QueryDict, stored: Sequence[Award], *, saved_before: bool = False) -> LinedUp:
    """`saved_before` says that this page's new rows may be among the stored ones already."""
    rows = _rows_in(sent)
    by_id = {_text(row, "id"): row for row in rows if _text(row, "id")}
    existing = [by_id.pop(str(award.pk), {"id": [str(award.pk)]}) for award in stored]
    orphans = [_as_new(row) for row in by_id.values() if _is_edited(row)]
    added = [row for row in rows if not _text(row, "id")]
    if saved_before:
        added = [row for row in added if not any(_describes(row, award) for award in stored)]
    lined_up = [*existing, *orphans, *added]
    data = QueryDict(mutable=True)
    data[f"{PREFIX}-INITIAL_FORMS"] = str(len(existing))
    data[f"{PREFIX}-TOTAL_FORMS"] = str(len(lined_up))
    for number, row in enumerate(lined_up):
        for name, values in row.items():
            data.setlist(f"{PREFIX}-{number}-{name}", values)
    return LinedUp(data, range(len(existing), len(existing) + len(orphans)))


def _rows_in(sent: QueryDict) -> list[Row]:
    rows: dict[int, Row] = defaultdict(dict)
    for key, values in sent.lists():
        if place := IN_A_ROW.fullmatch(key):
            rows[int(place["row"])][place["name"]] = values
    return [rows[number] for number in sorted(rows)]


def _text(row: Row, name: str) -> str:
    return "".join(row.get(name, ())).strip()


def _is_edited(row: Row) -> bool:
    shown = shown_in(_text(row, AS_SHOWN))
    compared = [name for name in TYPED if name in row and name in shown]
    return "DELETE" not in row and not all(same(row[name], shown[name]) for name in compared)


def _as_new(row: Row) -> Row:
    return {name: values for name, values in row.items() if name in (*TYPED, "position")}


def _describes(row: Row, award: Award) -> bool:
    return _text(row, "category") == award.category and _text(row, "title") in ("", award.title)
