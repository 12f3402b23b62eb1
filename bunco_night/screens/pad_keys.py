"""A table's keys and its tally, as every kind of pad shows them."""

import json
from collections.abc import Container
from typing import NamedTuple

from bunco_night.screens.table_summary import TableShown, side_style
from scoring.rules.night import Night
from scoring.rules.rolls import KIND_NAMES, points_by_kind
from scoring.rules.round_names import progress
from scoring.rules.tally import Tally
from tables.rules.options import BellRule, Kind
from tables.rules.places import HEAD_TABLE


class Key(NamedTuple):
    kind: Kind
    name: str
    points: int
    resets: bool
    rings: bool = False


class Row(NamedTuple):
    seat: int
    side: int
    style: str
    name: str
    rolled_by: str


class KeysShown(NamedTuple):
    table: int
    table_name: str
    round: int
    round_count: int
    target: int
    seating: str
    waiting: bool
    rows: tuple[Row, ...]
    keys: tuple[Key, ...]
    round_in_words: str = ""
    timed: bool = False
    # The points at which this table rings the bell, for a pad that has no signal to ask.
    goal: int | None = None
    goal_is_each_players: bool = False


class TallyShown(NamedTuple):
    table: TableShown
    # JSON, over which the pad replays its unsent taps.
    entries: str


def show_keys(night: Night, tally: Tally) -> KeysShown:
    rules = night.rules
    races = not rules.timed and (tally.number == HEAD_TABLE or rules.bell is BellRule.ANY_TABLE)
    return KeysShown(
        table=tally.number,
        table_name=night.table_name(tally.number),
        round=tally.round_number,
        round_count=rules.round_count,
        target=tally.target,
        seating=tally.seating_name,
        waiting=night.round(tally.round_number).awaits_start,
        rows=tuple(_row(night, tally, seat) for seat in range(1, len(tally.seats) + 1)),
        keys=tuple(
            Key(
                kind,
                rules.words.say(KIND_NAMES[kind]),
                points,
                resets=kind is Kind.WIPEOUT,
                rings=kind is Kind.BUNCO and rules.bell is BellRule.HEAD_PAIR_OR_BUNCO,
            )
            for kind, points in points_by_kind(rules, tally.target).items()
            if kind is not Kind.MISS
        ),
        round_in_words=progress(night, tally.round_number),
        timed=rules.timed,
        goal=rules.goal if races else None,
        goal_is_each_players=rules.bell is BellRule.HEAD_PLAYER,
    )


def _row(night: Night, tally: Tally, seat: int) -> Row:
    side, name = tally.shape.side_of(seat), night.name(tally.seats[seat - 1])
    return Row(seat, side, side_style(night, seat, tally.shape), name, stand_in(night, tally, seat))


def stand_in(night: Night, tally: Tally, seat: int) -> str:
    """Who rolls for this seat, if it is a ghost's."""
    return "" if tally.seats[seat - 1] else night.name(*tally.partners_of(seat))


def entries_as_json(tally: Tally, kinds: Container[Kind] = frozenset(Kind)) -> str:
    rolls = [(roll.key, roll.seat, roll.kind) for roll in tally.rolls if roll.kind in kinds]
    return json.dumps({"rolls": rolls, "undone": tally.undone}, separators=(",", ":"))
