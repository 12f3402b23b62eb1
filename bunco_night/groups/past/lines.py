"""Reading a block's rows, which is done in one way whatever the layout was."""

import re
from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from bunco_night.groups.past import cells
from bunco_night.groups.past.blocks import Block
from bunco_night.groups.past.calendar_words import MONTHS, find_date, years_in
from bunco_night.groups.past.dates import When
from bunco_night.groups.past.roles import COUNTS, DATE, FIGURES, MONTH, RECORDS, ROUNDS, YEAR
from bunco_night.groups.past.titles import in_rounds
from bunco_night.guest_lists.cells import bare_name
from bunco_night.guest_lists.grid import NAME, SURNAME, Role
from bunco_night.guest_lists.sheets import Row
from bunco_night.party_file.places import at
from scoring.rules.typed_cards import TypedCard
from tables.rules.names import clean_name, name_key
from tables.rules.refusal import Refusal

_DITTO = re.compile(r"""["\u201d\u3003]|''|ditto|same""", re.IGNORECASE)
_THAT_NIGHT = re.compile(
    r" ?(\((host(ess)?|h|sub(stitute|bing)?( for [^()]+)?)\)|(?<=\w)\*+)$", re.IGNORECASE
)
_COUNTED = re.compile(r"(?<![$£€\d.,])\d")


class Why(StrEnum):
    TOTAL = "a total or an average"
    GHOST = "a ghost"
    ABSENT = "absent"
    REPEATED = "read elsewhere in the file"
    WORDS = "words in place of figures"


class LeftOut(NamedTuple):
    why: Why
    place: str
    name: str = ""


class PlainRow(NamedTuple):
    """One person's figures for one night."""

    block: Block
    place: str
    when: When
    name: str
    card: TypedCard
    # 0 where the sheet does not say.
    rounds: int


def read_block(block: Block) -> Iterator[PlainRow | LeftOut]:
    dated: dict[Role, str] = {}
    above: list[TypedCard] = []
    nights_rounds = block.rounds
    for row in block.rows:
        place, name = block.place_of(row), _name(block, row)
        own = {role: _cell(block, row, role) for role in (DATE, MONTH, YEAR)}
        if not _is_a_remark(row):
            dated |= {r: cell for r, cell in own.items() if cell and not _DITTO.fullmatch(cell)}
        labels = [name, dated.get(DATE, ""), dated.get(MONTH, "")]
        if any(map(cells.is_total, labels if name else row.filled)):
            # A total under the names does not date the rows after it.
            dated = dated if name else {r: c for r, c in dated.items() if not cells.is_total(c)}
            yield LeftOut(Why.TOTAL, place, name)
            continue
        if name and _has_only_words(block, row):
            yield LeftOut(Why.WORDS, place, name)
            continue
        with at(place):
            card, rounds = _card(block, row), _rounds(block, row)
            if own[DATE] or own[MONTH]:
                nights_rounds = rounds or block.rounds
            if not card.figures:
                yield from [LeftOut(Why.ABSENT, place, name)] if name else []
            elif cells.is_ghost(name):
                yield LeftOut(Why.GHOST, place, name)
            elif name:
                when = _when(block, dated)
                yield PlainRow(block, place, when, clean_name(name), card, rounds or nights_rounds)
            else:
                _check_is_a_total(card, above)
                yield LeftOut(Why.TOTAL, place)
        above += [card] if name else []


def _is_a_remark(row: Row) -> bool:
    """Words that stand alone in the column of dates, such as a page's title, date no rows."""
    first, *others = row.filled
    return not (others or find_date(first) or cells.is_number(first) or cells.is_total(first))


def _cell(block: Block, row: Row, role: Role) -> str:
    return cells.written(row, block.roles[role][0]) if role in block.roles else ""


def _name(block: Block, row: Row) -> str:
    first = _THAT_NIGHT.sub("", bare_name(_cell(block, row, NAME)))
    last = _cell(block, row, SURNAME)
    has_it = f" {name_key(last)}" in name_key(first)
    return first if last and has_it else f"{first} {last}".strip()


def _when(block: Block, dated: dict[Role, str]) -> When:
    month, years = dated.get(MONTH, ""), years_in(dated.get(YEAR, ""))
    if month.isdecimal() and 0 < int(month[:3]) <= len(MONTHS):
        month = MONTHS[int(month) - 1].capitalize()
    day, titled = dated.get(DATE, ""), find_date(block.when.text)
    if day.isdecimal() and len(day) < 3 and titled and not (month or titled.day):
        month = MONTHS[(titled.month - 1) % len(MONTHS)].capitalize()
    text = f"{day} {month}".strip()
    if not text:
        return block.when
    return When(text, years or block.when.years, "" if years or not titled else block.when.after)


def _has_only_words(block: Block, row: Row) -> bool:
    """As in "Gail, in Florida", or "Traveler, Bea, $5" under a night's cards."""
    given = [cell for role in FIGURES if (cell := _cell(block, row, role))]
    return not any(map(_COUNTED.search, given)) and not all(map(cells.is_absence, given))


def _card(block: Block, row: Row) -> TypedCard:
    given = {role: cell for role in FIGURES if (cell := _cell(block, row, role))}
    if all(cell == "0" or cells.is_absence(cell) for cell in given.values()) and (
        any(map(cells.is_absence, given.values()))
    ):
        return TypedCard()
    figures: dict[str, Any] = {}
    for role, cell in given.items():
        if role in COUNTS:
            figures[role.key] = cells.whole_number(role.key, cell)
        elif not any(count in given for count in COUNTS[:2]):
            figures = cells.read_record(cell, RECORDS[role]) | figures
    card = TypedCard(**figures)
    card.check()
    # Nobody who played has neither a win nor a loss.
    return TypedCard() if card.losses == card.wins == 0 and not any(figures.values()) else card


def _rounds(block: Block, row: Row) -> int:
    cell = _cell(block, row, ROUNDS)
    if not cells.is_number(cell):
        return 0
    heading = block.heading_of(block.roles[ROUNDS][0]).casefold()
    unit = next((unit for unit in ("sets", "games") if unit in heading), "rounds")
    return in_rounds(cells.whole_number("rounds", cell), unit)


def _check_is_a_total(card: TypedCard, above: Sequence[TypedCard]) -> None:
    """A sum of the rows just above needs no name. Anything else is somebody's lost card."""
    left, summed = card.figures, 0
    while max(left.values()) > 0 and summed < len(above):
        summed += 1
        left = {figure: n - above[-summed].figures.get(figure, 0) for figure, n in left.items()}
    if any(left.values()) or (summed == 1 and len(above) > 1):
        raise Refusal("It has figures but no name.")
