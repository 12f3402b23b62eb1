"""Rooms with no ghosts, and singles at several tables, for every head count from 2 to 40."""

import os
from dataclasses import replace
from random import Random

import pytest

from scoring.rules.directions import next_table_of
from scoring.rules.round_play import Ring, seated_round
from scoring.rules.tally import Finish, Roll
from scoring.rules.turns import whose_turn
from tables.rules.house_rules import HouseRules
from tables.rules.movement import Movement
from tables.rules.onward import onward
from tables.rules.opening_seats import seating_as_booked, seating_as_sat
from tables.rules.options import AfterBell, Format, Kind, Partners
from tables.rules.partners import count_partnerships
from tables.rules.seating import guests_in, has_ghost_pair, table_sizes
from tests.nights import night_from
from tests.scoring.rules.test_next_seats import (
    next_round,
    opening,
    played_out,
    reopened_and_changed,
    with_comings_and_goings,
)
from tests.seating_referee import next_tables, sizes_for, winners_at

ROUNDS = int(os.environ.get("BUNCO_TEST_ROUNDS", "3"))
NO_GHOSTS, SINGLES = HouseRules(ghosts=False), HouseRules(format=Format.SINGLES)
WAYS = {rule: {"ghosts": False, "partners": rule} for rule in Partners}
WAYS["singles"] = {"format": Format.SINGLES}
EVERY_MOVEMENT = pytest.mark.parametrize("movement", Movement)
EVERY_WAY = pytest.mark.parametrize("way", WAYS)


def who_won(played):
    return {g for g, (table, seat) in played.places.items() if played.tally(table).won(seat)}


def directions_given(night):
    played = night.current
    given = {g: next_table_of(night, played.tally(at.table), g) for g, at in played.places.items()}
    return {guest: table for guest, table in given.items() if table}


def tables_of(night):
    return {guest: place.table for guest, place in night.current.places.items()}


@pytest.mark.parametrize(
    ("guests", "sizes"), [(2, [2]), (6, [6]), (7, [4, 3]), (9, [4, 5]), (14, [4, 4, 6])]
)
def test_with_no_ghosts_every_table_has_four_but_the_last(guests, sizes):
    assert list(table_sizes(NO_GHOSTS, guests)) == sizes_for(guests, singles=False) == sizes


@EVERY_MOVEMENT
@EVERY_WAY
def test_a_steady_room_moves_as_the_referee_the_screens_and_the_signs_all_say(movement, way):
    for count in range(2, 41):
        rng, sections = Random(count), [0, 2, 3][count % 3]
        night = opening(count, rng, movement=movement, section_tables=sections, **WAYS[way])
        for _ in range(ROUNDS):
            before = played_out(night, rng)
            played, night = before.current, next_round(before, rng)
            seatings, winners = [each.seating for each in before.rounds], who_won(played)
            expected = next_tables(seatings, winners, movement, sections)
            assert tables_of(night) == directions_given(before) == expected, count
            for table, seats in enumerate(played.seating, 1):
                won = [expected[guest] for guest in seats if guest in winners]
                lost = [expected[guest] for guest in seats if guest not in winners]
                assert len(won) == winners_at(len(seats), len(played.tallies), way == "singles")
                sign = onward(night.rules, table, len(played.tallies), len(seats))
                going = [sign.losers] * (2 if sign.some_losers_stay else len(lost))
                assert sorted(lost) == sorted([*going, *[table] * (len(lost) - len(going))])
                also = [sign.losers] * sign.a_winner_goes_too
                assert sorted(won) == sorted([*also, *[sign.winners] * (len(won) - len(also))])


