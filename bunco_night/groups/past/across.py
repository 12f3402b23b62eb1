"""A table with its nights across the top, cut into a block for each night."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bunco_night.groups.past.blocks import Block
from bunco_night.groups.past.calendar_words import find_date, years_in
from bunco_night.groups.past.cells import is_number, is_total, written
from bunco_night.groups.past.roles import FIGURES, ROUNDS, name_headings, role_named
from bunco_night.groups.past.titles import rounds_in
from bunco_night.guest_lists.grid import Role
from bunco_night.guest_lists.sheets import Row
from tables.rules.refusal import Refusal

_MOST_ROWS_OF_HEADINGS = 4
_MOST_CELLS = 300_000


@dataclass
class _Night:
    label: str
    # By column.
    headings: dict[int, str] = field(default_factory=dict)


def dated_columns(row: Row) -> list[int]:
    """A date in the first column is a title, or a row's own."""
    return [n for n, cell in enumerate(row.cells) if n and cell and _heads_a_night(cell)]


def by_night(table: Block, figure: Role | None) -> Iterator[Block]:
    """`figure` is what a title says that bare numbers are. Any other table comes back whole."""
    above = table.titles[-_MOST_ROWS_OF_HEADINGS:]
    nights = table.header and (_under_dates(table.header, above) or _dated(table.header, above))
    if not table.header or not nights:
        yield table
        return
    if len(nights) * len(table.rows) > _MOST_CELLS:
        raise Refusal("This file has too many nights and names to read. Split it by years.")
    # Name may be in the upper of two rows of headings.
    top = next(filter(name_headings, [table.header, *reversed(above)]), table.header)
    first = min(nights[0].headings)
    names = [n for columns in name_headings(top)[:1] for n in columns]
    shared = sorted({*range(first), *names})
    parts = _by_figure(table.rows, shared) or {figure: table.rows}
    for night in nights:
        own = {n: heading for n, heading in night.headings.items() if n not in shared}
        columns, at = [*shared, *own], min(night.headings)
        is_dated = _heads_a_night(night.label)
        years = _years_over(at, above) or table.when.years
        for its_figure, rows in parts.items():
            bare = its_figure.key.capitalize() if its_figure else "Figures"
            headings = [*(_beside_names(top.cell(n)) for n in shared), *own.values()]
            if len(own) == 1:
                headings[-1] = headings[-1] or bare
            yield replace(
                table,
                header=Row(table.header.number, tuple(headings)),
                rows=[Row(row.number, tuple(map(row.cell, columns))) for row in rows],
                when=table.when._replace(text=night.label if is_dated else "", years=years),
                rounds=_rounds_over(night, above) or table.rounds,
                is_summary=not is_dated and is_total(night.label),
                under=night.label or next(iter(own.values()), ""),
            )


def _heads_a_night(cell: str) -> bool:
    found = find_date(cell)
    return found is not None and not is_total(cell) and (found.day > 0 or len(found.rest) < 25)


def _under_dates(header: Row, above: Sequence[Row]) -> list[_Night]:
    """A row of dates over W, L and B. A date may stand over any one of its columns."""
    figures = [n for n, cell in enumerate(header.cells) if role_named(cell) in FIGURES]
    dates = next((row for row in reversed(above) if dated_columns(row)), None)
    if not dates or not figures or dated_columns(header):
        return []
    dated = dated_columns(dates)
    repeats = len({header.cell(n) for n in figures}) < len(figures)
    if not repeats and not name_headings(dates):
        return []
    first = min(figures[0], dated[0]) if name_headings(dates) else figures[0]
    nights = [_Night("")]
    for n in range(first, len(header.cells)):
        night, label, heading = nights[-1], dates.cell(n), header.cell(n)
        label = label if n in dated or is_total(label) or not night.label else ""
        is_another = label and night.label and label != night.label
        if is_another or (heading and heading in night.headings.values()):
            nights.append(night := _Night(""))
        night.label = night.label or label or (dates.cell(n) if not night.headings else "")
        night.headings[n] = heading
    return nights


def _dated(header: Row, above: Sequence[Row]) -> list[_Night]:
    """A date in each heading, as Jan or Jan Wins, perhaps under a row of Wins and Buncos."""
    dated = dated_columns(header)
    bare = sum(role_named(cell) in FIGURES for cell in header.cells[: min(dated, default=0)])
    if not dated or bare > len(dated):
        return []
    over = next(
        (row for row in above[-1:] if set(map(role_named, row.cells[1:])) & {*FIGURES}), None
    )
    nights: list[_Night] = []
    for n in range(dated[0], len(header.cells)):
        cell, found = header.cell(n), find_date(header.cell(n))
        heading = found.rest if found and role_named(found.rest) in (*FIGURES, ROUNDS) else ""
        heading = heading or (_spanning(n, over) if over and any(over.cells[1 : n + 1]) else "")
        if n not in dated and role_named(cell) in FIGURES and not is_total(cell):
            # As in "Jan Wins, Losses, Buncos, Feb Wins".
            nights[-1].headings[n] = cell
        elif found and heading and nights and _continues(nights[-1], cell, heading):
            nights[-1].headings[n] = heading
        elif cell:
            nights.append(_Night(cell, {n: heading}))
    return nights


def _continues(night: _Night, label: str, heading: str) -> bool:
    one, other = find_date(night.label), find_date(label)
    return bool(one and other and one[:3] == other[:3]) and heading not in night.headings.values()


def _by_figure(rows: Sequence[Row], shared: Sequence[int]) -> dict[Role | None, list[Row]]:
    """Where each person has a row of wins, a row of losses and so on, under one name."""
    for column in shared[1:]:
        roles = [role_named(row.cell(column)) for row in rows]
        if sum(role in FIGURES for role in roles) * 2 > len(rows):
            parts: dict[Role | None, list[Row]] = {}
            whose: tuple[str, ...] = ()
            for row, role in zip(rows, roles, strict=True):
                whose = row.cells[:column] if any(row.cells[:column]) else whose
                if role in FIGURES:
                    parts.setdefault(role, []).append(Row(row.number, whose + row.cells[column:]))
            return parts
    return {}


def _beside_names(heading: str) -> str:
    """A figure that stands before the first night is a total of them all."""
    return "" if role_named(heading) in FIGURES else heading


def _spanning(column: int, row: Row) -> str:
    return next((cell for cell in reversed(row.cells[: column + 1]) if cell), "")


def _years_over(column: int, above: Sequence[Row]) -> frozenset[int]:
    rows = [row for row in above if sum(is_number(c) and bool(years_in(c)) for c in row.cells) > 1]
    return years_in(_spanning(column, rows[-1])) if rows else frozenset()


def _rounds_over(night: _Night, above: Sequence[Row]) -> int:
    said = [rounds_in(night.label)]
    for row in above:
        own = " ".join(written(row, n) for n in night.headings)
        said.append(rounds_in(f"{row.cell(0)} {own}") if own.strip() else 0)
    return next(filter(None, said), 0)
