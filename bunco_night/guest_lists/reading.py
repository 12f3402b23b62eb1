"""The guests in a list, with whatever was skipped and whatever the host should know."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from bunco_night.guest_lists import cells
from bunco_night.guest_lists.columns import Column, Unclear, chosen, likeliest, possible_columns
from bunco_night.guest_lists.headings import QUANTITY, STATUS, columns_headed
from bunco_night.guest_lists.sheets import Row, Sheet
from bunco_night.guest_lists.text import sheet_from_text
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.names import clean_name, counted, listed, name_key, unnumbered
from tables.rules.refusal import Refusal
from tables.services.guests import check_room_for

MOST_TITLES = 5
NOT_COMING = re.compile(r"refunded|cancell?ed|declined|void(ed)?|no|not (attending|coming|going)")
PLUS_ONE = "'s guest"


class Listed(NamedTuple):
    row: int
    name: str
    tickets: int = 1
    # The list's own word for it, such as Refunded.
    not_coming: str = ""


class Skipped(NamedTuple):
    row: int
    text: str
    why: str

    def __str__(self) -> str:
        return f"Row {self.row:,}: {self.text[:MAX_NAME_LENGTH]!r} ({self.why})"


@dataclass(frozen=True)
class GuestList:
    guests: list[Listed] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    read: Sequence[Column] = ()
    columns: Sequence[Column] = ()

    @property
    def names(self) -> list[str]:
        return [guest.name for guest in self.guests]

    @property
    def spare_tickets(self) -> str:
        buyers = [f"{g.name} ({g.tickets} in all)" for g in self.guests if g.tickets > 1]
        spare = counted(sum(guest.tickets - 1 for guest in self.guests), "ticket")
        return f"No name is given for {spare}, bought by {listed(buyers)}." if buyers else ""

    @property
    def doubtful(self) -> str:
        marked = [f"{guest.name} ({guest.not_coming})" for guest in self.guests if guest.not_coming]
        return f"Marked as not coming: {listed(marked)}." if marked else ""

    @property
    def overrun(self) -> str:
        """An unquoted comma in a cell pushes the rest of its row along."""
        rows = [
            f"{row.number:,}"
            for column in self.read
            for row in column.rows
            if column.header and any(row.cells[len(column.header.cells) :])
        ]
        if not rows:
            return ""
        return f"Check the name from row {listed(rows)}, which has more cells than the headings."

    @property
    def remarks(self) -> list[str]:
        skipped = [f"{each.text[:MAX_NAME_LENGTH]!r} ({each.why})" for each in self.skipped]
        left_out = f"Skipped {listed(skipped)}." if skipped else ""
        return list(filter(None, [left_out, self.overrun, self.spare_tickets, self.doubtful]))

    def only_coming(self) -> "GuestList":
        return self._without({n: guest.not_coming for n, guest in enumerate(self.guests)})

    def only_new(self, taken: Iterable[str]) -> "GuestList":
        """For a newer copy of a list. With one Linda already in, a second Linda is still new."""
        known = Counter(name_key(unnumbered(name)) for name in taken)
        reasons = {}
        for position, guest in enumerate(self.guests):
            if known[name_key(guest.name)]:
                known[name_key(guest.name)] -= 1
                reasons[position] = "already on the list"
        return self._without(reasons)

    def each_ticket(self) -> "GuestList":
        check_room_for(sum(guest.tickets for guest in self.guests))
        guests = []
        for guest in self.guests:
            plus_one = guest.name[: MAX_NAME_LENGTH - len(PLUS_ONE)] + PLUS_ONE
            names = [guest.name, *[plus_one] * (guest.tickets - 1)]
            guests += [guest._replace(name=name, tickets=1) for name in names]
        return replace(self, guests=guests)

    def _without(self, reasons: dict[int, str]) -> "GuestList":
        guests = list(enumerate(self.guests))
        dropped = [Skipped(g.row, g.name, reasons[n]) for n, g in guests if reasons.get(n)]
        kept = [guest for n, guest in guests if not reasons.get(n)]
        return replace(self, guests=kept, skipped=sorted([*self.skipped, *dropped]))


def read_guests(sheets: Sequence[Sheet], wanted: Sequence[str] = ()) -> GuestList:
    """From the `wanted` columns, or else the one that plainly has the names."""
    columns = possible_columns(sheets)
    read = list(dict.fromkeys(chosen(columns, key) for key in wanted)) or [likeliest(columns)]
    lines = [line for column in read for line in _lines(column)]
    guests = [line for line in lines if isinstance(line, Listed)]
    if not guests:
        raise Refusal("This list has no names in it.")
    check_room_for(len(guests))
    return GuestList(guests, [line for line in lines if isinstance(line, Skipped)], read, columns)


def read_pasted(text: str) -> GuestList:
    """For a box that may be left empty, and that has no way to pick a column."""
    sheet = sheet_from_text(text)
    try:
        return read_guests([sheet]) if sheet.rows else GuestList()
    except Unclear as unclear:
        raise Refusal(f"{unclear} Put one name on each line.") from None


def names_from_text(text: str) -> list[str]:
    return read_pasted(text).names


def _lines(column: Column) -> Iterator[Listed | Skipped]:
    titles = column.titles if column.header else _titles(column)
    yield from (Skipped(row.number, " ".join(row.filled), "a title") for row in titles)
    rows = column.rows if column.header else column.rows[len(titles) :]
    faintly_marked = sum(bool(cells.FAINT_MARKER.match(column.text(row))) for row in rows)
    quantity = columns_headed(column.header, QUANTITY) if column.header else []
    status = columns_headed(column.header, STATUS) if column.header else []
    for row in rows:
        text = column.text(row)
        name = cells.bare_name(text)
        if faintly_marked > max(len(rows) / 2, 1) and (marker := cells.FAINT_MARKER.match(name)):
            name = name[marker.end() :]
        if why := _why_skipped(column, row, text, name):
            yield Skipped(row.number, text or " ".join(row.filled), why)
        else:
            tickets = [int(c) for c in map(row.cell, quantity) if c.isdecimal() and len(c) < 5]
            marks = [cell for cell in map(row.cell, status) if NOT_COMING.fullmatch(cell.lower())]
            yield Listed(row.number, _checked(row, name), max([1, *tickets]), "".join(marks[:1]))


def _why_skipped(column: Column, row: Row, text: str, name: str) -> str:
    if column.header and text == column.text(column.header) and row.filled == column.header.filled:
        return "a heading"
    if not text:
        return "no name"
    return cells.why_not_a_guest(name)


def _titles(column: Column) -> list[Row]:
    """With no header to end them, titles are known by their words or by having no bullet."""
    texts = [column.text(row) for row in column.rows]
    marked = [cells.without_marker(text) != text for text in texts]
    if sum(marked) * 2 > len(texts) and marked.index(True) <= MOST_TITLES:
        return column.rows[: marked.index(True)]
    is_title = [cells.is_title(text) for text in texts]
    count = is_title.index(False) if False in is_title else 0
    set_apart = len(texts) > 2 and column.rows[1].number > column.rows[0].number + 1
    if not count and set_apart and len(texts[0].split()) > 1 + max(map(_words, texts[1:])):
        count = 1
    return column.rows[:count] if count <= MOST_TITLES else []


def _words(text: str) -> int:
    return len(text.split())


def _checked(row: Row, name: str) -> str:
    try:
        # A spreadsheet's apostrophe, which kept a name such as =Dee from being run.
        return clean_name(re.sub(r"^'(?=[-=+@])", "", name))
    except Refusal as refusal:
        raise Refusal(f"Row {row.number:,}: {refusal}") from None
