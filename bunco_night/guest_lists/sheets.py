"""A guest list of any kind, as rows of text."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tables.rules.limits import MAX_CELLS, MAX_GUESTS
from tables.rules.refusal import Refusal

# Leaves room for titles, totals and rows that have no name.
MAX_ROWS = 2 * MAX_GUESTS
# Zero-width spaces, direction marks and byte-order marks, which come along with pasted text.
UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")


class Row(NamedTuple):
    # Counted as the host's own program counts it, empty rows included.
    number: int
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def text(self, columns: Iterable[int]) -> str:
        return " ".join(filter(None, map(self.cell, columns)))

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Sheet(NamedTuple):
    name: str
    rows: list[Row]


def filled_rows(rows: Iterable[Sequence[object]], first_number: int = 1) -> list[Row]:
    kept = []
    for number, cells in enumerate(rows, first_number):
        if any(cells) and (row := Row(number, tuple(map(tidy, cells)))).filled:
            kept.append(row)
            check_length(len(kept))
    if (width := max((len(row.cells) for row in kept), default=0)) * len(kept) > MAX_CELLS:
        raise Refusal(f"This list is too wide to read: one row has {width:,} columns.")
    return kept


def check_length(count: int) -> None:
    if count > MAX_ROWS:
        raise Refusal(f"This list is too long: the limit is {MAX_GUESTS:,} guests in a party.")


def tidy(cell: object) -> str:
    text = f"{cell:.15g}" if isinstance(cell, float) else str(cell)
    return text and " ".join(unicodedata.normalize("NFC", UNSEEN.sub("", text)).split())
