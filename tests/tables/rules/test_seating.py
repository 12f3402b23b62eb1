from collections import Counter
from random import Random

import pytest

from tables.rules.house_rules import HouseRules
from tables.rules.options import Format
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.rules.seating import GHOST, first_seating, swapped

PAIRS, SINGLES = HouseRules(), HouseRules(format=Format.SINGLES)


@pytest.mark.parametrize(
    ("guests", "ghosts_by_table"),
    [(2, [2]), (3, [1]), (4, [0]), (5, [1, 2]), (6, [1, 1]), (9, [1, 1, 1]), (13, [0, 1, 1, 1])],
)
def test_the_first_round_spreads_ghosts_over_as_many_tables_as_it_can(guests, ghosts_by_table):
    seating = first_seating(PAIRS, range(1, guests + 1), Random(0))
    assert [seats.count(GHOST) for seats in seating] == ghosts_by_table


def test_every_guest_is_as_likely_to_start_in_the_head_tables_first_seat():
    rng = Random(0)
    firsts = Counter(first_seating(PAIRS, range(1, 12), rng)[0][0] for _ in range(2_200))
    assert len(firsts) == 11
    assert all(150 < count < 250 for count in firsts.values())


def test_singles_is_one_table_with_no_ghosts():
    (seats,) = first_seating(SINGLES, range(1, 8), Random(0))
    assert sorted(seats) == [1, 2, 3, 4, 5, 6, 7]


@pytest.mark.parametrize(
    ("rules", "guests", "cause"), [(PAIRS, 1, "at least 2"), (SINGLES, 1, "at least 2")]
)
def test_a_head_count_that_cannot_play_is_refused(rules, guests, cause):
    with pytest.raises(Refusal, match=cause):
        first_seating(rules, range(1, guests + 1), Random(0))


def test_moving_into_a_taken_seat_swaps_the_two():
    seating = ((1, 2, 3, 4), (5, 6, 7, GHOST))
    assert swapped(PAIRS, seating, Place(1, 1), Place(2, 4)) == ((GHOST, 2, 3, 4), (5, 6, 7, 1))


def test_a_swap_cannot_leave_two_ghosts_as_partners():
    with pytest.raises(Refusal, match="Two ghosts"):
        swapped(PAIRS, ((1, 2, GHOST, GHOST),), Place(1, 2), Place(1, 3))
