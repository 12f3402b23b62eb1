"""From a spreadsheet to past nights that are known to be good, without touching the database."""

import re
from datetime import date
from typing import IO, Any, NamedTuple

from bunco_night.groups.past.dates import Order, read_dates
from bunco_night.groups.past.layout import (
    FIGURES,
    Columns,
    columns_in,
    open_results,
    why_not_understood,
)
from bunco_night.guest_lists.sheets import Row, Sheet
from bunco_night.party_file.places import at
from scoring.rules.typed_cards import TypedCard
from tables.rules.limits import MAX_GROUP_NIGHTS
from tables.rules.names import clean_name, name_key
from tables.rules.refusal import Refusal

MAX_NAMES = 1_000
# Letter case tells a program's NaN and NA from Nan and Na, who play.
NOTHING_WRITTEN = re.compile(r"[-\u2013\u2014=:_ ]*|(?i:n/a|null|none)|na|NA|nan|NaN")
DITTO = re.compile(r"""["\u201d\u3003]|''|ditto|same""", re.IGNORECASE)
TOTAL = re.compile(
    r"((grand|sub|night|season|year)[ -]?)?((totals?|sum of|averages?)\b.*|sum\W*)", re.I
)
NUMBER = re.compile(r"\+?[0-9]{1,9}([.,][0-9]{1,20})?(e\+?0?[0-9])?", re.IGNORECASE)
THOUSANDS = re.compile(r"([1-9]\d{0,2})[,. '\u2019](\d{3})(?:[.,]0+)?")
# What a spreadsheet puts before text that would otherwise be run as a formula.
TEXT_MARK = re.compile(r"^'(?=[-=+@\d])")

Cards = dict[str, TypedCard]


class PastResults(NamedTuple):
    # In order of date. Each person has one spelling throughout.
    nights: dict[date, Cards]
    # What was left out or taken for granted, and where.
    notes: list[str]


class Line(NamedTuple):
    place: str
    day_as_written: str
    name: str
    card: TypedCard


def read_results(file: IO[bytes], order: Order | None = None) -> PastResults:
    sheets, reader = open_results(file), _Reader()
    for sheet in sheets:
        reader.read(sheet, named=len(sheets) > 1)
    if not reader.found_headings:
        raise Refusal(why_not_understood(sheets))
    if not reader.lines:
        raise Refusal("There are no results under the headings.")
    if len(reader.dates) > MAX_GROUP_NIGHTS:
        raise Refusal(f"This file is over the limit of {MAX_GROUP_NIGHTS:,} nights.")
    return PastResults(_by_night(reader.lines, read_dates(reader.dates, order)), reader.notes)


def spelling_key(name: str) -> str:
    """A spreadsheet curls some apostrophes as they are typed."""
    return name_key(name).replace("\u2019", "'")


def _by_night(lines: list[Line], days: dict[str, date]) -> dict[date, Cards]:
    spellings: dict[str, str] = {}
    for line in lines:
        known = spellings.setdefault(spelling_key(line.name), line.name)
        if known.islower() or (known.isupper() and not line.name.islower()):
            spellings[spelling_key(line.name)] = line.name
    if len(spellings) > MAX_NAMES:
        raise Refusal(f"This file is over the limit of {MAX_NAMES:,} different names.")
    nights: dict[date, Cards] = {}
    for line in lines:
        day, name = days[line.day_as_written], spellings[spelling_key(line.name)]
        if name in nights.setdefault(day, {}):
            raise Refusal(
                f"{line.place}: {name} is listed twice on {day}. Remove one of the rows, "
                "correct its date or, for two people, add an initial."
            )
        nights[day][name] = line.card
    return dict(sorted(nights.items()))


class _Reader:
    def __init__(self) -> None:
        self.found_headings = False
        self.lines: list[Line] = []
        # Each date that a card has, as it was written, and where.
        self.dates: dict[str, str] = {}
        self.notes: list[str] = []

    def read(self, sheet: Sheet, *, named: bool) -> None:
        columns, dated = None, ("", "")
        for row in sheet.rows:
            place = f"{sheet.name}, row {row.number}" if named else f"Row {row.number}"
            with at(place):
                if not _has_figures(row, columns) and (headings := columns_in(row)):
                    columns, dated, self.found_headings = headings, ("", ""), True
                elif columns:
                    if (day := _written(row, columns["date"])) and not DITTO.fullmatch(day):
                        dated = (day, place)
                    self._read_row(row, columns, place, dated)
        if not columns:
            self.notes.append(f"The sheet {sheet.name} lacks the headings, so it was not read.")

    def _read_row(self, row: Row, columns: Columns, place: str, dated: tuple[str, str]) -> None:
        name = " ".join(_written(row, columns[c]) for c in ("name", "last name") if c in columns)
        name = name.strip()
        if TOTAL.fullmatch(name or row.cell(columns["date"]) or row.filled[0]):
            self.notes.append(f"{place} is a total, so it was left out.")
            return
        cells = {figure: _written(row, columns[figure]) for figure in FIGURES if figure in columns}
        figures: dict[str, Any] = {f: _figure(f, cell) for f, cell in cells.items() if cell}
        card = TypedCard(**figures)
        card.check()
        if not card.figures:
            if name:
                self.notes.append(f"{place} has no figures for {name[:80]}, so it was left out.")
        elif not name:
            self._check_is_a_total(card)
        elif not dated[0]:
            raise Refusal(f"There is no date for {name[:80]}, in this row or above it.")
        else:
            if (card.wins is None) != (card.losses is None):
                lacking = "wins" if card.wins is None else "losses"
                self.notes.append(f"{place} has no {lacking} for {name[:80]}, which counts as 0.")
            self.dates.setdefault(*dated)
            self.lines.append(Line(place, dated[0], clean_name(name), card))

    def _check_is_a_total(self, card: TypedCard) -> None:
        """A sum of the rows just above needs no name. Anything else is somebody's lost card."""
        left, summed = card.figures, 0
        while max(left.values()) > 0 and summed < len(self.lines):
            summed += 1
            above = self.lines[-summed].card.figures
            left = {figure: n - above.get(figure, 0) for figure, n in left.items()}
        if any(left.values()) or summed == 1:
            raise Refusal("It has figures but no name.")


def _has_figures(row: Row, columns: Columns | None) -> bool:
    return columns is not None and row.cell(columns["wins"]).isdecimal()


def _written(row: Row, column: int) -> str:
    cell = row.cell(column)
    return "" if NOTHING_WRITTEN.fullmatch(cell) else TEXT_MARK.sub("", cell)


def _figure(figure: str, cell: str) -> int:
    # Only points run into the thousands, so 9.000 wins are nine.
    in_thousands = figure == "points" and THOUSANDS.fullmatch(cell)
    plain = "".join(in_thousands.groups()) if in_thousands else cell
    if not NUMBER.fullmatch(plain) or not (number := float(plain.replace(",", "."))).is_integer():
        raise Refusal(f"The {figure} must be a whole number from 0, not {cell[:20]!r}.")
    return int(number)
