"""Where a table's winners and losers go, whoever they are. Signs and the board share the words."""

from typing import NamedTuple

from scoring.rules.night import Night
from tables.rules.movement import SCHEMES
from tables.rules.onward import Onward, onward
from tables.rules.partners import keeps_partners
from tables.rules.seating import table_sizes
from tables.rules.sections import section_of

_STAND_IN = "A guest who keeps one table stays, and somebody bound for it goes in their place."


class Pointer(NamedTuple):
    """Such as "Winners", "go to" and "Table 4", or "Losers" and "stay"."""

    who: str
    verb: str
    # Empty for those who stay.
    to: str = ""


class Signpost(NamedTuple):
    pointers: tuple[Pointer, ...]
    # How an odd table picks the two who go.
    note: str = ""


def tables_in_use(night: Night) -> tuple[int, ...]:
    """The seats at each. On paper they follow the head count, whatever was seated before."""
    return night.sizes if night.way.has_pads else table_sizes(night.rules, len(night.playing))


def signpost(night: Night, table: int, sizes: tuple[int, ...]) -> Signpost:
    to = onward(night.rules, table, len(sizes), sizes[table - 1])

    def pointer(who: str, there: int, ending: str = "") -> Pointer:
        if there == table:
            return Pointer(who, f"stay{ending}")
        return Pointer(who, f"go{ending and 'es'} to", night.table_name(there))

    if to.winners == to.losers == table:
        return Signpost((pointer("Everybody", table, "s"),))
    if to.a_winner_goes_too:
        winners = pointer("One winner", to.winners, "s")
        pointers = winners, pointer("The other two", to.losers)
    elif to.some_losers_stay:
        pointers = pointer("Winners", to.winners), pointer("Two losers", to.losers)
    elif sizes[table - 1] == 3:
        pointers = pointer("Winners", to.winners), pointer("The loser", to.losers, "s")
    else:
        pointers = pointer("Winners", to.winners), pointer("Losers", to.losers)
    return Signpost(pointers, _which_two(night, to))


def _which_two(night: Night, to: Onward) -> str:
    of_equals = "the lower seat goes" if night.way.has_pads else "roll for it"
    if to.a_winner_goes_too:
        return f"The winner who has been here longer goes with the loser. If level, {of_equals}."
    if to.some_losers_stay:
        return f"The two losers who have been here longest go. If level, {of_equals}."
    return ""


def on_sitting_down(night: Night, table: int, sizes: tuple[int, ...]) -> str:
    shape = night.rules.shape(sizes[table - 1], only_table=len(sizes) == 1)
    if not shape.paired:
        winners = "The top two win" if shape.winner_count > 1 else "The top total wins"
        return f"Here {shape.seat_count} play, each for themselves. {winners}."
    within = section_of(table, len(sizes), night.rules.section_tables).index(table) + 1
    keeps = keeps_partners(night.rules.partners, within)
    return f"Here you {'keep your partner' if keeps else 'take a new partner each round'}."


def for_the_whole_room(night: Night, sizes: tuple[int, ...]) -> str:
    """The movement in a sentence or two, for a guest whose table is not on the screen."""
    if len(sizes) <= 1:
        return ""
    words = SCHEMES[night.rules.movement].in_words
    if len(section_of(1, len(sizes), night.rules.section_tables)) < len(sizes):
        words += " Each section has its own head table and last table."
    return words


def for_those_who_stay(night: Night) -> str:
    return _STAND_IN if night.staying else ""
