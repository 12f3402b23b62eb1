"""Which row is the header, and which of its headings mean names."""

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
CAPTAIN = "(?:table|team|group)?(?:captain|leader|host(?:ess)?)|organi[sz]er|bookedby"
COMPANION = (
    "(?:guest|spouse)?(?:or)?(?:plus(?:one|1)|partner|spouse|companion|friend)s?\\d?"
    "|(?:team|table)(?:mate|member)s?\\d?"
    f"|{GUEST}(?:two|three|four)"
    f"|(?:other|extra|additional|second|third|fourth|2nd|3rd|4th){GUEST}\\d?"
    "|bringing(?:guest|friend|anyone|someone)|whoareyoubringing"
)
WHOSE = (
    "(?:whatis|names?of|(?:are|will)you(?:be)?|numberof(?=plus|extra|add))?(?:your|bringinga?)?"
    f"(?P<whose>{COMPANION}|{CAPTAIN}|{GUEST}\\d{{0,2}}|{GUEST}one|(?:seat|ticket)\\d|{BUYER}"
    "|ticket(?=first|last|full)|)s?"
)
FIRST = re.compile(f"{WHOSE}(first(name)?s?|namefirst|givenname|forename|fname|vorname|prenom)")
LAST = re.compile(f"{WHOSE}(last(name)?s?|namelast|surname|familyname|lname|nachname|apellidos?)")
WHOLE = re.compile(
    f"{WHOSE}(full|display|first(name)?(and)?last|last(name)?first)?"
    f"(names?|nom|nombre|naam)(first(and)?last|lastfirst|\\d)?|who|nameonticket"
)
# A heading with no "name" in it, such as Guest. A list can also say that of a person.
ROLE = re.compile(f"{WHOSE}(?<=..)")
NUMBERED = re.compile(r"\w \W?\d")
USUAL = ("name", "guest", "guestname")
OTHER = re.compile(
    "e?mail(address)?|(tele)?phone(number)?|mobile|address|amount|date|notes|ticket(name|type)"
)


class Rank(IntEnum):
    """How surely a heading means the guests' names, the surest first."""

    FIRST_AND_LAST = 1
    USUAL = 2
    SIMILAR = 3
    FIRST_ONLY = 4
    CAPTAIN = 5
    FIRST_SEAT = 6
    BUYER = 7
    COMPANION = 8
    UNKNOWN = 9


RANK_BY_WHOSE = {
    Rank.COMPANION: re.compile(f"{COMPANION}|bringinga|[2-9]|1\\d"),
    Rank.BUYER: re.compile(f"^({BUYER})"),
    Rank.FIRST_SEAT: re.compile(f"1|{GUEST}one"),
    Rank.CAPTAIN: re.compile(CAPTAIN),
}


class Named(NamedTuple):
    rank: Rank
    columns: tuple[int, ...]


def heading_key(cell: str) -> str:
    """The same for "First Name *", "first_name" and "FirstName (required)"."""
    if len(cell) > LONGEST_HEADING:
        return ""
    text = re.sub(r"\+ ?1", "plusone", search_key(cell))
    return re.sub(
        r"\((required|optional|captain|y(es)?/no?)\)|\bif (any|applicable)|[\W_]", "", text
    )


def columns_headed(header: Row, pattern: re.Pattern[str]) -> list[int]:
    cells = header.cells[:MAX_COLUMNS]
    return [column for column, cell in enumerate(cells) if pattern.fullmatch(heading_key(cell))]


def name_columns(header: Row) -> list[Named]:
    keys = [heading_key(cell) for cell in header.cells[:MAX_COLUMNS]]
    firsts = {n: found["whose"] for n, key in enumerate(keys) if (found := FIRST.fullmatch(key))}
    lasts = {found["whose"]: n for n, key in enumerate(keys) if (found := LAST.fullmatch(key))}
    wholes = columns_headed(header, WHOLE) + columns_headed(header, ROLE)
    if lasts and not firsts:
        # Beside Surname, Name is the first name.
        firsts = {n: "" for n in wholes if keys[n] in ("name", "nombre")}
    if firsts and not lasts and "nom" in keys:
        lasts = {"": keys.index("nom")}
    named = [Named(Rank.USUAL if keys[n] in USUAL else Rank.SIMILAR, (n,)) for n in wholes]
    for first, whose in firsts.items():
        if whose in lasts:
            named.append(Named(Rank.FIRST_AND_LAST, (first, lasts.pop(whose))))
        else:
            named.append(Named(Rank.FIRST_ONLY, (first,)))
    return sorted(Named(_rank(keys[columns[0]], rank), columns) for rank, columns in named)


def _rank(key: str, otherwise: Rank) -> Rank:
    return next((rank for rank, whose in RANK_BY_WHOSE.items() if whose.search(key)), otherwise)


def find_header(rows: list[Row]) -> Row | None:
    """Titles and an export's details can come first, so the best of the top rows is taken."""
    ranked = []
    for position, row in enumerate(rows[:ROWS_SEARCHED]):
        if rank := _as_header(row, rows[:position], rows[position + 1 :][:ROWS_SEARCHED]):
            ranked.append((rank, -len(row.filled), position))
    return rows[min(ranked)[-1]] if ranked else None


def _as_header(row: Row, above: list[Row], below: list[Row]) -> Rank | None:
    untitled = [other for other in above if not is_title(other.filled[0])]
    set_apart = bool(above) and above[-1].number < row.number - 1
    is_alone = len(row.filled) == 1
    if is_alone and not _is_lone_heading(row.filled[0], untitled, below, set_apart=set_apart):
        return None
    stands_out = is_alone or set_apart or all(len(r.filled) < len(row.filled) for r in untitled)
    named = name_columns(row)
    for rank, (column, *_) in named:
        heading, under = row.cells[column], [r.cell(column) for r in below if r.cell(column)]
        if not _is_role(heading):
            return rank
        # As in "Sue, Host".
        is_remark = rank in (Rank.CAPTAIN, Rank.COMPANION) and not NUMBERED.search(heading)
        heads_people = is_alone or (under and sum(map(_is_role, under)) * 2 <= len(under))
        if stands_out and heads_people and (len(named) > 1 or not is_remark):
            return rank
    heads_others = columns_headed(row, OTHER) or columns_headed(row, LAST)
    return Rank.UNKNOWN if stands_out and heads_others else None


def _is_lone_heading(text: str, above: list[Row], below: list[Row], *, set_apart: bool) -> bool:
    """Guests can stand above a "Guest" or a "Name?", so only a title or two is allowed there."""
    is_prompt = text.endswith(("?", ":"))
    most_titles = sum([set_apart, not is_prompt and not _is_role(text)])
    if NUMBERED.search(text) or len(above) > most_titles:
        return False
    # One word is a first name, unless it stands alone above a list of full names.
    has_full_names = sum(map(_is_phrase, below)) * 2 > len(below)
    return all(map(_is_phrase, above)) or (len(above) == 1 and has_full_names and not is_prompt)


def _is_phrase(row: Row) -> bool:
    return " " in " ".join(row.filled)


def _is_role(cell: str) -> bool:
    return ROLE.fullmatch(heading_key(cell)) is not None
