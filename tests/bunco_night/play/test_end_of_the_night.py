"""The last round, draws, roll-offs, another game and ending early."""

import pytest

from awards.services import choose_winners, draw_again, reveal_awards
from bunco_night.play.flow import play_another_game
from scoring.services.corrections import add_entry
from scoring.services.results import declare_result, reopen_table
from scoring.services.rounds import end_early
from tables.rules.options import Kind
from tables.rules.places import Place
from tables.rules.roles import Role
from tests.evening import Evening
from tests.stored import refused

pytestmark = pytest.mark.django_db
ROLL_OFF = {"category": "most-wins", "ties": "roll-off"}


def finished(*awards):
    """One round, which Ann and Cleo win against Bea and Dee."""
    listed = [{"category": award} if isinstance(award, str) else award for award in awards]
    evening = Evening.of(4, rules={"targets": [1]}, awards=listed)
    evening.play_round()
    return evening


def winners(evening):
    return [award["winners"] for award in evening.results["awards"]]


def award_id(evening, position):
    return evening.party.awards.get(position=position).pk


def test_there_is_no_round_seven_of_six_and_the_awards_wait_for_the_host():
    evening = Evening.of(4)
    for _ in range(6):
        with refused("shown once the last round is finished"):
            evening.do(reveal_awards)
        evening.play_round()

    assert (len(evening.night.rounds), evening.party.finished) == (6, True)
    assert evening.party.awards_revealed is None


def test_a_draw_with_nobody_to_choose_from_says_so():
    draw = finished("most-wins", "most-losses", "draw").results["awards"][2]
    assert (draw["winners"], draw["reason"]) == ([], "Nobody without a prize is left to draw from.")


def test_each_draw_has_one_new_winner_until_the_hat_is_empty():
    _, first, second, third = winners(finished("most-wins", "draw", "draw", "draw"))
    assert (sorted(first + second), third) == (["Bea", "Dee"], [])


def test_a_draw_stays_the_same_through_corrections_that_leave_its_winner_eligible():
    evening = finished("draw")
    drawn = winners(evening)
    for number in range(5):
        evening.do(add_entry, 1, Place(1, 1), Kind.MINI, f"missed{number}")
        evening.do(reopen_table, 1, 1)
        evening.finish(1)
        assert winners(evening) == drawn


def test_a_draw_is_made_again_when_its_winner_wins_something_else():
    evening = finished("most-wins", "draw")
    (before,) = winners(evening)[1]
    evening.do(declare_result, 1, 1, winner=2, correcting=True)

    (after,) = winners(evening)[1]
    assert after in ("Ann", "Cleo")
    assert evening.history[-1] == (
        f"Drew Participation Trophy again: {after}, since {before} can no longer win it."
    )


def test_the_host_can_draw_again_and_a_double_tap_draws_once():
    evening = finished("most-wins", "draw")
    (before,) = winners(evening)[1]
    evening.do(draw_again, award_id(evening, 2), evening.id(before))
    assert {before, *winners(evening)[1]} == {"Bea", "Dee"}
    with refused("That draw has changed since"):
        evening.do(draw_again, award_id(evening, 2), evening.id(before))


def test_a_roll_off_holds_up_the_draw_and_the_ceremony_until_it_is_recorded():
    evening = finished(ROLL_OFF, "most-losses", "draw")
    assert winners(evening) == [[], ["Bea", "Dee"], []]
    with refused("First record who won Winner Winner"):
        evening.do(reveal_awards)
    with refused("from those still in the running"):
        evening.do(choose_winners, award_id(evening, 1), [evening.id("Bea")])

    evening.do(choose_winners, award_id(evening, 1), [evening.id("Cleo")])
    evening.do(reveal_awards)
    assert winners(evening) == [["Cleo"], ["Bea", "Dee"], ["Ann"]]
    assert evening.history == ["Winner Winner Chicken Dinner goes to Cleo."]


def test_a_roll_off_is_owed_again_once_its_winner_is_out_of_the_tie():
    evening = finished(ROLL_OFF)
    evening.do(choose_winners, award_id(evening, 1), [evening.id("Cleo")])
    evening.do(declare_result, 1, 1, winner=2, correcting=True)
    assert evening.results["awards"][0]["tied"] == ["Bea", "Dee"]


def test_a_custom_award_can_go_to_a_winner_but_a_draw_cannot_be_picked():
    evening = finished("most-wins", "custom", "draw")
    evening.do(choose_winners, award_id(evening, 2), [evening.id("Ann"), evening.id("Bea")])
    assert winners(evening)[1:] == [["Ann", "Bea"], ["Dee"]]
    with refused("not decided by the host"):
        evening.do(choose_winners, award_id(evening, 3), [evening.id("Dee")])


def test_another_game_reopens_the_party_once_and_discards_its_draws():
    evening = finished("draw")
    evening.do(reveal_awards)
    evening.do(play_another_game, 1)

    assert (evening.night.rules.games, evening.card("Ann").marks) == (2, "W?")
    assert (evening.party.finished, evening.party.awards_revealed) == (False, None)
    assert "chosen" not in evening.exported["awards"][0]
    with refused("already playing on"):
        evening.do(play_another_game, 1)


def test_only_the_host_can_reopen_a_table_once_the_awards_are_out():
    evening = finished("most-wins")
    evening.do(reveal_awards)
    with refused("The awards are out"):
        evening.do(reopen_table, 1, 1, Role.SCOREKEEPER)


def test_ending_early_discards_the_unfinished_round_and_playing_on_adds_no_game():
    evening = Evening.of(4)
    with refused("No round has been finished"):
        evening.do(end_early, 1)
    evening.play_round()
    evening.tap("Ann", "bunco")
    assert evening.do(end_early, 2) == "Ended the night after round 1."

    assert (evening.card("Ann").marks, evening.card("Ann").buncos) == ("W", 0)
    assert (evening.party.finished, evening.results["traveler"]) == (True, None)
    evening.do(play_another_game, 1)
    assert (evening.night.rules.games, evening.card("Ann").marks) == (1, "W?")
