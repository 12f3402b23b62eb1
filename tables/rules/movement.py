"""Where each pair goes after a round. A scheme is whole, since mixing two overfills a table."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from tables.rules.places import HEAD_TABLE

Step = Callable[[int, int], int]


def _stay(table: int, last: int) -> int:
    return table


def _up(table: int, last: int) -> int:
    return max(table - 1, HEAD_TABLE)


def _down(table: int, last: int) -> int:
    return min(table + 1, last)


def _up_and_round(table: int, last: int) -> int:
    return last if table == HEAD_TABLE else table - 1


def _down_and_round(table: int, last: int) -> int:
    return table % last + 1


def _from_head_table(there: Step, elsewhere: Step) -> Step:
    return lambda table, last: (there if table == HEAD_TABLE else elsewhere)(table, last)


class Movement(StrEnum):
    DROP_TO_LAST = "drop-to-last"
    LADDER = "ladder"
    LOSERS_MOVE = "losers-move"
    WINNERS_MOVE = "winners-move"
    CIRCUIT = "circuit"
    NONE = "none"


class Scheme(NamedTuple):
    winners: Step
    losers: Step
    in_words: str


SCHEMES = {
    Movement.DROP_TO_LAST: Scheme(
        _up,
        _from_head_table(_up_and_round, _stay),
        "Winners move up a table, and stay once they reach the head table. "
        "Losers stay put, but the head table's losers drop to the last table.",
    ),
    Movement.LADDER: Scheme(
        _up,
        _down,
        "Winners move up a table and losers move down one. "
        "The head table's winners and the last table's losers stay.",
    ),
    Movement.LOSERS_MOVE: Scheme(
        _stay,
        _down_and_round,
        "Winners stay put. Losers move on to the next table, and from the last to the head table.",
    ),
    Movement.WINNERS_MOVE: Scheme(
        _up_and_round,
        _stay,
        "Losers stay put. Winners move up a table, and from the head table to the last.",
    ),
    Movement.CIRCUIT: Scheme(
        _from_head_table(_stay, _down_and_round),
        _from_head_table(_down, _stay),
        "Winners move on to the next table, and from the last to the head table, where they stay. "
        "Losers stay put, but the head table's losers go to the second table.",
    ),
    Movement.NONE: Scheme(_stay, _stay, "Everybody stays at the same table."),
}


def destination(movement: Movement, table: int, *, won: bool, table_count: int) -> int:
    scheme = SCHEMES[movement]
    return (scheme.winners if won else scheme.losers)(table, table_count)
