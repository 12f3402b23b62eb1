"""Which columns of which sheet hold the guests."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import permutations

from bunco_night.guest_lists.cells import could_be_a_name, is_title, looks_like_a_name
from bunco_night.guest_lists.grid import Grid, letters, width_of
from bunco_night.guest_lists.headings import (
    MAX_COLUMNS,
    Named,
    Rank,
    find_header,
    heading_key,
    name_columns,
)
from bunco_night.guest_lists.sheets import Row, Sheet
from tables.rules.names import listed
from tables.rules.refusal import Refusal

ROWS_SAMPLED = 50
_MOST_RIVALS = 4


@dataclass(frozen=True, eq=False)
class Column(Grid):
    """One place where names might be: a column, or a first-name and a last-name column."""

    numbers: tuple[int, ...]
    rank: Rank

    def text(self, row: Row) -> str:
        return row.text(self.numbers)

    @property
    def overrun(self) -> list[Row]:
        return [r for r in self.rows if self.header and any(r.cells[len(self.header.cells) :])]

    @property
    def key(self) -> str:
        """As a spreadsheet writes it: B, A+B or Saturday!B."""
        key = "+".join(map(letters, self.numbers))
        return f"{self.sheet}!{key}" if self.sheet else key

    @property
    def heading(self) -> str:
        return " + ".join(filter(None, map(self.heading_of, self.numbers)))

    @property
    def label(self) -> str:
        return f"{self.key} ({self.heading})" if self.heading else self.key

    @property
    def examples(self) -> list[str]:
        return [text[:40] for row in self.rows[:ROWS_SAMPLED] if (text := self.text(row))][:3]


class Unclear(Refusal):
    """The host has to say where the names are."""

    def __init__(self, cause: str, columns: Sequence[Column]) -> None:
        super().__init__(f"It is unclear which column has the guests' names: {cause}.")
        self.columns = columns


def possible_columns(sheets: Sequence[Sheet]) -> list[Column]:
    used = [sheet for sheet in sheets if sheet.rows]
    if not used:
        raise Refusal("This list is empty.")
    columns = [c for sheet in used for c in _columns(sheet.rows, sheet.name if used[1:] else "")]
    if not columns:
        raise Refusal("This list has no names in it: no column is filled with names.")
    return columns


def likeliest(columns: Sequence[Column]) -> Column:
    headed = [column for column in columns if column.rank < Rank.COMPANION]
    sheets = list(dict.fromkeys(column.sheet for column in headed or columns))
    if len(sheets) > 1:
        raise Unclear(f"the sheets {listed(sheets)} each have a list", columns)
    best = [column for column in headed if column.rank == min(each.rank for each in headed)]
    if len(best) > 1:
        raise Unclear(f"it could be {' or '.join(column.label for column in best[:8])}", columns)
    if not best and (len(columns) > 1 or columns[0].header):
        raise Unclear("none is headed Name, Guest, or First Name and Last Name", columns)
    return (best or columns)[0]


def chosen(columns: Sequence[Column], wanted: str) -> Column:
    """By its key, or else by its heading or its sheet."""
    key = heading_key(wanted)
    matches = [column for column in columns if column.key.casefold() == wanted.casefold()]
    matches = matches or [c for c in columns if key and key == heading_key(c.heading)]
    if len(matches) == 1:
        return matches[0]
    if on_sheet := [c for c in columns if key and key == heading_key(c.sheet)]:
        return likeliest(on_sheet)
    how_many = "more than one" if matches else "no"
    raise Unclear(f"{how_many} column of names is called {wanted!r}", columns)


def as_pointed(sheet: Column, columns: Sequence[Column]) -> list[Column]:
    """Where a sheet has its names, given its possible `columns` and what the host pointed at."""
    try:
        guessed, unclear = likeliest(columns).numbers, None
    except Unclear as error:
        guessed, unclear = (), error
    ranks = {column.numbers: column.rank for column in columns}
    if places := sheet.names_in(guessed):
        return [replace(sheet, numbers=n, rank=ranks.get(n, Rank.UNKNOWN)) for n in places]
    raise unclear or Unclear("none is marked as the name", columns)


def headed_names(header: Row | None, rows: Sequence[Row]) -> list[Named]:
    """Name is the buyer's, if one stands beside both their own ticket and somebody else's."""
    named = name_columns(header) if header else []
    rivals = [each for each in named if each.rank <= Rank.SIMILAR][:_MOST_RIVALS]
    buyers = [one for one, other in permutations(rivals, 2) if _buys_for(one, other, rows)]
    return sorted(each._replace(rank=Rank.BUYER) if each in buyers else each for each in named)


def _buys_for(one: Named, other: Named, rows: Sequence[Row]) -> bool:
    beside = defaultdict(set)
    for row in rows:
        if (name := row.text(one.columns)) and (guest := row.text(other.columns)):
            beside[name].add(guest)
    return any(name in guests and len(guests) > 1 for name, guests in beside.items())


def _columns(rows: list[Row], sheet: str) -> Iterator[Column]:
    header = find_header(rows) or _unknown_header(rows)
    if header is None and len(rows) == 1:
        rows = [Row(rows[0].number, (cell,)) for cell in rows[0].filled]
    titles = rows[: rows.index(header)] if header else []
    body = rows[len(titles) + 1 :] if header else rows
    width = width_of(rows)
    with_names = [n for n in range(width) if _holds_names(body, n) or (width == 1 and not header)]
    headed = headed_names(header, body)
    named = [h for h in headed if any(could_be_a_name(r.cell(n)) for r in body for n in h.columns)]
    taken = {each.columns for each in named}
    others: list[tuple[int, ...]] = [(n,) for n in with_names if (n,) not in taken]
    if len(with_names) > 1 and not named:
        first, second = with_names[:2]
        others += [(first, second), (second, first)]
    for each in [*named, *(Named(Rank.UNKNOWN, numbers) for numbers in others)]:
        yield Column(sheet, titles, header, body, each.columns, each.rank)


def _holds_names(rows: list[Row], column: int) -> bool:
    cells = [cell for row in rows if (cell := row.cell(column))][:ROWS_SAMPLED]
    untitled = [cell for cell in cells if not is_title(cell)]
    if untitled or len(cells) < len(rows):
        cells = untitled
    return bool(cells) and sum(map(looks_like_a_name, cells)) * 2 >= len(cells)


def _unknown_header(rows: list[Row]) -> Row | None:
    """Words above a column of numbers are a heading, in whatever language."""
    for position, row in enumerate(rows[:-1][:ROWS_SAMPLED]):
        if len(row.filled) > 1:
            below = rows[position + 1 :]
            over_numbers = any(
                cell and any(other.cell(n) for other in below) and not _holds_names(below, n)
                for n, cell in enumerate(row.cells[:MAX_COLUMNS])
            )
            return row if over_numbers and all(map(looks_like_a_name, row.filled)) else None
    return None
