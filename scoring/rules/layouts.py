"""The room's tables in words, with ghosts or without."""

from dataclasses import replace
from typing import NamedTuple

from tables.rules.house_rules import HouseRules
from tables.rules.names import counted
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.seating import MIN_PLAYERS, table_sizes

# With one ghost, every table still has a real contest.
_GHOSTS_WORTH_AVOIDING = 2


class Layout(NamedTuple):
    ghosts: bool
    words: str
    chosen: bool


def layouts_to_offer(rules: HouseRules, guest_count: int) -> tuple[Layout, ...]:
    """Both, where there would be several ghosts or the host has already done away with them."""
    ghost_count = -guest_count % SEATS_AT_A_TABLE
    fewest = _GHOSTS_WORTH_AVOIDING if rules.ghosts else 1
    if rules.singles or guest_count < MIN_PLAYERS or ghost_count < fewest:
        return ()
    fours = table_sizes(replace(rules, ghosts=True), guest_count)
    *full, last = table_sizes(replace(rules, ghosts=False), guest_count)
    with_ghosts = f"{counted(len(fours), 'table')}, with {counted(ghost_count, 'ghost')}"
    without = f"{len(full) + 1} tables, with {last} at the last" if full else f"1 table of {last}"
    return (
        Layout(True, with_ghosts, rules.ghosts),
        Layout(False, f"No ghosts: {without}", not rules.ghosts),
    )


def how_it_plays(rules: HouseRules, sizes: tuple[int, ...]) -> str:
    """What follows "The last table", for a room of these sizes."""
    shape = rules.shape(sizes[-1], only_table=len(sizes) == 1)
    if shape.paired:
        return "seats 4, in pairs"
    winners = "the top two win" if shape.winner_count > 1 else "the top total wins"
    return f"seats {shape.seat_count}, who play for themselves, and {winners}"
