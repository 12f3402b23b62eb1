from collections import Counter
from fractions import Fraction

import pytest

from scoring.rules.rolls import EVERY_ROLL, ends_turn, kind_of, points_by_kind
from tables.rules.house_rules import FACES, HouseRules
from tables.rules.options import Kind

CLASSIC = HouseRules()
WILD = HouseRules(wipeout=True, traveler=(Kind.STRAIGHT,))


def counts(rules, target):
    return Counter(kind_of(rules, target, dice) for dice in EVERY_ROLL)


@pytest.mark.parametrize("target", FACES)
def test_the_216_rolls_fall_as_the_odds_say(target):
    assert counts(CLASSIC, target) == {"miss": 120, "one": 75, "two": 15, "mini": 5, "bunco": 1}


@pytest.mark.parametrize("target", FACES)
def test_wipeouts_and_straights_take_their_rolls_from_the_other_kinds(target):
    wipeouts, in_a_straight = int(target != 1), target <= 3
    assert counts(WILD, target) == Counter(
        miss=120 if in_a_straight else 114,
        one=69 if in_a_straight else 75,
        two=15,
        straight=6,
        mini=5 - wipeouts,
        wipeout=wipeouts,
        bunco=1,
    )


def test_a_turn_averages_151_points_in_120():
    points, rolls = points_by_kind(CLASSIC, 4), counts(CLASSIC, 4)
    scored = sum(points[kind] * count for kind, count in rolls.items())
    turns = sum(count for kind, count in rolls.items() if ends_turn(CLASSIC, 4, kind))
    assert Fraction(scored, turns) == Fraction(151, 120)


def test_a_house_sets_its_own_points():
    rules = HouseRules(bunco_points=25, mini_points=0, two_points=5)
    assert points_by_kind(rules, 1) == {"one": 1, "two": 5, "mini": 0, "bunco": 25, "miss": 0}


def test_three_ones_are_a_bunco_and_never_a_wipeout_when_ones_are_the_target():
    assert kind_of(WILD, 1, (1, 1, 1)) is Kind.BUNCO
    assert Kind.WIPEOUT not in points_by_kind(WILD, 1)


@pytest.mark.parametrize(("target", "points", "ends"), [(3, 1, False), (4, 0, True)])
def test_a_straight_scores_only_if_the_target_is_in_it(target, points, ends):
    assert points_by_kind(WILD, target)[Kind.STRAIGHT] == points
    assert ends_turn(WILD, target, Kind.STRAIGHT) is ends
