"""Telling apart guests who share a name, by what else their rows say."""

from collections import Counter
from collections.abc import Iterable

from bunco_night.guest_lists.cells import bare_name
from bunco_night.guest_lists.guest_list import GuestList, namesake_key
from bunco_night.guest_lists.lines import Listed
from bunco_night.guest_lists.roles import CONTACT, ORDER
from tables.models import Guest
from tables.rules.limits import MAX_NAME_LENGTH


def known_names(guests: Iterable[Guest], found: GuestList) -> list[str]:
    """The party's names as this list has them, which may be as they were before a renaming."""
    keys = {namesake_key(listed.name) for listed in _everybody(found)}
    return [g.listed_as if namesake_key(g.listed_as) in keys else g.name for g in guests]


def telling_notes(guests: Iterable[Guest], found: GuestList) -> list[str]:
    return notes_for(found, known_names(guests, found))


def notes_for(found: GuestList, others: Iterable[str]) -> list[str]:
    """For each of the list's guests who has a namesake, something that only their row says."""
    names = Counter(map(namesake_key, [*others, *found.names]))
    namesakes = [each for each in _everybody(found) if names[namesake_key(each.name)] > 1]
    said = Counter((namesake_key(each.name), clue) for each in namesakes for clue in clues_to(each))
    notes = []
    for listed in found.guests:
        key = namesake_key(listed.name)
        clues = clues_to(listed) if names[key] > 1 else []
        telling = (clue for clue in clues if said[key, clue] == 1 and clue.isprintable())
        notes.append(next(telling, "")[:MAX_NAME_LENGTH])
    return notes


def clues_to(listed: Listed) -> list[str]:
    """The rest of a guest's row, with what is likeliest to be theirs alone first."""
    column, row = listed.column, listed.source
    if column is None:
        return []
    text = column.text(row)
    clues = [text.partition(bare_name(text) or text)[2].strip(" ,<>()-")] if text else []
    for number in [
        *column.columns_for(CONTACT),
        *column.columns_for(ORDER),
        *range(len(column.heading_keys)),
    ]:
        if number not in column.numbers and (cell := row.cell(number)):
            clues.append(cell if "@" in cell else f"{column.heading_of(number)} {cell}".strip())
    return list(dict.fromkeys(filter(None, clues)))


def _everybody(found: GuestList) -> list[Listed]:
    return [*found.guests, *(line.guest for line in found.skipped if line.guest)]
