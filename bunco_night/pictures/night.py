"""Two pictures of one night."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from bunco_night.pictures.canvas import BOTTOM, RIGHT, TOP, Axes, Scale, Tick, round_numbers
from bunco_night.pictures.race import Race, Runner, draw_race
from scoring.rules.cards import LOST, WON
from scoring.rules.night import Night
from tables.rules.names import counted, listed
from tables.rules.places import HEAD_TABLE
from tables.rules.seating import GuestId

PATH_LEFT = 50
LARGEST_STOP = 7.0


class Stop(NamedTuple):
    x: float
    y: float
    round: int
    table: str
    won: bool


class Path(NamedTuple):
    title: str
    summary: str
    axes: Axes
    stops: Sequence[Stop]
    radius: float


def race_for_wins(night: Night, guest: GuestId | None = None) -> Race | None:
    """Over the rounds that every table has finished. `guest` is named even if she trails."""
    count = sum(played.complete for played in night.rounds)
    wins = {
        each: [*accumulate((mark == WON for mark in card.marks[:count]), initial=0)]
        for each, card in night.cards.items()
        if card.rounds_played
    }
    if not count or not wins:
        return None
    most = max(totals[-1] for totals in wins.values())
    leaders = [night.name(each) for each, totals in wins.items() if totals[-1] == most]
    order = sorted(
        wins, key=lambda each: (each != guest, -wins[each][-1], -night.cards[each].buncos)
    )
    return draw_race(
        "The race for wins",
        f"Most wins after {counted(count, 'round')}: {listed(leaders, 4)}, with {most}."
        + (" Typed cards are left out." if night.typed else ""),
        [Runner(night.name(each), wins[each]) for each in order],
        measure="Wins",
        step_title="Round",
        steps=[str(number) for number in range(1, count + 1)],
        marked={number: str(number) for number in round_numbers(1, count, 10)},
    )


def path_through_tables(night: Night, guest: GuestId) -> Path | None:
    visits = [
        (played.number, played.places[guest].table, mark == WON)
        for played, mark in zip(night.rounds, night.card(guest).marks, strict=True)
        if mark in (WON, LOST)
    ]
    if not visits or all(played.tallies[0].shape.is_the_whole_room for played in night.rounds):
        return None
    rounds, tables = visits[-1][0], max(len(played.tallies) for played in night.rounds)
    across = Scale(1, rounds, PATH_LEFT + 10, RIGHT - 4)
    down = Scale(HEAD_TABLE, tables, TOP + 6, BOTTOM - 10)
    numbered = [n for n in round_numbers(2, tables, 6) if down.at(n) - down.at(HEAD_TABLE) > 14]
    axes = Axes(
        PATH_LEFT,
        "Table",
        [Tick(down.at(HEAD_TABLE), "Head"), *(Tick(down.at(n), str(n)) for n in numbered)],
        "Round",
        [Tick(across.at(n), str(n)) for n in round_numbers(1, rounds, 10)],
    )
    stops = [
        Stop(across.at(number), down.at(table), number, night.table_name(table, number), won)
        for number, table, won in visits
    ]
    name, at_the_head = night.name(guest), night.card(guest).head_table_rounds
    summary = (
        f"{name} played at {counted(len({table for _, table, _ in visits}), 'table')}, "
        f"with {at_the_head} of {counted(len(visits), 'round')} at the head table."
    )
    radius = round(min(LARGEST_STOP, 0.45 * (RIGHT - PATH_LEFT) / rounds), 1)
    return Path("The path through the tables", summary, axes, stops, radius)
