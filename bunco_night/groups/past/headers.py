"""Which of a sheet's rows are headings, and where one table stands beside another."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from bunco_night.groups.past.across import dated_columns
from bunco_night.groups.past.calendar_words import find_date, years_in
from bunco_night.groups.past.cells import is_figure, is_number
from bunco_night.groups.past.roles import DATE, FIGURES, MONTH, mostly, name_headings, role_named
from bunco_night.guest_lists.cells import looks_like_a_name
from bunco_night.guest_lists.sheets import Row

_FIGURE_WORD = re.compile(r"win|won|los|bun[ck]|record|name|player|member", re.IGNORECASE)
_MOST_TITLES = 30


def headers_in(rows: Sequence[Row]) -> set[int]:
    return {n for n, row in enumerate(rows) if _is_header(row, is_near_top=n < 3)}


def _is_header(row: Row, *, is_near_top: bool) -> bool:
    has_figures = any(is_count(cell) for cell in row.filled)
    if len(row.filled) < 2 or (has_figures and not _FIGURE_WORD.search(" ".join(row.filled))):
        return bool(
            is_near_top and not row.cell(0) and len(dated_columns(row)) == len(row.filled) > 1
        )
    roles = [role_named(cell) for cell in row.filled]
    # A card may have a W or an L for each round.
    figures = [cell for cell, role in zip(row.filled, roles, strict=True) if role in FIGURES]
    words = [cell for cell in figures if len(cell) > 1]
    dated = dated_columns(row)
    if name_headings(row) and (words or not any(map(is_number, row.filled))):
        return bool(figures or dated) and bool(words or not has_figures or is_near_top)
    if has_figures:
        return False
    starts_as_one = roles[0] in (*FIGURES, DATE, MONTH) or find_date(row.filled[0]) or is_near_top
    return (
        len(dated) * 2 > len(row.filled)
        or bool(figures and (words or starts_as_one) and len(figures) > 1)
        or (bool(words) and roles[0] in (DATE, MONTH))
    )


def is_count(cell: str) -> bool:
    """Whether it is a figure, and not a year or a date."""
    if not is_figure(cell) or len(cell) < 4:
        return is_figure(cell)
    found = find_date(cell)
    return not years_in(cell) and not (found and found.year)


def unknown_headers(rows: Sequence[Row]) -> set[int]:
    """The row above the first figures, and its repeats."""
    first = next((n for n, row in enumerate(rows) if any(map(is_count, row.filled[1:]))), 0)
    if not first or len(rows[first - 1].filled) < 2:
        return set()
    return {n for n, row in enumerate(rows) if row.cells == rows[first - 1].cells}


def side_by_side(rows: list[Row]) -> Iterator[list[Row]]:
    """Tables that stand beside each other, each with its own names, are read one by one."""
    for n in sorted(headers_in(rows[:_MOST_TITLES])):
        if len(names := _columns_of_names(rows[n], rows[n + 1 :][:_MOST_TITLES])) > 1:
            header = rows[n]
            break
    else:
        yield rows
        return
    lead = tuple(cell for cell in header.cells[: names[0]] if cell)
    starts = [n - len(lead) * (header.cells[n - len(lead) : n] == lead) for n in names[1:]]
    for start, end in pairwise([0, *starts, None]):
        strip = []
        for row in rows:
            is_overall = row.number < header.number and row.filled == [row.cell(0)]
            if is_overall and not find_date(row.cell(0)):
                strip.append(row)
            elif any(cells := row.cells[start:end]):
                strip.append(Row(row.number, cells))
        yield strip


def _columns_of_names(header: Row, below: Sequence[Row]) -> list[int]:
    """Under one heading that repeats, or under none, with figures beside them."""
    if named := name_headings(header):
        return [n for n, cell in enumerate(header.cells) if cell == header.cell(named[0][0])]
    return [
        n
        for n, (cell, beside) in enumerate(pairwise(header.cells))
        if role_named(beside) in FIGURES and not role_named(cell)
        if mostly(below, n, looks_like_a_name)
    ]
