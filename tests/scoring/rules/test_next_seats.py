"""Random nights with guests who stay put, silent tables, sections, arrivals and departures."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from scoring.rules.directions import next_table_of
from scoring.rules.next_seats import next_seats
from scoring.rules.night import Night, Player
from scoring.rules.round_play import seated_round
from scoring.rules.tally import Finish
from tables.rules.house_rules import HouseRules
from tables.rules.movement import Movement, destination
from tables.rules.options import Partners
from tables.rules.partners import pairs_at
from tables.rules.rotation import Withdrawn
from tables.rules.seating import first_seating, guests_in, has_ghost_pair
from tables.rules.sections import section_name, section_of

EVERY_HOUSE = pytest.mark.parametrize(("movement", "partners"), [*product(Movement, Partners)])


def seated(night, seating):
    played = seated_round(night.rules, len(night.rounds) + 1, seating)
    return replace(night, past=night.past.covering(night.rounds), current=played)


def opening(count, rng, staying=(), **rules):
    guests = {n: Player(f"Guest {n}", stays=n in staying) for n in range(1, count + 1)}
    night = Night(HouseRules(games=9, **rules), guests)
    return seated(night, first_seating(night.rules, list(guests), rng))


def played_out(night, rng, silent=0.0):
    tallies = tuple(
        replace(tally, finish=None, skipped=True)
        if rng.random() < silent
        else replace(tally, finish=Finish(0, rng.choice(tally.shape.outcomes)), skipped=False)
        for tally in night.current.tallies
    )
    return replace(night, current=replace(night.current, tallies=tallies))


def with_comings_and_goings(night, rng):
    guests = dict(night.guests)
    for guest in rng.sample(night.playing, min(rng.choice([0, 0, 1, 3]), len(night.playing) - 2)):
        guests[guest] = guests[guest]._replace(playing=False)
    for _ in range(rng.choice([0, 0, 1, 2])):
        guests[len(guests) + 1] = Player("Late")
    return replace(night, guests=guests)


def next_round(night, rng):
    return seated(night, next_seats(night, night.current, rng))


def reopened_and_changed(night, rng):
    withdrawn = Withdrawn(night.current.winners, next_seats(night, night.current, rng))
    return played_out(replace(night, current=replace(night.current, withdrawn=withdrawn)), rng)


def usual_table(played, guest):
    table, seat = played.places[guest]
    won = seat % 2 == played.tally(table).winner % 2
    return destination(played.rules.movement, table, won=won, table_count=len(played.tallies))


@EVERY_HOUSE
def test_everybody_is_seated_once_with_no_ghost_pair_and_where_they_were_told(movement, partners):
    told = 0
    for seed in range(40):
        rng = Random(seed)
        count = rng.randint(2, 22)
        staying = rng.sample(range(1, count + 1), rng.choice([0, 1, 2, count // 2, count]))
        rules = {"movement": movement, "partners": partners, "section_tables": seed % 2 * 2}
        night = opening(count, rng, staying, **rules)
        for _ in range(6):
            before = played_out(with_comings_and_goings(night, rng), rng, silent=0.15)
            if rng.random() < 0.3:
                before = reopened_and_changed(before, rng)
            night = next_round(before, rng)
            assert sorted(guests_in(night.current.seating)) == night.playing, seed
            assert not any(map(has_ghost_pair, night.current.seating)), seed
            for guest, place in before.current.places.items():
                if to := next_table_of(before, before.current.tally(place.table), guest):
                    told += 1
                    assert night.current.places[guest].table == to, seed
    # A rule that always said to wait would pass everything above.
    assert told > 800


@EVERY_HOUSE
def test_a_guest_who_stays_keeps_their_seat_and_one_other_goes_instead(movement, partners):
    for seed in range(12):
        rng = Random(seed)
        night = opening(rng.randint(5, 20), rng, [1], movement=movement, partners=partners)
        home = night.current.places[1]
        for _ in range(8):
            before = played_out(night, rng)
            played, night = before.current, next_round(before, rng)
            places = night.current.places
            diverted = [g for g in places if g != 1 and places[g].table != usual_table(played, g)]
            assert places[1] == home
            if usual_table(played, 1) == home.table:
                assert diverted == []
            else:
                (other,) = diverted
                assert usual_table(played, other) == home.table
                assert places[other].table == usual_table(played, 1)


def test_with_guests_who_stay_everybody_still_gets_a_new_partner():
    for seed in range(40):
        rng = Random(seed)
        night = opening(12, rng, [1, 2, 3])
        homes = [night.current.places[guest].table for guest in (1, 2, 3)]
        for _ in range(6):
            night = next_round(played_out(night, rng), rng)
            before, after = (
                {frozenset(pair) for seats in played.seating for pair in pairs_at(seats)}
                for played in night.rounds[-2:]
            )
            assert not before & after
            assert [night.current.places[guest].table for guest in (1, 2, 3)] == homes


def test_going_in_somebodys_place_is_shared_out():
    rng, diverted = Random(1), Counter()
    night = opening(12, rng, [1], movement=Movement.LADDER)
    for _ in range(48):
        before = played_out(night, rng)
        night = next_round(before, rng)
        places = night.current.places
        diverted.update(
            g for g in range(2, 13) if places[g].table != usual_table(before.current, g)
        )
    assert max(diverted.values()) <= diverted.total() / 11 + 2


@EVERY_HOUSE
def test_nobody_leaves_their_section_unless_a_table_opens_or_closes(movement, partners):
    for seed in range(12):
        rng = Random(seed)
        size = rng.randint(2, 5)
        rules = {"movement": movement, "partners": partners, "section_tables": size}
        night = opening(rng.randint(13, 50), rng, [1, 2], **rules)
        for _ in range(6):
            before = night.current
            night = next_round(played_out(with_comings_and_goings(night, rng), rng, 0.1), rng)
            count, places = len(before.tallies), night.current.places
            for guest in places.keys() & before.places.keys():
                section = section_of(before.places[guest].table, count, size)
                assert places[guest].table in section or night.table_count != count


@pytest.mark.parametrize(
    ("count", "size", "letters"),
    [(6, 3, "AAABBB"), (7, 3, "AAABBBB"), (8, 3, "AAABBBCC"), (4, 3, ""), (1, 2, ""), (5, 0, "")],
)
def test_a_last_section_of_one_table_joins_the_one_before(count, size, letters):
    names = [section_name(table, count, size) for table in range(1, count + 1)]
    assert "".join(names).replace("Section ", "") == letters


def test_a_sections_first_table_acts_as_its_head():
    night = opening(24, Random(0), section_tables=3, partners=Partners.HEAD_TABLE_KEEPS)
    before = played_out(night, Random(0))
    fourth = before.current.tally(4)
    winners, losers = (pairs_at(fourth.seats)[s - 1] for s in (fourth.winner, 3 - fourth.winner))
    after = next_round(before, Random(0)).current
    assert winners in pairs_at(after.tally(4).seats)
    assert {after.places[guest].table for guest in losers} == {6}


def test_with_fixed_partners_and_no_moving_everybody_keeps_their_chair():
    for count in range(2, 14):
        rng = Random(count)
        night = opening(count, rng, movement=Movement.NONE, partners=Partners.FIXED)
        assert next_round(played_out(night, rng), rng).current.seating == night.current.seating
