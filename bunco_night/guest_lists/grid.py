"""A table from somebody's file, and what its headings or the host say each column is for."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import ascii_uppercase
from typing import NamedTuple

from bunco_night.guest_lists.headings import MAX_COLUMNS, heading_key
from bunco_night.guest_lists.sheets import Row


class Role(NamedTuple):
    """Something that a column can hold."""

    # Stored with a host's choices, so it never changes.
    key: str
    label: str
    # A pattern for the `heading_key`s that mean it.
    headings: str = ""
    # Whether more than one column can have it.
    several: bool = False


NOT_READ = Role("", "Not read")
NAME = Role("name", "Name, or first name", several=True)
SURNAME = Role("surname", "Surname", several=True)

# The key of the role that the host gave each column, with the latest choice first.
Pointed = Mapping[int, str]


@dataclass(frozen=True, eq=False)
class Grid:
    # Empty unless the file has several.
    sheet: str
    titles: list[Row]
    header: Row | None
    rows: list[Row]
    pointed: Pointed = field(default_factory=dict, kw_only=True)

    @cached_property
    def heading_keys(self) -> list[str]:
        return [heading_key(self.heading_of(n)) for n in range(width_of(self.rows))]

    def heading_of(self, number: int) -> str:
        return self.header.cell(number) if self.header else ""

    def headed(self, pattern: re.Pattern[str] | str) -> list[int]:
        """The columns whose headings match."""
        return [n for n, key in enumerate(self.heading_keys) if key and re.fullmatch(pattern, key)]

    def columns_for(self, role: Role, guessed: Sequence[int] | None = None) -> list[int]:
        """The host's choice, then those `guessed` or else headed for it that were left alone."""
        guessed = self._headed_for(role) if guessed is None else guessed
        chosen = [n for n, key in self.pointed.items() if key == role.key]
        columns = [*chosen, *(n for n in guessed if n not in self.pointed)]
        return columns if role.several else columns[:1]

    def cell(self, row: Row, role: Role) -> str:
        return row.text(self.columns_for(role))

    def names_in(self, guessed: Sequence[int]) -> list[tuple[int, ...]]:
        """Each column of names, with its surnames. `guessed` is one such, or empty."""
        if firsts := self.columns_for(NAME, []):
            stands = bool(guessed) and guessed[0] in firsts
            lasts = self.columns_for(SURNAME, guessed[1:] if stands else [])
        else:
            firsts = self.columns_for(NAME, guessed[:1])
            lasts = self.columns_for(SURNAME, guessed[1:])[:1]
        return [(n, *sorted(lasts)[at : at + 1]) for at, n in enumerate(sorted(firsts))]

    @cached_property
    def column_keys(self) -> list[str]:
        """What each column is known by in another copy of the file, which may have moved it."""
        seen: Counter[str] = Counter()
        keys = []
        for n, heading in enumerate(self.heading_keys):
            seen[heading] += 1
            key = heading or letters(n)
            keys.append(f"{key} {seen[heading]}" if heading and seen[heading] > 1 else key)
        return keys

    def to_remember(self, pointed: Pointed) -> dict[str, str]:
        return {self.column_keys[n]: role for n, role in pointed.items()}

    def recalled(self, remembered: Mapping[str, str]) -> Pointed:
        return {n: remembered[key] for n, key in enumerate(self.column_keys) if key in remembered}

    def _headed_for(self, role: Role) -> list[int]:
        if role not in self._by_heading:
            self._by_heading[role] = self.headed(role.headings)
        return self._by_heading[role]

    @cached_property
    def _by_heading(self) -> dict[Role, list[int]]:
        """Kept, since each of thousands of rows asks."""
        return {}


def width_of(rows: Sequence[Row]) -> int:
    return min(max((len(row.cells) for row in rows), default=0), MAX_COLUMNS)


def letters(column: int) -> str:
    """As a spreadsheet heads it."""
    earlier, last = divmod(column, len(ascii_uppercase))
    return (letters(earlier - 1) if earlier else "") + ascii_uppercase[last]
