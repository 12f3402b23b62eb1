from math import ceil
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from tables.rules.house_rules import HouseRules
from tables.rules.options import Format
from tables.rules.places import Place
from tables.rules.roster import Move, changed_tables, mended, moves_between
from tables.rules.seating import GHOST, first_seating, guests_in, has_ghost_pair

RULES = HouseRules()


def test_a_late_guest_takes_a_ghosts_seat_and_nobody_else_moves():
    before = ((1, 2, 3, 4), (5, 6, 7, GHOST))
    assert moves_between(before, mended(RULES, before, range(1, 9))) == [Move(8, Place(2, 4))]


def test_a_late_guest_prefers_a_table_that_has_not_begun():
    before = ((1, 2, 3, GHOST), (4, 5, 6, GHOST))
    assert changed_tables(before, mended(RULES, before, range(1, 8), busy={1})) == {2}


def test_a_thirteenth_guest_opens_a_table_and_one_other_guest_joins_her():
    before = ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))
    after = mended(RULES, before, range(1, 14))
    assert after == ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, GHOST), (13, 12, GHOST, GHOST))


def test_when_a_ghosts_partner_leaves_a_neighbour_moves_over():
    before = ((1, 2, 3, 4), (5, 6, 7, GHOST))
    assert mended(RULES, before, [1, 2, 3, 4, 5, 7]) == ((1, 2, 3, 4), (5, 7, GHOST, GHOST))


def test_the_last_table_closes_when_the_rest_can_seat_everyone():
    before = ((1, 2, 3, GHOST), (4, 5, GHOST, GHOST))
    assert mended(RULES, before, [1, 2, 3, 5]) == ((1, 2, 3, 5),)


def test_a_singles_table_grows_and_shrinks():
    assert mended(HouseRules(format=Format.SINGLES), ((3, 1, 2),), [2, 3, 4]) == ((3, 2, 4),)


@given(st.integers(2, 40), st.sets(st.integers(1, 60), min_size=2), st.integers())
def test_any_coming_and_going_seats_exactly_those_playing(seated, playing, seed):
    before = first_seating(RULES, range(1, seated + 1), Random(seed))
    after = mended(RULES, before, sorted(playing))
    assert sorted(guests_in(after)) == sorted(playing)
    assert len(after) == ceil(len(playing) / 4)
    assert not any(map(has_ghost_pair, after))
    assert mended(RULES, after, sorted(playing)) == after
