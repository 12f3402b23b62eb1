"""What a host has to put in the room, for tonight's rules and head count."""

from scoring.rules.night import Night
from scoring.rules.signposts import tables_in_use
from tables.rules.names import counted
from tables.rules.options import Scoring
from tables.rules.places import SEATS_AT_A_TABLE

_DICE_AT_A_TABLE = 3
_FOR_KEEPING_SCORE = {
    Scoring.ROLLS: "One phone at each table, to keep score",
    Scoring.WINNERS: "A pencil and a tally sheet at each table, and a phone or tablet for who won",
    Scoring.CARDS: "A tally sheet at each table, and a score card and a pencil for each guest",
}
_WITHOUT_PHONES = _FOR_KEEPING_SCORE | {
    Scoring.ROLLS: "This screen at the table, to keep score",
    Scoring.WINNERS: "A pencil and a tally sheet at each table, and this screen for who won",
}


def things_to_set_out(night: Night, *, phones: bool = True) -> list[str]:
    rules, sizes = night.rules, tables_in_use(night)
    if not sizes:
        return []
    things = [
        _tables(sizes, len(night.playing)),
        f"{counted(len(sizes) * _DICE_AT_A_TABLE, 'die', 'dice')}: three for each table",
        "A bell for the clock, unless the board's sound is on"
        if rules.timed
        else "A bell for the head table",
    ]
    if rules.traveler:
        things.append(rules.words.say("A soft toy to toss, as the traveler"))
    if len(sizes) > 1:
        things.append("A sign on each table, which says where to go next")
    if phones:
        return [*things, _FOR_KEEPING_SCORE[rules.scoring]]
    return [*things, _WITHOUT_PHONES[night.scoring_on_one_screen]]


def _tables(sizes: tuple[int, ...], guest_count: int) -> str:
    words = f"{counted(len(sizes), 'table')} and {counted(guest_count, 'chair')}"
    if len(sizes) == 1:
        return words
    if sizes[-1] != SEATS_AT_A_TABLE:
        return f"{words}: four at each, but {sizes[-1]} at the last"
    # A ghost moves with its partner, so any table may have four guests.
    return f"{counted(len(sizes), 'table')}, with four chairs at each"
