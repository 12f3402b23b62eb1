"""One table as the pad, the board and the console all show it."""

from typing import NamedTuple

from scoring.rules.night import Night
from scoring.rules.tally import Tally
from tables.rules.movement import destination

SIDE_LABELS = {1: "Us", 2: "Them"}


class SideShown(NamedTuple):
    number: int
    # "us", "them" or "solo": sides differ by shape as well as colour.
    style: str
    label: str
    names: str
    total: int | None
    won: bool
    goes: str
    to: int | None


class TableShown(NamedTuple):
    round: int
    number: int
    name: str
    seating: str
    finished: bool
    sides: tuple[SideShown, ...]


def side_style(night: Night, seat: int) -> str:
    return "solo" if night.rules.singles else SIDE_LABELS[night.rules.side_of(seat)].lower()


def summarize(night: Night, tally: Tally) -> TableShown:
    sides = tuple(
        SideShown(
            side,
            side_style(night, side),
            "" if night.rules.singles else SIDE_LABELS[side],
            night.side_names(tally, side),
            None if tally.lacks_totals else tally.totals[side - 1],
            side == tally.winner,
            _goes(night, tally, side),
            next_table(night, tally, side),
        )
        for side in tally.sides
    )
    name = night.table_name(tally.number, tally.round_number)
    finished = tally.finish is not None
    return TableShown(tally.round_number, tally.number, name, tally.seating_name, finished, sides)


def _goes(night: Night, tally: Tally, side: int) -> str:
    to = next_table(night, tally, side)
    if to is None:
        return ""
    return "Stay here" if to == tally.number else f"Go to {night.table_name(to)}"


def next_table(night: Night, tally: Tally, side: int) -> int | None:
    """Where a side is headed, between finishing and the next round being seated."""
    if not tally.finish or night.on_last_round or tally.round_number != len(night.rounds):
        return None
    won = side == tally.winner
    return destination(night.rules.movement, tally.number, won=won, table_count=night.table_count)
