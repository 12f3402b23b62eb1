"""Cutting a sheet into blocks, at its headings and at the titles that stand between them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bunco_night.groups.past.across import by_night, dated_columns
from bunco_night.groups.past.blocks import Block
from bunco_night.groups.past.calendar_words import find_date
from bunco_night.groups.past.cells import is_absence
from bunco_night.groups.past.headers import headers_in, is_count, side_by_side, unknown_headers
from bunco_night.groups.past.roles import DATE, MONTH, role_named
from bunco_night.groups.past.titles import Said, Titles, rounds_in, said_by
from bunco_night.guest_lists.cells import looks_like_a_name
from bunco_night.guest_lists.sheets import Row, Sheet

_LABEL = re.compile(
    r".*:|date|month|year|night|(number of )?(rounds|games|sets)( played| (a|per|each) night)?"
)
_ABOUT_THE_NIGHT = re.compile(
    r"(host(ess)?|hosted by|players|attendance|pot|kitty|buy.?in|location|place|theme|notes?"
    r"|winner|(door )?prizes?)\W*"
)
_MONTH_OR_PERSON = re.compile(r"(jan|april|may|june|august|mar)( [a-z.'-]+| [1-3])?")
_ROWS_AHEAD = 30


def blocks_in(sheets: Sequence[Sheet]) -> list[Block]:
    """A sheet whose headings are not understood still gives a block, for the host to point at."""
    return [
        replace(block, sheet=sheet.name if len(sheets) > 1 else "")
        for sheet in sheets
        for strip in side_by_side(sheet.rows)
        for block in _cut(Sheet(sheet.name, strip), headers_in(strip) or unknown_headers(strip))
    ]


def _cut(sheet: Sheet, headers: set[int]) -> Iterator[Block]:
    cutter = _Cutter(sheet)
    for n, row in enumerate(sheet.rows):
        if n in headers:
            yield from cutter.start_table(row)
        elif said := cutter.as_title(n, is_above_header=n + 1 in headers):
            yield from cutter.end_block()
            cutter.titles.hear(said)
            cutter.above.append(row)
        elif (cutter.header or not headers) and not _is_about_the_night(row):
            cutter.rows.append(row)
        else:
            cutter.above.append(row)
    yield from cutter.end_block()


class _Cutter:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.titles = sheet, Titles(sheet.name)
        self.header: Row | None = None
        # The rows since the last block that were no part of one, and the rows of the next.
        self.above: list[Row] = []
        self.rows: list[Row] = []

    @property
    def _has_figures(self) -> bool:
        return any(is_count(cell) for row in self.rows for cell in row.filled)

    def start_table(self, header: Row) -> Iterator[Block]:
        if self.header and not self._has_figures:
            self.above.append(self.header)
        yield from self.end_block()
        self.above.sort()
        self.header = header
        # A night's date may stand where Name would.
        if (corner := said_by(header.cell(0))).night or corner.years:
            self.titles.hear(corner)

    def end_block(self) -> Iterator[Block]:
        if self._has_figures:
            said, when = self.titles.said, self.titles.when
            rounds = said.rounds or rounds_in(" ".join(self.header.cells) if self.header else "")
            table = Block("", self.above, self.header, self.rows, when, rounds, said.is_summary)
            yield from by_night(table, said.figure)
            self.titles.note_rows()
            # Headings in two rows also hold for what follows a title such as Subs.
            self.above = [row for row in self.above if len(dated_columns(row)) > 1]
        else:
            self.above += self.rows
        self.rows = []

    def as_title(self, n: int, *, is_above_header: bool) -> Said | None:
        row = self.sheet.rows[n]
        first, *others = row.filled
        is_label = _LABEL.fullmatch(first.casefold()) is not None
        if not is_label and any(is_count(cell) or is_absence(cell) for cell in others):
            return None
        said = said_by(", ".join(row.filled))
        if self.header and not is_above_header and not is_label and not self._breaks_in(n, said):
            return None
        return said if any(said) else None

    def _breaks_in(self, n: int, said: Said) -> bool:
        """Whether a row with no figures is a title, though it stands among a table's rows."""
        row = self.sheet.rows[n]
        is_set_apart = self.sheet.rows[n - 1].number < row.number - 1
        headings = self.header.cells if self.header else ()
        if dates := [at for at, cell in enumerate(headings) if role_named(cell) in (DATE, MONTH)]:
            # A date is read with that column's, and a remark must not part rows from theirs.
            below = [each.text(dates) for each in self.sheet.rows[n + 1 : n + 2]]
            next_has_one = any(find_date(text) or is_count(text) for text in below)
            return not said.night and (next_has_one or (said.is_summary and is_set_apart))
        if not _MONTH_OR_PERSON.fullmatch(row.filled[0].casefold()):
            return is_set_apart or any(said_by(row.filled[0]))
        if self._has_figures:
            return self._names_start_again(n)
        return is_set_apart or not self.titles.when.text

    def _names_start_again(self, n: int) -> bool:
        """April with no figures is absent, unless a new night starts below the word."""
        seen = {_words(row) for row in self.rows}
        for row in self.sheet.rows[n + 1 :][:_ROWS_AHEAD]:
            if _words(row) in seen:
                return True
            if not any(map(is_count, row.filled)) and find_date(row.filled[0]):
                return False
        return False


def _is_about_the_night(row: Row) -> bool:
    """Such as Pot, 60."""
    is_labelled = _ABOUT_THE_NIGHT.fullmatch(row.filled[0].casefold())
    return bool(is_labelled) and sum(map(is_count, row.filled)) < 2


def _words(row: Row) -> tuple[str, ...]:
    return tuple(cell for cell in row.filled if looks_like_a_name(cell) and not is_absence(cell))
