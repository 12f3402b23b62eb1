from collections import Counter
from random import Random

import pytest

from tables.rules.house_rules import HouseRules
from tables.rules.opening_seats import seating_as_booked, seating_as_sat
from tables.rules.refusal import Refusal
from tables.rules.seating import GHOST, guests_in, has_ghost_pair, places_in

RULES = HouseRules()


def tables_of(labels, seed, rules=RULES):
    """For each label, how many of its guests start at each table."""
    booked = dict(enumerate(labels, 1))
    seating = seating_as_booked(rules, booked, Random(seed))
    assert sorted(guests_in(seating)) == list(booked)
    assert len(seating) == -(-len(labels) // 4)
    assert not any(map(has_ghost_pair, seating))
    tables = {label: Counter() for label in labels}
    for guest, place in places_in(seating).items():
        tables[booked[guest]][place.table] += 1
    return tables


@pytest.mark.parametrize(
    "sizes",
    [
        (4, 4, 4),
        (2, 2, 3, 1),
        (8, 8),
        (6, 6),
        (2, 2, 4, 1),
        (9, 3, 2, 2),
        (3, 3, 3),
        (6, 2, 1),
        (5, 3, 1),
    ],
)
def test_friends_start_four_to_a_table_and_on_neighbouring_tables_beyond_that(sizes):
    labels = [f"Club {club}" for club, size in enumerate(sizes) for _ in range(size)]
    for seed in range(10):
        for tables in tables_of(labels, seed).values():
            assert len(tables) == max(tables) - min(tables) + 1 == -(-tables.total() // 4)


def test_friends_who_must_be_split_are_still_neighbours():
    for seed in range(10):
        assert set(tables_of([*"aaaaaa", *"bbbbbbb", *"ccc"], seed)["c"]) == {2, 3}


def test_a_number_is_that_table_if_the_room_has_it_and_otherwise_keeps_friends_together():
    for seed in range(10):
        tables = tables_of([*"333333", *"11", *"999", "Table 5", *[""] * 8], seed)
        assert (tables["1"], tables["Table 5"], len(tables["9"])) == ({1: 2}, {5: 1}, 1)
        assert tables["3"] == {3: 4, 4: 2}


def test_those_beyond_a_numbered_table_take_the_side_that_parts_nobody_else():
    for seed in range(10):
        tables = tables_of([*"2" * 8, *"4" * 8], seed)
        assert (tables["2"], tables["4"]) == ({1: 4, 2: 4}, {3: 4, 4: 4})
        assert tables_of([*"22222", *"11", *"cccc"], seed)["c"] == {3: 4}


@pytest.mark.parametrize(("size", "others"), [(8, 0), (8, 3), (6, 0), (6, 9), (10, 0), (10, 2)])
def test_five_booked_tables_of_more_than_four_each_sit_at_neighbouring_tables(size, others):
    booked = tables_of([*"12345" * size, *[""] * others], seed=0)
    booked.pop("", None)
    for tables in booked.values():
        assert len(tables) == max(tables) - min(tables) + 1 == -(-size // 4)


def test_a_booked_table_of_eight_is_kept_in_one_section_where_the_room_allows():
    tables = tables_of([*"12345" * 8, *[""] * 8], 0, HouseRules(section_tables=5))
    assert [sorted(tables[label]) for label in "12345"] == [
        [1, 2],
        [3, 4],
        [6, 7],
        [8, 9],
        [11, 12],
    ]


def test_any_bookings_seat_everybody_once_with_no_pair_of_ghosts():
    for seed in range(400):
        rng = Random(seed)
        labels = ["", "1", "2", "3", "7", "Choir", "Book club", "Work"][: rng.randint(2, 8)]
        tables_of(rng.choices(rng.sample(labels, 2) + labels, k=rng.randint(2, 30)), seed)


def test_names_tapped_table_by_table_are_the_seats():
    sat = [3, 1, GHOST, 2, 4, 5, 6]
    assert seating_as_sat(RULES, sat, [], Random(0)) == ((3, 1, GHOST, 2), (4, 5, 6, GHOST))


def test_guests_who_were_not_tapped_fill_the_gaps():
    seating = seating_as_sat(RULES, [4, 3, 2, 1, 5], [6, 7, 8], Random(0))
    assert (seating[0], seating[1][0], set(seating[1])) == ((4, 3, 2, 1), 5, {5, 6, 7, 8})


def test_a_guest_cannot_be_tapped_into_two_seats():
    with pytest.raises(Refusal, match="two seats"):
        seating_as_sat(RULES, [1, 2, 1], [], Random(0))
