from dataclasses import replace

import pytest

from scoring.rules import in_words
from tables.rules.house_rules import OPTIONS, HouseRules
from tables.rules.movement import Movement
from tables.rules.options import AfterBell, BellRule, Format, GhostCredit, Kind, Partners, Scoring

OTHER_CHOICES = {
    "scoring": [Scoring.WINNERS, Scoring.CARDS],
    "games": [3],
    "section_tables": [2, 5],
    "targets": [(6,)],
    "format": [Format.SINGLES],
    "goal": [23],
    "bunco_points": [25],
    "mini_points": [3],
    "two_points": [5],
    "mini_ends_turn": [True],
    "wipeout": [True],
    "bell": list(BellRule)[1:],
    "timer_seconds": [90],
    "after_bell": list(AfterBell)[1:],
    "movement": list(Movement)[1:],
    "partners": list(Partners)[1:],
    "ghosts": [False],
    "ghost_credit": list(GhostCredit)[1:],
    "traveler": [(), (Kind.MINI,), (Kind.BUNCO, Kind.STRAIGHT)],
    "one_prize_each": [True],
    "mini_word": ["Baby Bunco"],
    "traveler_word": ["fuzzy die"],
    "game_word": ["set"],
    "other_rules": ["Dice on the floor are rolled again."],
    "change_seconds": [10, 90],
}
APPLIES_UNDER = {
    "timer_seconds": {"bell": BellRule.TIMER},
    "change_seconds": {"bell": BellRule.TIMER, "scoring": Scoring.CARDS},
}


def sheet(rules):
    parts = (in_words.the_aim, in_words.scoring_table, in_words.the_rest, in_words.prize_rule)
    return str([part(rules) for part in (*parts, in_words.keeping_score)])


@pytest.mark.parametrize("option", OPTIONS)
def test_how_we_play_tells_every_choice_of_every_option_apart(option):
    usual = HouseRules(**APPLIES_UNDER.get(option, {}))
    houses = [usual, *(replace(usual, **{option: choice}) for choice in OTHER_CHOICES[option])]
    assert len(set(map(sheet, houses))) == len(houses)


def test_singles_says_nothing_of_moving_or_ghosts():
    assert list(in_words.the_rest(HouseRules(format=Format.SINGLES))) == [
        "The bell",
        "The traveler",
    ]


@pytest.mark.parametrize("rules", [{"ghosts": False}, {"format": Format.SINGLES}])
def test_how_we_play_says_that_the_odds_differ_at_the_odd_table_and_who_leaves_it(rules):
    usual = str(in_words.the_rest(HouseRules(**rules), table_count=2))
    assert "Winners move up" in usual
    assert "The odds of a win differ there" in usual
    assert "longest" not in usual
    losers_move = HouseRules(movement=Movement.LOSERS_MOVE, **rules)
    assert "two losers who have been there longest" in str(in_words.the_rest(losers_move, 2))
