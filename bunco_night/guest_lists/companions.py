"""Rows that stand for more than one guest: couples, plus-ones and a captain's table."""

import re
from collections.abc import Sequence

from bunco_night.guest_lists.cells import SUFFIX, bare_name, could_be_a_name
from bunco_night.guest_lists.columns import Column
from bunco_night.guest_lists.headings import Named, Rank
from bunco_night.guest_lists.lines import Listed, checked_name
from bunco_night.guest_lists.roles import COMPANION, FURTHER, TICKETS
from bunco_night.guest_lists.sheets import Row

# Sometimes the whole party and sometimes only the others, so a 0 here leaves nobody out.
GUESTS = TICKETS._replace(
    headings="((number|no)?of|howmany|total)?(guests|people|players|attendees)"
)
SEVERAL_NAMES = re.compile("(namesof)?(guests|players|attendees)(names)?|(guest|player)names")
QUANTITY = re.compile(r"\+?(\d{1,4})([.,]00?| tickets?)?")
# A longer cell is a message, not a table's names.
MOST_CHARACTERS = 1_000
AND = re.compile(r" (?:&|and|plus|\+) |(?<!\d) ?\(?\+ ?(?=\d\)?( |$))| \(\+ ?(?=\w)", re.IGNORECASE)
BETWEEN_NAMES = re.compile(rf"[,;/] (?:and )?(?!{SUFFIX.pattern}$)|;| (?:&|and|\+) ", re.IGNORECASE)
TIMES = re.compile(r" \(?[x\u00d7] ?([2-9])\)?$")
COUNTS = {"one": 1, "two": 2, "three": 3, "yes": 1, "y": 1, "x": 1, "true": 1, "✓": 1, "✅": 1}
COUNT = re.compile(rf"\+?(\d\d?|{'|'.join(COUNTS)})(?![\w'.]|-\w)[ ,:()-]*(.*?)\)?", re.IGNORECASE)
NOBODY = re.compile(r"no|nope|none|nobody|no one|not .*|no[,.] .*|(just|only) me|na", re.IGNORECASE)
UNNAMED = re.compile(
    r"((info(rmation)?|name|details?) )?(requested|pending|needed|required|unknown|missing|tb[acd])"
    r"|(not|none|no name)( yet)? (given|provided|known|specified|assigned|entered|available)"
    r"|to be (announced|confirmed|determined|decided|named|advised)|un(named|assigned|claimed)"
    r"|(a |my |unnamed |unknown )?(guest|attendee|ticket|friend)s?( name| holder)?( ?#?\d\d?)?"
    r"|(my )?(husband|wife|spouse|partner)|plus (one|1)|\+1|no name|anonymous|n/a|none|[-?]+",
    re.IGNORECASE,
)


def companion_columns(column: Column, unread: Sequence[Named]) -> list[Named]:
    """A column headed Guests is one of them, unless it holds numbers."""
    several = column.headed(SEVERAL_NAMES)
    several = [n for n in several if not any(row.cell(n).isdecimal() for row in column.rows)]
    ranks = (Rank.FIRST_SEAT, Rank.COMPANION)
    found = [each for each in unread if each.rank in ranks or each.columns[0] in several]
    found += [Named(Rank.COMPANION, (n,)) for n in column.columns_for(COMPANION, [])]
    return sorted(found, key=lambda each: each.columns)


def ticket_columns(column: Column) -> list[int]:
    return list(dict.fromkeys([*column.columns_for(TICKETS), *column.columns_for(GUESTS)]))


def with_company(guest: Listed, column: Column, beside: Sequence[Named]) -> Listed:
    own, own_size = _in_name(guest.name)
    cells = [company_in(guest.source.text(numbers)) for _, numbers in beside]
    others = [name for people, _ in cells for name in people if name not in own]
    # A Yes under "Plus one?" and a name under "Plus one's name" are the same person.
    further = quantities(guest.source, column.columns_for(FURTHER))
    more = max([len(others), *further, *(count for _, count in cells)])
    bought = quantities(guest.source, ticket_columns(column))
    names = tuple(checked_name(guest.row, name) for name in [*own, *others] if name)
    return guest._replace(
        name=guest.name if len(own) > 1 else names[0],
        tickets=max([own_size + more, *bought]),
        together=names if len(names) > 1 else (),
    )


def quantities(row: Row, columns: Sequence[int]) -> list[int]:
    return [int(found[1]) for n in columns if (found := QUANTITY.fullmatch(row.cell(n)))]


def is_placeholder(cells: Sequence[str]) -> bool:
    """For a name's one or two cells. A ticket site fills both with the same words."""
    repeated = len(cells) == 2 and cells[0] == cells[1] and " " in cells[0]
    words = " ".join(cells)
    return repeated or bool(UNNAMED.fullmatch(words)) or all(map(UNNAMED.fullmatch, cells))


def company_in(cell: str) -> tuple[list[str], int]:
    """The names in a Plus one column, with "" for a TBD, and how many a number or Yes means."""
    if len(cell) > MOST_CHARACTERS or NOBODY.fullmatch(cell):
        return [], 0
    count = 0
    if counted := COUNT.fullmatch(cell):
        count, cell = COUNTS.get(counted[1].lower()) or int(counted[1]), counted[2]
        # As in "Yes, please".
        cell = "" if cell.islower() else cell
    names = []
    for part in filter(None, BETWEEN_NAMES.split(cell)):
        if could_be_a_name(part) and not is_placeholder([part]):
            names.append(bare_name(part))
        elif is_placeholder([part]) and part[0].isalpha() and part.lower() != "n/a":
            names.append("")
    return names, count


def _in_name(name: str) -> tuple[list[str], int]:
    """Who is named in "Ida & Tom Marsh", "Kit +1" or "Kit x2", and how many are coming."""
    if times := TIMES.search(name):
        return [name[: times.start()]], int(times[1])
    joined = AND.search(name)
    if not joined or not joined.start():
        return [name], 1
    first, rest = name[: joined.start()], name[joined.end() :]
    people, count = company_in(rest.removesuffix(")") if "(" in joined[0] else rest)
    others = list(filter(None, people))
    surname = others[-1].partition(" ")[2] if others else ""
    if " " not in first and surname and not surname.islower():
        first = f"{first} {surname}"
    return [first, *others], 1 + max(len(people), count)
