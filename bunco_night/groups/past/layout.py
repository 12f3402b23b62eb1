"""Opening a file of past results as rows of text."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from typing import IO

from bunco_night.groups.past.across import dated_columns
from bunco_night.groups.past.choosing import HOW_TO_LAY_IT_OUT
from bunco_night.groups.past.roles import COUNTS, name_headings, role_named, roles_of
from bunco_night.guest_lists.files import Expected, open_file
from bunco_night.guest_lists.grid import Grid
from bunco_night.guest_lists.sheets import Row, Sheet, tidy
from bunco_night.guest_lists.text import GAP, SEPARATORS
from tables.rules.refusal import Refusal

RESULTS = Expected("a sheet of results", "Save it as CSV or as an Excel workbook.")
MAX_ROWS = 30_000
# Twenty years of months across the top, with room to spare.
MAX_COLUMNS = 2_000
MOST_ROWS_ABOVE_HEADINGS = 30

FIGURES = tuple(role.key for role in COUNTS)
NEEDED = ("date", "name", "wins", "losses", "buncos")

Columns = dict[str, int]


def open_results(file: IO[bytes]) -> list[Sheet]:
    opened = open_file(file, RESULTS)
    tables = {"": _split(opened)} if isinstance(opened, str) else opened
    rows = ((name, row) for name, table in tables.items() for row in _filled(table))
    sheets: dict[str, list[Row]] = {}
    for count, (name, row) in enumerate(rows, 1):
        if count > MAX_ROWS:
            raise Refusal(f"This file is over the limit of {MAX_ROWS:,} rows. Split it by years.")
        if any(row.cells[MAX_COLUMNS:]):
            raise Refusal(f"Row {row.number} is over the limit of {MAX_COLUMNS:,} columns.")
        sheets.setdefault(name, []).append(Row(row.number, row.cells[:MAX_COLUMNS]))
    if not sheets:
        raise Refusal("This file is empty.")
    return [Sheet(*sheet) for sheet in sheets.items()]


def columns_in(row: Row) -> Columns | None:
    """For other programs. None unless this row has the headings of a row for each card."""
    roles = roles_of(Grid("", [], row, [row]))
    columns = {role.key.replace("surname", "last name"): found[0] for role, found in roles.items()}
    return columns if columns.keys() >= set(NEEDED) else None


def why_not_understood(sheets: Sequence[Sheet]) -> str:
    """For other programs."""
    return f"This file has no headings that are understood. {HOW_TO_LAY_IT_OUT}"


def _split(text: str) -> Iterator[list[str]]:
    """By whichever separator shows the most headings."""
    lined_up = (GAP.sub("\t", text), "\t")
    return _cells(*max([*((text, mark) for mark in SEPARATORS), lined_up], key=_most_headings))


def _most_headings(table: tuple[str, str]) -> tuple[int, int]:
    """Or, where none is understood, the most cells."""
    rows: list[Row] = []
    # The wrong separator can leave a quotation mark open.
    with suppress(Refusal):
        rows += islice(_filled(_cells(*table)), MOST_ROWS_ABOVE_HEADINGS)
    return max(map(_count_headings, rows), default=0), sum(len(row.filled) for row in rows)


def _count_headings(row: Row) -> int:
    named = sum(role_named(cell) is not None for cell in row.cells)
    return named + (len(dated_columns(row)) + 1 if name_headings(row) else 0)


def _cells(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            # An open quotation mark takes in the rows below it, and their cards with them.
            if any("\n" in cell and cell.count(separator) >= len(NEEDED) - 1 for cell in cells):
                raise csv.Error
            yield cells
    except csv.Error:
        raise Refusal(
            f"A quotation mark on or before line {reader.line_num:,} is never closed, "
            "or a cell there is far too long."
        ) from None


def _filled(table: Iterable[Sequence[object]]) -> Iterator[Row]:
    for number, cells in enumerate(table, 1):
        if any(cells) and (row := Row(number, tuple(map(tidy, cells)))).filled:
            yield row
