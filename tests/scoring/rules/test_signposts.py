"""What a table's sign says, held against where its guests are then seated."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from scoring.rules.next_seats import next_seats
from scoring.rules.night import Night, Player
from scoring.rules.round_play import seated_round
from scoring.rules.signposts import on_sitting_down, signpost
from scoring.rules.tally import Finish
from tables.rules.house_rules import HouseRules
from tables.rules.movement import Movement
from tables.rules.options import Format, Partners
from tables.rules.seating import first_seating, places_in


def after_the_bell(rules, guest_count, rng, *, disturbed=False):
    guests = {guest: Player(f"Guest {guest}") for guest in range(1, guest_count + 1)}
    played = seated_round(rules, 1, first_seating(rules, list(guests), rng))
    tallies = [replace(t, finish=Finish(0, rng.choice(t.shape.outcomes))) for t in played.tallies]
    if disturbed:
        for guest in rng.sample(list(guests), rng.randint(0, 3)):
            guests[guest] = guests[guest]._replace(**rng.choice([{"stays": 1}, {"playing": 0}]))
        guests |= {100 + late: Player("Late") for late in range(rng.choice([0, 0, 1, 3]))}
    return Night(rules, guests, current=replace(played, tallies=tuple(tallies)))


def words(night, table):
    return [" ".join(pointer).strip() for pointer in signpost(night, table, night.sizes).pointers]


def check_sign(night, tally, places):
    here = night.table_name(tally.number)
    went = Counter(
        (tally.won(seat), night.table_name(places[guest].table))
        for seat, guest in enumerate(tally.seats, 1)
        if guest
    )
    to = {who: to or here for who, _, to in signpost(night, tally.number, night.sizes).pointers}
    if "The other two" in to:
        going = to["The other two"]
        assert went == {(True, to["One winner"]): 1, (True, going): 1, (False, going): 1}
    elif "Two losers" in to:
        left = len(tally.seats) - 4
        assert went == {(True, to["Winners"]): 2, (False, to["Two losers"]): 2, (False, here): left}
    else:
        tables = list(to.values())
        assert went.keys() == {(True, tables[0]), (False, tables[-1])}


@pytest.mark.parametrize("disturbed", [False, True], ids=["as seated", "staying, coming and going"])
@pytest.mark.parametrize("movement", Movement)
def test_a_sign_comes_true_wherever_the_board_repeats_it(movement, disturbed):
    rng, checked = Random(f"{movement}{disturbed}"), 0
    for guest_count in [*range(9, 41)] * 3:
        rules = HouseRules(
            movement=movement,
            partners=rng.choice(list(Partners)),
            section_tables=rng.choice([0, 0, 2, 3]),
            **rng.choice([{}, {"ghosts": False}, {"format": Format.SINGLES}]),
        )
        night = after_the_bell(rules, guest_count, rng, disturbed=disturbed)
        places = places_in(next_seats(night, night.current, rng))
        for tally in night.current.tallies:
            repeated = night.outlook.follows_the_movement(tally.number)
            assert repeated or disturbed
            if repeated:
                check_sign(night, tally, places)
                checked += 1
    assert checked > 100


@pytest.mark.parametrize(
    ("guest_count", "movement", "last_sign"),
    [
        (7, "losers-move", ["One winner stays", "The other two go to Head table"]),
        (7, "ladder", ["Winners go to Head table", "The loser stays"]),
        (9, "losers-move", ["Winners stay", "Two losers go to Head table"]),
        (10, "drop-to-last", ["Winners go to Head table", "Losers stay"]),
        (8, "none", ["Everybody stays"]),
    ],
)
def test_an_odd_tables_sign_says_how_many_go(guest_count, movement, last_sign):
    rules = HouseRules(movement=Movement(movement), ghosts=False)
    assert words(after_the_bell(rules, guest_count, Random(0)), 2) == last_sign


def test_a_sign_says_whether_partners_change_at_its_table():
    rules = HouseRules(partners=Partners.HEAD_TABLE_KEEPS, section_tables=2, ghosts=False)
    night = after_the_bell(rules, 17, Random(0))
    assert [on_sitting_down(night, table, night.sizes) for table in range(1, 5)] == [
        "Here you keep your partner.",
        "Here you take a new partner each round.",
        "Here you keep your partner.",
        "Here 5 play, each for themselves. The top two win.",
    ]
