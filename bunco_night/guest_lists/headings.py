"""What the headings of spreadsheets and ticket exports mean."""

import re
from enum import IntEnum
from typing import NamedTuple

from bunco_night.guest_lists.cells import is_title
from bunco_night.guest_lists.sheets import Row
from tables.rules.names import search_key

ROWS_SEARCHED = 30
MAX_COLUMNS = 200
LONGEST_HEADING = 60

GUEST = "(?:guest|attendee|player|participant|member|registrant|ticketholder|invitee|person)s?"
BUYER = "buyer|purchaser|customer|billing|contact|donor|order"
WHOSE = f"(?:whatis)?(?:your)?(?P<whose>{GUEST}\\d?|{BUYER}|)"
FIRST = re.compile(f"{WHOSE}(first(name)?s?|namefirst|givenname|forename|fname|vorname|prenom)")
LAST = re.compile(f"{WHOSE}(last(name)?s?|namelast|surname|familyname|lname|nachname|apellidos?)")
WHOLE = re.compile(
    f"{WHOSE}(full|display|first(name)?(and)?last|last(name)?first)?"
    f"(names?|nom|nombre|naam)(first(and)?last|lastfirst|of{GUEST})?|{GUEST}\\d?|who|{BUYER}"
)
ROLE = re.compile(f"{GUEST}\\d?|{BUYER}")
USUAL = ("name", "guest", "guestname")
QUANTITY = re.compile("(ticket)?(quantity|qty)|((number|no)?of)?(tickets|seats|guests)|partysize")
STATUS = re.compile("(order|ticket|attendee|payment|rsvp)?status|rsvp|attending|coming|response")
OTHER = re.compile(
    "e?mail(address)?|(tele)?phone(number)?|mobile|address|amount|date|notes|ticket(name|type)"
)


class Rank(IntEnum):
    """How surely a heading means the guests' names, the surest first."""

    FIRST_AND_LAST = 1
    USUAL = 2
    SIMILAR = 3
    FIRST_ONLY = 4
    BUYER = 5
    UNKNOWN = 6


class Named(NamedTuple):
    rank: Rank
    columns: tuple[int, ...]


def heading_key(cell: str) -> str:
    """The same for "First Name *", "first_name" and "FirstName (required)"."""
    if len(cell) > LONGEST_HEADING:
        return ""
    return re.sub(r"\((required|optional)\)|[\W_]", "", search_key(cell))


def columns_headed(header: Row, pattern: re.Pattern[str]) -> list[int]:
    cells = header.cells[:MAX_COLUMNS]
    return [column for column, cell in enumerate(cells) if pattern.fullmatch(heading_key(cell))]


def name_columns(header: Row) -> list[Named]:
    keys = [heading_key(cell) for cell in header.cells[:MAX_COLUMNS]]
    firsts = {n: found["whose"] for n, key in enumerate(keys) if (found := FIRST.fullmatch(key))}
    lasts = {n: found["whose"] for n, key in enumerate(keys) if (found := LAST.fullmatch(key))}
    wholes = columns_headed(header, WHOLE)
    if lasts and not firsts:
        # Beside Surname, Name is the first name.
        firsts = {n: "" for n in wholes if keys[n] in ("name", "nombre")}
    if firsts and not lasts:
        lasts = {n: "" for n in wholes if keys[n] == "nom"}
    named = []
    for first, whose in firsts.items():
        last = next((n for n in lasts if lasts[n] == whose), None)
        if last is None:
            named.append(Named(Rank.FIRST_ONLY, (first,)))
        else:
            del lasts[last]
            named.append(Named(Rank.FIRST_AND_LAST, (first, last)))
    named += [Named(Rank.USUAL if keys[n] in USUAL else Rank.SIMILAR, (n,)) for n in wholes]
    return [
        each._replace(rank=Rank.BUYER) if re.match(BUYER, keys[each.columns[0]]) else each
        for each in named
    ]


def find_header(rows: list[Row]) -> Row | None:
    """Titles and an export's details can come first, so the best of the top rows is taken."""
    ranked = []
    for position, row in enumerate(rows[:ROWS_SEARCHED]):
        ranks = [each.rank for each in name_columns(row) if _heads(rows, position, each.columns[0])]
        if not ranks and _heads_other_columns(rows, position):
            ranks = [Rank.UNKNOWN]
        if ranks:
            ranked.append((min(ranks), -len(row.filled), position))
    return rows[min(ranked)[-1]] if ranked else None


def _heads(rows: list[Row], position: int, column: int) -> bool:
    """Guest and Member are also things that a list says about people, or calls a plus-one."""
    row = rows[position]
    if not ROLE.fullmatch(heading_key(row.cells[column])):
        return True
    if len(row.filled) == 1:
        return position <= 2 and not re.search(r"\d", row.cells[column])
    below = rows[position + 1 : position + ROWS_SEARCHED]
    roles = sum(bool(ROLE.fullmatch(heading_key(other.cell(column)))) for other in below)
    return roles * 2 <= len(below) and _is_widest_yet(rows, position)


def _heads_other_columns(rows: list[Row], position: int) -> bool:
    row = rows[position]
    if not columns_headed(row, OTHER) and not columns_headed(row, LAST):
        return False
    if len(row.filled) == 1:
        return all(is_title(above.filled[0]) for above in rows[:position])
    return _is_widest_yet(rows, position)


def _is_widest_yet(rows: list[Row], position: int) -> bool:
    width, row = len(rows[position].filled), rows[position]
    set_apart = position > 0 and rows[position - 1].number < row.number - 1
    return set_apart or all(
        len(above.filled) < width or is_title(above.filled[0]) for above in rows[:position]
    )