@EVERY_MOVEMENT
@EVERY_WAY
def test_whoever_comes_goes_or_stays_put_the_sizes_hold_and_directions_come_true(movement, way):
    told = seated = 0
    for count in range(2, 41):
        rng = Random(f"{count} {movement} {way}")
        staying = rng.sample(range(1, count + 1), rng.choice([0, 0, 1, 2, count // 2]))
        rules = {"movement": movement, "section_tables": count % 2 * 2, **WAYS[way]}
        night = opening(count, rng, staying, **rules)
        for _ in range(ROUNDS):
            before = played_out(with_comings_and_goings(night, rng), rng, silent=0.1)
            if rng.random() < 0.2:
                before = reopened_and_changed(before, rng)
            night = next_round(before, rng)
            seating, given = night.current.seating, directions_given(before)
            assert sorted(guest for seats in seating for guest in seats) == night.playing
            assert [*map(len, seating)] == sizes_for(len(night.playing), way == "singles")
            assert given.items() <= tables_of(night).items(), count
            told, seated = told + len(given), seated + len(night.playing)
            for guest in night.staying & before.current.places.keys():
                home = before.current.places[guest].table
                had_room = home <= len(seating) and len(staying) < 3
                assert tables_of(night)[guest] == home or not had_room
    # A rule that always said to wait would pass everything above.
    assert told > seated / 3


@EVERY_MOVEMENT
def test_ghosts_can_be_turned_on_and_off_between_any_two_rounds(movement):
    for count in range(2, 41):
        rng = Random(count)
        night = opening(count, rng, [1][: count % 2], movement=movement)
        for _ in range(ROUNDS + 1):
            rules = replace(night.rules, ghosts=rng.random() < 0.5)
            night = replace(night, rules=rules, current=replace(night.current, rules=rules))
            before = played_out(with_comings_and_goings(night, rng), rng)
            night = next_round(before, rng)
            seating = night.current.seating
            assert sorted(guests_in(seating)) == night.playing
            assert directions_given(before).items() <= tables_of(night).items()
            if rules.ghosts:
                assert all(len(seats) == 4 and not has_ghost_pair(seats) for seats in seating)
            else:
                assert [*map(len, seating)] == sizes_for(len(night.playing), singles=False)


@EVERY_MOVEMENT
def test_a_files_odd_table_in_the_middle_of_the_room_is_put_right_by_the_next_seating(movement):
    seating, rng = ((1, 2, 3, 4, 5), (6, 7, 8), (9, 10, 11, 12), (13, 14, 15)), Random(0)
    before = played_out(
        night_from([seated_round(replace(NO_GHOSTS, movement=movement), 1, seating)]), rng
    )
    after = next_round(before, rng).current.seating
    assert (sorted(guests_in(after)), [*map(len, after)]) == ([*range(1, 16)], [4, 4, 4, 3])
    assert directions_given(before) == {}


@EVERY_MOVEMENT
def test_everybody_gets_a_new_partner_even_as_the_last_table_grows_and_shrinks(movement):
    for count in range(7, 20):
        rng = Random(count)
        night = opening(count, rng, movement=movement, ghosts=False)
        for _ in range(ROUNDS * 2):
            night = next_round(played_out(with_comings_and_goings(night, rng), rng), rng)
            before, after = (count_partnerships([each.seating]) for each in night.rounds[-2:])
            assert not before & after


def test_booked_tables_hold_with_no_ghosts():
    for count in range(2, 41):
        rng = Random(count)
        booked = {g: rng.choice(["", "", "1", "2", "3", "Choir"]) for g in range(1, count + 1)}
        seating = seating_as_booked(NO_GHOSTS, booked, rng)
        assert sorted(guest for seats in seating for guest in seats) == list(booked)
        assert [*map(len, seating)] == sizes_for(count, singles=False)
    five_friends = {guest: "Choir" * (guest > 4) for guest in range(1, 10)}
    assert sorted(seating_as_booked(NO_GHOSTS, five_friends, rng)[1]) == [5, 6, 7, 8, 9]


@pytest.mark.parametrize("rules", [NO_GHOSTS, SINGLES])
def test_those_who_sat_down_fill_the_tables_in_turn(rules):
    sat = seating_as_sat(rules, [9, 8, 7, 6, 5, 4, 3, 2], [1], Random(0))
    assert sat == ((9, 8, 7, 6), (5, 4, 3, 2, 1))


@pytest.mark.parametrize(
    ("points", "winner"),
    [
        ((3, 0, 1, 0, 2), (1, 5)),
        ((2, 0, 2, 1, 1), (1, 3)),
        ((3, 1, 1, 0, 0), None),
        ((2, 2, 2, 0, 0), None),
    ],
)
def test_the_top_two_win_and_only_a_tie_for_second_is_rolled_off(points, winner):
    rules = replace(NO_GHOSTS, after_bell=AfterBell.STOP)
    five = seated_round(rules, 1, ((1, 2, 3, 4), (5, 6, 7, 8, 9))).tally(2)
    seats = [seat for seat, count in enumerate(points, 1) for _ in range(count)]
    rolls = [Roll(order, seat, Kind.ONE) for order, seat in enumerate(seats, 1)]
    five = replace(five, rolls=rolls, finish=Finish())
    assert (five.totals, five.winner) == (points, winner)
    assert (whose_turn(five, Ring(len(rolls))) is None) == bool(winner)
