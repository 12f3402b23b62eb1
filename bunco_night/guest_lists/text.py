"""Typed or exported text: a table with a separator, a name a line, or all on one line."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import chain

from bunco_night.guest_lists.cells import SUFFIX, is_title, looks_like_a_name, without_marker
from bunco_night.guest_lists.headings import find_header
from bunco_night.guest_lists.sheets import Row, Sheet, check_length, filled_rows
from tables.rules.refusal import Refusal

SEPARATORS = "\t;,|"
NO_SEPARATOR = "\x1f"
LINES_SAMPLED = 200
# Columns lined up with the space bar.
GAP = re.compile(" {2,}")
LAST_NAME_FIRST = re.compile(r"((de|del|la|le|van|von|der|den|da|di|st\.?) )*[^\s,]+, \S.*", re.I)
LAST_OF_SEVERAL = re.compile(r"(?:^| )(?:and|&) ")


def sheet_from_text(text: str) -> Sheet:
    raw = text.splitlines()
    lines = filled_rows([line if line.strip(f'{SEPARATORS} "') else ""] for line in raw)
    if not lines:
        return Sheet("", [])
    check_length(max(map(lines[0].cells[0].count, SEPARATORS)))
    sample = "\n".join(raw[: lines[:LINES_SAMPLED][-1].number])
    tables = {mark: filled_rows(_split(sample, mark)) for mark in SEPARATORS}
    headers = {mark: header for mark in tables if (header := find_header(tables[mark]))}
    if headers:
        separator = max(headers, key=lambda mark: len(headers[mark].cells))
        is_table = len(headers[separator].cells) > 1
    elif find_header(filled_rows(_split(GAP.sub("\t", sample), "\t"))):
        text, separator, is_table = GAP.sub("\t", text), "\t", True
    else:
        separator = max(tables, key=lambda mark: sum(len(row.cells) > 1 for row in tables[mark]))
        body = [row for row in tables[separator] if not is_title(" ".join(row.cells))]
        body = body or tables[separator][-1:]
        if _runs_on(body, typed=f"{separator} " in sample):
            return Sheet("", _one_to_a_row(_table(text, separator), body[0].number))
        is_table = _has_columns(body) and not (separator == "," and _last_names_first(lines))
    if is_table:
        return Sheet("", _table(text, separator))
    if any(re.fullmatch('"[^"]*', line.cells[0]) for line in lines):
        return Sheet("", _table(text, NO_SEPARATOR))
    return Sheet("", [Row(line.number, (_unquoted(line.cells[0]),)) for line in lines])


def _split(text: str, separator: str) -> Iterator[list[str]]:
    reader = csv.reader(io.StringIO(text, None), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            check_length(len(cells))
            yield cells
    except csv.Error:
        raise Refusal(
            f"Line {reader.line_num:,} is far over the limit for a name, or a quotation mark "
            "before it is never closed."
        ) from None


def _table(text: str, separator: str) -> list[Row]:
    # A quotation mark that is left open takes in everything after it, this last line included.
    *rows, last = filled_rows(_split(f"{text}\nend", separator))
    if last.cells != ("end",):
        raise Refusal(f"Row {last.number:,} has a quotation mark that is never closed.")
    return rows


def is_last_name_first(text: str) -> bool:
    """One guest is "Smith, Jane". "Ann Baker, Bea" and "Ann, Bea and Cleo" are several."""
    is_pair = text.count(",") == 1 and all(map(looks_like_a_name, text.split(", ")))
    return is_pair and bool(LAST_NAME_FIRST.fullmatch(text)) and not LAST_OF_SEVERAL.search(text)


def _has_columns(rows: list[Row]) -> bool:
    """As against a list of names in which a few have a comma."""
    parts = [[cell for cell in row.cells if not SUFFIX.fullmatch(cell)] for row in rows]
    most_are_split = sum(len(cells) > 1 for cells in parts) * 2 > len(rows)
    return most_are_split or any(sum(map(looks_like_a_name, cells)) > 2 for cells in parts)


def _last_names_first(lines: list[Row]) -> bool:
    names = [without_marker(line.cells[0]) for line in lines if not is_title(line.cells[0])]
    parts = [[p for p in name.split(", ") if not SUFFIX.fullmatch(p)] for name in names]
    if any(len(each) > 2 or not all(map(looks_like_a_name, each)) for each in parts):
        return False
    return sum(bool(LAST_NAME_FIRST.fullmatch(name)) for name in names) * 2 > len(names)


def _runs_on(rows: list[Row], *, typed: bool) -> bool:
    """One line of names, or several lines that are too ragged to be a table."""
    if len(rows) == 1:
        return len(rows[0].filled) > 1
    names = [[cell for cell in row.filled if not SUFFIX.fullmatch(cell)] for row in rows]
    if not typed or not all(n[0].isupper() and looks_like_a_name(n) for n in chain(*names)):
        return False
    counts = set(map(len, names))
    wrapped = all(not row.cells[-1] for row in rows[:-1]) and max(counts) > 1
    return wrapped or (len(counts) > 1 and max(counts) > 2)


def _one_to_a_row(table: list[Row], first_number: int) -> list[Row]:
    rows = []
    for row in table:
        is_a_title = row.number < first_number
        names = [", ".join(row.filled)] if is_a_title else _names_in(row.filled)
        rows += [Row(row.number, (name,)) for name in names]
        check_length(len(rows))
    return rows


def _names_in(cells: list[str]) -> list[str]:
    """Those in "Coming: Ann, Bea and Cleo"."""
    if len(cells) == 1:
        return cells
    first, *middle, last = cells
    names: list[str] = []
    for cell in [first.rpartition(": ")[2], *middle, *LAST_OF_SEVERAL.split(last)]:
        if names and SUFFIX.fullmatch(cell):
            names[-1] += f", {cell}"
        elif cell:
            names.append(cell)
    return names


def _unquoted(line: str) -> str:
    quoted = re.fullmatch(r'"((?:[^"]|"")*)"', line)
    return quoted[1].replace('""', '"').strip() if quoted else line.rstrip(",; ")
