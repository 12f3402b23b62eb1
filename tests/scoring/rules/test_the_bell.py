import pytest

from scoring.rules.round_play import Countdown, Ring
from tables.rules.house_rules import HouseRules
from tables.rules.options import BellRule, Format
from tests.nights import TWO_TABLES, round_of


def bell(entries, rule=BellRule.HEAD_PAIR, **stored):
    rules = HouseRules(bell=rule, goal=10, wipeout=True)
    return round_of(entries, rules=rules, seating=TWO_TABLES, number=2, **stored).bell


def test_partners_reach_the_goal_together_at_the_head_table():
    assert bell("1:mini 2:mini 3:two 3:two") is None
    assert bell("1:mini 2:mini 3:mini 1:one") == Ring(3, by_roll=True)


def test_other_tables_play_on_past_the_goal_unless_any_table_can_ring():
    assert bell("2.1:bunco") is None
    assert bell("1:one 2.1:bunco", BellRule.ANY_TABLE) == Ring(2, by_roll=True)


def test_under_head_player_one_seat_must_reach_the_goal_alone():
    assert bell("1:mini 3:mini", BellRule.HEAD_PLAYER) is None
    assert bell("1:mini 3:mini 1:mini", BellRule.HEAD_PLAYER) == Ring(3, by_roll=True)


def test_a_partners_wipeout_sends_a_player_back_to_zero_too():
    assert bell("1:mini 3:wipeout 1:mini", BellRule.HEAD_PLAYER) is None
    assert bell("1:mini 2:wipeout 1:mini", BellRule.HEAD_PLAYER)


def test_the_bell_stays_rung_through_a_later_wipeout():
    assert bell("1:bunco 1:wipeout") == Ring(1, by_roll=True)


def test_finishing_the_head_table_rings_it_and_finishing_another_does_not():
    assert bell("1:one 2.1:one", finished=[1]) == Ring(2)
    assert bell("1:one 2.1:one", finished=[2]) is None


def test_under_the_timer_only_the_stored_bell_rings():
    assert bell("1:bunco", BellRule.TIMER, finished=[1]) is None
    assert bell("1:bunco", BellRule.TIMER, rung_after=1) == Ring(1)


@pytest.mark.parametrize(
    ("rule", "countdown", "waits"),
    [
        (BellRule.TIMER, None, True),
        (BellRule.TIMER, Countdown(30), False),
        (BellRule.HEAD_PAIR, None, False),
    ],
)
def test_only_a_timed_round_waits_for_start(rule, countdown, waits):
    assert round_of(rules=HouseRules(bell=rule), countdown=countdown).awaits_start is waits


def test_in_singles_each_player_races_alone():
    rules = HouseRules(format=Format.SINGLES, goal=10)
    played = round_of("1:mini 3:mini 4:two", rules=rules)
    assert (played.tally(1).totals, played.bell, played.tally(1).leader) == (
        (5, 0, 5, 2),
        None,
        None,
    )
