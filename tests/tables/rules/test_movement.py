from collections import Counter

import pytest

from tables.rules.movement import Movement, destination

# With four tables: where the winners, then the losers, of tables 1 to 4 go.
MOVES = {
    Movement.DROP_TO_LAST: ([1, 1, 2, 3], [4, 2, 3, 4]),
    Movement.LOSERS_MOVE: ([1, 2, 3, 4], [2, 3, 4, 1]),
    Movement.LADDER: ([1, 1, 2, 3], [2, 3, 4, 4]),
    Movement.CIRCUIT: ([1, 3, 4, 1], [2, 2, 3, 4]),
    Movement.WINNERS_MOVE: ([4, 1, 2, 3], [1, 2, 3, 4]),
    Movement.NONE: ([1, 2, 3, 4], [1, 2, 3, 4]),
}


def moves(movement, table_count):
    tables = range(1, table_count + 1)
    return tuple(
        [destination(movement, table, won=won, table_count=table_count) for table in tables]
        for won in (True, False)
    )


@pytest.mark.parametrize("movement", Movement)
def test_each_movement_sends_pairs_where_its_rule_sheet_says(movement):
    assert moves(movement, 4) == MOVES[movement]


@pytest.mark.parametrize("movement", Movement)
def test_every_table_receives_two_pairs_however_many_tables_there_are(movement):
    for count in (1, 2, 3, 7, 250):
        winners, losers = moves(movement, count)
        assert Counter(winners + losers) == dict.fromkeys(range(1, count + 1), 2)
