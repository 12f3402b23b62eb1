"""One table as the pad, the board and the console all show it."""

from typing import NamedTuple

from scoring.rules.directions import guests_on, is_between_rounds, next_table_of, side_direction
from scoring.rules.night import Night
from scoring.rules.round_names import round_name
from scoring.rules.tally import Tally
from tables.rules.options import NOTABLE_KINDS
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.shapes import Shape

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
    skipped: bool = False
    section: str = ""
    round_name: str = ""
    winner_count: int = 1

    @property
    def winners(self) -> str:
        return " & ".join(side.names for side in self.sides if side.won)


def side_style(night: Night, seat: int, shape: Shape | None = None) -> str:
    return _label(shape or night.rules.shape(SEATS_AT_A_TABLE), seat).lower() or "solo"


def _label(shape: Shape, seat: int) -> str:
    return SIDE_LABELS[shape.side_of(seat)] if shape.paired else ""


def summarize(night: Night, tally: Tally) -> TableShown:
    sides = tuple(
        SideShown(
            side,
            side_style(night, side, tally.shape),
            _label(tally.shape, side),
            night.side_names(tally, side),
            None if tally.lacks_totals else tally.totals[side - 1],
            tally.won(side),
            side_direction(night, tally, side) if is_between_rounds(night, tally) else "",
            next_table(night, tally, side),
        )
        for side in tally.sides
    )
    name = night.table_name(tally.number, tally.round_number)
    finished = tally.finish is not None
    return TableShown(
        tally.round_number,
        tally.number,
        name,
        tally.seating_name,
        finished,
        sides,
        tally.skipped,
        night.section_name(tally.number),
        round_name(night, tally.round_number),
        tally.shape.winner_count,
    )


def summarize_for_onlookers(night: Night, tally: Tally) -> TableShown:
    """With no totals while pencils keep them: only a Bunco or the like would be counted."""
    table = summarize(night, tally)
    tapping_rolls = any(roll.kind not in NOTABLE_KINDS for roll in tally.rolls)
    if night.rules.every_roll or tapping_rolls or table.finished:
        return table
    return table._replace(sides=tuple(side._replace(total=None) for side in table.sides))


def next_table(night: Night, tally: Tally, side: int) -> int | None:
    """Where a whole side is sure to go, between finishing and the next round being seated."""
    if not is_between_rounds(night, tally):
        return None
    tables = {next_table_of(night, tally, guest) for guest in guests_on(tally, side)}
    return tables.pop() if len(tables) == 1 else None
