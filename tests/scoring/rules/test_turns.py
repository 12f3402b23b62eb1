from dataclasses import replace

from scoring.rules.turns import Turn, whose_turn
from tables.rules.house_rules import HouseRules
from tables.rules.options import AfterBell
from tables.rules.seating import GHOST
from tests.nights import ANN, BEA, TWO_TABLES, round_of


def turn(entries, table=1, seating=TWO_TABLES, rung_after=None, **options):
    rules = HouseRules(**options)
    played = round_of(entries, rules=rules, seating=seating, number=2, rung_after=rung_after)
    return whose_turn(played.tally(table), played.bell)


def test_a_player_rolls_while_she_scores_and_then_passes_the_dice():
    assert turn("") == turn("1:one 1:mini") == Turn(1)
    assert turn("1:one 1:miss") == Turn(2)
    assert turn("1:miss 2:miss 3:miss 4:miss") == Turn(1)


def test_a_ghost_takes_its_turn_like_anyone():
    assert turn("1:miss 2:miss", seating=((ANN, BEA, GHOST, GHOST),)) == Turn(3)


def test_a_wipeout_ends_the_turn_and_a_mini_does_only_by_house_rule():
    assert turn("1:wipeout", wipeout=True) == Turn(2)
    assert turn("1:mini", mini_ends_turn=True) == Turn(2)


def test_the_first_roller_need_not_be_seat_one():
    assert whose_turn(replace(round_of().tally(1), first_roller=3), None) == Turn(3)


def test_after_the_bell_whoever_holds_the_dice_finishes_her_turn():
    assert turn("1:bunco") == turn("1:bunco 1:two") == Turn(1, turns_left=1)
    assert turn("1:bunco 1:two 1:miss") is None
    assert turn("2.1:one 2.1:miss 1:bunco", table=2) == Turn(2, turns_left=1)
    assert turn("2.1:one 2.1:miss 1:bunco 2.2:miss", table=2) is None


def test_a_turn_ending_roll_that_rings_the_bell_is_the_tables_last():
    assert turn("1:mini", goal=5, mini_ends_turn=True) is None


def test_under_stop_the_bell_ends_the_turn():
    assert turn("1:bunco", after_bell=AfterBell.STOP) is None


def test_a_tied_table_gives_everyone_one_more_turn():
    tied = "1:one 1:miss 2:one 2:miss"
    assert turn(tied, rung_after=3) == Turn(3, turns_left=4, roll_off=True)
    assert turn(f"{tied} 3:one 3:miss 4:miss 1:miss", rung_after=3) == Turn(2, 1, roll_off=True)
    assert turn(f"{tied} 3:one 3:miss 4:miss 1:miss 2:miss", rung_after=3) is None


def test_a_roll_off_that_settles_nothing_is_rolled_again():
    assert turn("1:miss 2:miss 3:miss 4:miss 1:miss", rung_after=0) == Turn(2, 4, roll_off=True)
