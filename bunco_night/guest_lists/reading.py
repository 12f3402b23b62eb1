"""From sheets of rows, or from pasted text, to a list of guests."""

import re
from collections.abc import Collection, Iterator, Sequence

from bunco_night.guest_lists import cells
from bunco_night.guest_lists.columns import Column, Unclear, chosen, likeliest, possible_columns
from bunco_night.guest_lists.companions import companion_columns, with_company
from bunco_night.guest_lists.guest_list import GuestList
from bunco_night.guest_lists.headings import Rank
from bunco_night.guest_lists.lines import Listed, Skipped, checked_name
from bunco_night.guest_lists.meanings import other_names, with_further_guests, with_types_in
from bunco_night.guest_lists.roles import TYPE
from bunco_night.guest_lists.sheets import Sheet, filled_rows
from bunco_night.guest_lists.stand_ins import names_in_rows
from bunco_night.guest_lists.statuses import status_columns, with_status
from bunco_night.guest_lists.text import is_last_name_first, sheet_from_text
from tables.rules.names import name_key
from tables.rules.refusal import Refusal
from tables.services.guests import check_room_for

__all__ = ["GuestList", "Listed", "Skipped", "names_from_text", "read_guests", "read_pasted"]

MOST_TITLES = 5


def read_guests(
    sheets: Sequence[Sheet], wanted: Sequence[str] = (), not_seats: Collection[str] = ()
) -> GuestList:
    """From the `wanted` columns, or else the one that plainly has the names."""
    columns = possible_columns(sheets)
    read = list(dict.fromkeys(chosen(columns, key) for key in wanted)) or [likeliest(columns)]
    return read_columns([with_types_in(each, not_seats) for each in read], columns, not_seats)


def read_columns(
    read: Sequence[Column], columns: Sequence[Column], not_seats: Collection[str] = ()
) -> GuestList:
    """`read` are where the names are, among the possible `columns`."""
    no_seat = set(map(name_key, not_seats)) - {""}
    read = [with_further_guests(column, no_seat) for column in read]
    guests: list[Listed] = []
    extras: list[Listed] = []
    skipped = []
    for column in read:
        for line in _lines(column, read, no_seat):
            if isinstance(line, Skipped):
                skipped.append(line)
            else:
                (extras if name_key(line.kind) in no_seat else guests).append(line)
    if not guests and not extras:
        raise Refusal("This list has no names in it.")
    check_room_for(len(guests))
    # A row's money is counted once, however many of its columns are read.
    once = {(each.column and each.column.sheet, each.row): each for each in extras}
    return GuestList(guests, skipped, read, columns, list(once.values()))


def read_pasted(text: str) -> GuestList:
    """For a box that may be left empty, and that has no way to pick a column."""
    is_one_name = is_last_name_first(text.strip())
    sheet = Sheet("", filled_rows([[text]])) if is_one_name else sheet_from_text(text)
    try:
        return read_guests([sheet]) if sheet.rows else GuestList()
    except Unclear as unclear:
        raise Refusal(f"{unclear} Put one name on each line.") from None


def names_from_text(text: str) -> list[str]:
    return read_pasted(text).names


def _lines(column: Column, read: Sequence[Column], no_seat: set[str]) -> Iterator[Listed | Skipped]:
    alongside = [each.numbers for each in read if each.sheet == column.sheet]
    unread = other_names(column, read)
    # A row's companions are counted once, however many of its columns are read.
    leads = column.numbers == alongside[0] and column.rank is not Rank.COMPANION
    beside = companion_columns(column, unread) if leads else []
    statuses = status_columns(column)
    for line in _read_rows(column, names_in_rows(column, unread, beside), no_seat):
        if isinstance(line, Listed):
            yield with_status(with_company(line, column, beside), column, statuses)
        else:
            yield line


def _read_rows(column: Column, texts: list[str], no_seat: set[str]) -> Iterator[Listed | Skipped]:
    """`texts` has what stands for the name in each of the column's rows."""
    count = 0 if column.header else _count_titles(texts)
    for row in [*column.titles, *column.rows[:count]]:
        yield Skipped(row.number, " ".join(row.filled), "a title")
    last_title = texts[count - 1] if count else ""
    under = last_title if re.fullmatch(f"({cells.SECTION}):", last_title, re.IGNORECASE) else ""
    rows, texts = column.rows[count:], texts[count:]
    for row, text, unmarked in zip(rows, texts, cells.without_faint_markers(texts), strict=True):
        heading, name = cells.heading_and_name(cells.bare_name(unmarked))
        why = cells.why_not_a_guest(name) if text else "no name"
        if column.header and row.filled == column.header.filled:
            why = cells.HEADING
        under = name if why == cells.HEADING else heading or under
        kind = column.cell(row, TYPE)
        if name_key(kind) in no_seat and why not in (cells.HEADING, "a total"):
            # A donation needs no name.
            yield Listed(row.number, kind, source=row, column=column)
        elif why:
            yield Skipped(row.number, text or " ".join(row.filled), why)
        else:
            name = checked_name(row.number, name)
            yield Listed(row.number, name, under=under, source=row, column=column)


def _count_titles(texts: list[str]) -> int:
    """With no header to end them, titles are known by their words or by standing above bullets."""
    marked = [text for text in texts if cells.without_marker(text) != text]
    # Numbers that start at 2 have lost their first in the copying.
    bulleted = len(marked) * 2 > len(texts) and not marked[0].startswith("2")
    # Not ticks, which the first guest may simply lack.
    all_bulleted = bulleted and marked == texts[1:] and marked[0].startswith(("1", "•", "-", "*"))
    for count, text in enumerate(texts[: MOST_TITLES + 1]):
        above_bullets = bulleted and text not in marked and (" " in text or all_bulleted)
        if cells.heading_and_name(text)[0] or not (above_bullets or cells.is_title(text)):
            return count
    return 0
