from collections import Counter
from itertools import pairwise
from random import Random
from statistics import mean

from hypothesis import given
from hypothesis import strategies as st

from tables.rules.house_rules import HouseRules
from tables.rules.movement import Movement, destination
from tables.rules.options import Partners
from tables.rules.partners import count_partnerships, pairs_at, partnership, seat_pairs
from tables.rules.rotation import Withdrawn, keep_announced_seats, next_seating
from tables.rules.seating import GHOST, first_seating, guests_in, has_ghost_pair, places_in

THREE_TABLES = ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12))


def play(rules, guest_count, round_count, rng):
    """Each round's seating and winners."""
    rounds, seating = [], first_seating(rules, range(1, guest_count + 1), rng)
    for _ in range(round_count):
        winners = [rng.randint(1, 2) for _ in seating]
        rounds.append((seating, winners))
        so_far = count_partnerships(seated for seated, _ in rounds)
        seating = next_seating(rules, seating, winners, so_far, rng)
    return rounds


def partners(seats):
    return {frozenset(pair) for pair in pairs_at(seats)}


@given(st.integers(2, 60), st.sampled_from(Movement), st.sampled_from(Partners), st.integers())
def test_all_night_everyone_sits_once_where_the_movement_sends_her(guests, movement, rule, seed):
    rounds = play(HouseRules(movement=movement, partners=rule), guests, 8, Random(seed))
    for (seating, winners), (following, _) in pairwise(rounds):
        assert sorted(guests_in(following)) == list(range(1, guests + 1))
        assert not any(has_ghost_pair(seats) or seats[0] is GHOST for seats in following)
        arrived = places_in(following)
        for guest, (table, seat) in places_in(seating).items():
            won = seat % 2 == winners[table - 1] % 2
            sent = destination(movement, table, won=won, table_count=len(seating))
            assert arrived[guest].table == sent


def test_twelve_guests_over_eighteen_rounds_partner_nearly_everyone():
    def partners_each(seed):
        rounds = play(HouseRules(), 12, 18, Random(seed))
        return 2 * len(count_partnerships(seating for seating, _ in rounds)) / 12

    assert mean(map(partners_each, range(200))) >= 10.4


def ways_to_sit(rule, table, pairs, so_far=()):
    history = Counter(map(partnership, so_far))
    sat = (seat_pairs(rule, table, pairs, history, Random(seed)) for seed in range(20))
    return {frozenset(partners(seats)) for seats in sat}


def test_a_coin_decides_between_two_fresh_ways_to_split():
    assert len(ways_to_sit(Partners.CHANGE, 1, [(1, 2), (3, 4)])) == 2


def test_pairs_split_the_way_that_repeats_the_fewest_partnerships():
    (way,) = ways_to_sit(Partners.CHANGE, 1, [(1, 2), (3, 4)], so_far=[(1, 3)])
    assert way == partners((1, 2, 4, 3))


def test_all_ghosts_count_as_one_former_partner():
    (way,) = ways_to_sit(Partners.CHANGE, 1, [(1, 2), (3, GHOST)], so_far=[(1, GHOST)])
    assert way == partners((1, 2, 3, GHOST))


def test_two_ghosts_are_kept_apart_even_if_that_repeats_partners():
    (way,) = ways_to_sit(Partners.CHANGE, 1, [(1, GHOST), (2, GHOST)], [(1, GHOST), (2, GHOST)])
    assert way == partners((1, 2, GHOST, GHOST))


def test_only_the_head_tables_pairs_stay_together_under_head_table_keeps():
    together = frozenset(partners((1, 3, 2, 4)))
    assert ways_to_sit(Partners.HEAD_TABLE_KEEPS, 1, [(1, 2), (3, 4)]) == {together}
    assert together not in ways_to_sit(Partners.HEAD_TABLE_KEEPS, 2, [(1, 2), (3, 4)])
    assert ways_to_sit(Partners.FIXED, 2, [(1, 2), (3, 4)]) == {together}


def test_a_changed_winner_reseats_only_the_tables_whose_arrivals_change():
    rules = HouseRules()
    announced = next_seating(rules, THREE_TABLES, (1, 1, 1), Counter(), Random(0))
    for seed in range(10):
        fresh = next_seating(rules, THREE_TABLES, (1, 1, 2), Counter(), Random(seed))
        before = Withdrawn((1, 1, 1), announced)
        kept = keep_announced_seats(rules, THREE_TABLES, (1, 1, 2), fresh, before)
        assert kept == (announced[0], fresh[1], fresh[2])
