"""What a sheet's name, and the titles between its tables, say about the rows below them."""

import re
from typing import NamedTuple

from bunco_night.groups.past.calendar_words import Written, find_date, years_in
from bunco_night.groups.past.dates import When
from bunco_night.groups.past.roles import FIGURES, role_named
from bunco_night.guest_lists.grid import Role
from tables.rules.house_rules import FACES

_NOT_OF_A_NIGHT = re.compile(
    r"\b(since|est|established|founded|updated?|printed|exported|generated|created|next)\b.*"
)
_SUMMARY = re.compile(
    r"\b(totals?|averages?|standings|summary|overall|cumulative|ytd|year.to.date|leader.?board"
    r"|all.time|year.end)\b"
)
_SO_FAR = re.compile(r"\b(through|thru|as of|to date|so far|after|ytd|season|cumulative)\b")
_ROUNDS = re.compile(
    r"(?<![\d/])(?<!\d-)(?P<count>\d\d?)\W?(?P<unit>rounds?|games?|sets?)\b(?![:,= ]+\d)"
    r"|\b(?P<label>rounds|games|sets)\b(?: played| (?:a|per|each) night)?[:,= ]+(?P<number>\d\d?)\b"
    r"|\b(?:out )?of (?P<bare>\d\d)\b(?! (?:players|members))"
)


class Said(NamedTuple):
    # The whole title, if it has a night's date in it.
    night: str = ""
    years: frozenset[int] = frozenset()
    rounds: int = 0
    # As a tab called Buncos says of every number in it.
    figure: Role | None = None
    is_summary: bool = False

    def then(self, later: "Said") -> "Said":
        return Said(*(new or old for old, new in zip(self, later, strict=True)))  # type: ignore[arg-type]


def said_by(title: str) -> Said:
    cut = _NOT_OF_A_NIGHT.search(title[:200].casefold())
    title = title[: cut.start() if cut else 200]
    words = title.casefold()
    found = find_date(title)
    is_summary = bool(_SUMMARY.search(words))
    if found and (found.day or _SUMMARY.findall(words) == ["totals"]) and not _SO_FAR.search(words):
        is_summary = False
    years = frozenset([found.year] if found and found.year else []) | years_in(title)
    night = title if found and not is_summary else ""
    return Said(night, years, rounds_in(words), _figure_in(words), is_summary)


def rounds_in(text: str) -> int:
    """Some groups call a round a game, and others six rounds."""
    counts = []
    for found in _ROUNDS.finditer(text.casefold()):
        count = int(found["count"] or found["number"] or found["bare"])
        counts.append((count, (found["unit"] or found["label"] or "rounds")[0]))
    if [unit for _, unit in counts] in (["g", "r"], ["s", "r"]) and counts[1][0] <= len(FACES):
        return counts[0][0] * counts[1][0]
    return max((in_rounds(count, unit) for count, unit in counts), default=0)


def in_rounds(count: int, unit: str) -> int:
    is_of_six = unit[:1] == "s" or (unit[:1] == "g" and count < len(FACES))
    return count * len(FACES) if is_of_six else count


def _figure_in(words: str) -> Role | None:
    """Bunco is in every group's name, so only Buncos counts."""
    mentioned = {
        role_named(word)
        for word in re.findall(r"\b(?:wins|losses|minis|points|bun[ck]oe?s)\b", words)
    }
    return mentioned.pop() if len(mentioned) == 1 and mentioned <= set(FIGURES) else None


class Titles:
    """What has been said so far, on the way down one sheet."""

    def __init__(self, sheet_name: str) -> None:
        self._sheet = said_by(sheet_name)
        # What holds for the rest of the sheet, and what only for the latest night.
        self._general, self._night = Said(), Said()
        self._year_from = ""
        self._has_rows = False

    def hear(self, said: Said) -> None:
        is_new = self._has_rows or not self._night.night
        if said.night and (is_new or _detail(said.night) >= _detail(self._night.night)):
            self._night = said
            if said.years:
                is_known = said.years == self._general.years and not self._year_from
                self._year_from = "" if is_known else said.night
                self._general = self._general._replace(years=said.years)
        elif said.is_summary and (self._has_rows or not self.when.text):
            self._night = said
            self._general = Said(years=said.years).then(self._general)
        elif not is_new:
            self._night = said._replace(is_summary=False).then(self._night)
        else:
            self._general = self._general.then(said._replace(is_summary=False))
            self._year_from = "" if said.years else self._year_from
        self._has_rows = False

    def note_rows(self) -> None:
        self._has_rows = True

    @property
    def said(self) -> Said:
        return self._sheet.then(self._general).then(self._night)

    @property
    def when(self) -> When:
        """The title's date, unless the sheet's name has a fuller one."""
        text = (
            "" if self._night.is_summary else max(self._night.night, self._sheet.night, key=_detail)
        )
        titled, named = self._night.years or self._general.years, self._sheet.years
        years = titled & named if titled and named else titled or named
        is_borrowed = not (self._night.years or len(named) == 1)
        return When(text, years, self._year_from if is_borrowed else "")


def _detail(title: str) -> tuple[bool, ...]:
    found = find_date(title) or Written(0, 0, 0)
    return bool(found.day), bool(found.year), bool(found.month)
