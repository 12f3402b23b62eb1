import pytest

from scoring.rules.cards import ScoreCard
from scoring.rules.night import HandedOver
from tables.rules.house_rules import HouseRules
from tables.rules.options import GhostCredit, Kind
from tables.rules.seating import GHOST
from tests.nights import (
    ANN,
    BEA,
    CLEO,
    DEE,
    EVE,
    TWO_TABLES,
    declared,
    night_from,
    night_of,
    round_of,
)

WITH_A_GHOST = ((ANN, BEA, CLEO, GHOST),)


def test_a_card_has_a_mark_a_round_and_her_sides_points():
    night = night_of("1:bunco 3:two 2:mini", "2:one")
    assert night.card(ANN) == ScoreCard("WL", buncos=1, points=23, head_table_rounds=2)
    assert night.card(BEA) == ScoreCard("LW", minis=1, points=6, head_table_rounds=2)


def test_a_bunco_counts_at_once_but_points_wait_for_the_finish():
    assert night_from([round_of("1:bunco")]).card(ANN) == ScoreCard("?", buncos=1)


def test_a_late_guest_has_blanks_and_no_losses():
    rounds = [round_of("1:one", finished=[1]), round_of(seating=TWO_TABLES, number=2)]
    assert night_from(rounds).card(EVE) == ScoreCard("-?")


def test_a_declared_result_overrides_the_tally_and_keeps_its_buncos():
    night = night_from([declared(round_of("1:bunco"), winner=2, totals=(22, 30))])
    assert night.card(ANN) == ScoreCard("L", buncos=1, points=22, head_table_rounds=1)


def test_a_wipeout_zeroes_only_her_own_side():
    night = night_of("1:one", "1:bunco 2:two 3:wipeout 1:one", rules=HouseRules(wipeout=True))
    assert night.current.tally(1).totals == (1, 2)
    assert (night.card(CLEO).wipeouts, night.card(CLEO).minis) == (1, 0)


@pytest.mark.parametrize(
    ("credit", "buncos", "minis", "traveler"),
    [(GhostCredit.BUNCOS, 1, 0, BEA), (GhostCredit.ALL, 1, 1, BEA), (GhostCredit.NONE, 0, 0, ANN)],
)
def test_a_ghosts_points_always_count_and_its_rolls_go_by_house_rule(
    credit, buncos, minis, traveler
):
    rules = HouseRules(ghost_credit=credit)
    night = night_of("1:bunco 4:bunco 4:mini", rules=rules, seating=WITH_A_GHOST)
    assert night.card(BEA) == ScoreCard("W", buncos, minis, points=26, head_table_rounds=1)
    assert night.traveler == traveler


def test_the_traveler_follows_the_latest_roll_across_tables_and_rounds():
    assert night_of("1:one").traveler is None
    assert night_of("2.1:bunco 2:bunco", "1:mini 2.1:one", seating=TWO_TABLES).traveler == BEA
    assert night_of("2:bunco 2.1:bunco", seating=TWO_TABLES).traveler == EVE


def test_the_house_chooses_which_rolls_move_the_traveler():
    assert night_of("1:mini 2:bunco", rules=HouseRules(traveler=(Kind.MINI,))).traveler == ANN
    assert night_of("1:bunco", rules=HouseRules(traveler=())).traveler is None


def test_a_handover_holds_until_the_next_roll_that_moves_the_traveler():
    handed = HandedOver(round_number=1, after=1, guest=DEE)
    assert night_of("1:bunco", handed_over=handed).traveler == DEE
    assert night_of("1:bunco 2:bunco 1:one", handed_over=handed).traveler == BEA
    assert night_of("1:bunco", "3:bunco", handed_over=handed).traveler == CLEO


def test_a_night_finishes_with_its_last_round_or_when_it_is_ended():
    short = HouseRules(targets=(6, 6))
    assert not night_of("1:one", rules=short, ended=False).finished
    assert night_of("1:one", "1:one", rules=short, ended=False).finished
    assert night_of("1:one", rules=short, ended=True).finished
    assert not night_from([round_of("1:one")], ended=True).finished
