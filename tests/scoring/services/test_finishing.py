"""Finishing tables, paper results and reopening."""

import pytest

from bunco_night.play.arrivals import add_late_guests
from scoring.services.corrections import hand_over_traveler
from scoring.services.results import BeforeTheBell, declare_result, finish_table, reopen_table
from scoring.services.seats import set_playing, swap_seats
from tables.rules.places import Place
from tables.rules.roles import Role
from tests.evening import Evening
from tests.stored import nothing_changes, refused

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("points", [0, 9])
def test_a_tied_table_must_roll_off_before_it_can_finish(points):
    evening = Evening.of(4)
    evening.send(*(evening.prepare_tap(name, "one") for name in ["Ann", "Bea"] * points))
    with refused(f"Tied at {points} to {points}. Roll off"):
        evening.finish(1)

    evening.tap("Dee", "one")
    evening.finish(1)
    assert (evening.card("Ann").marks, evening.card("Bea").marks) == ("L?", "W?")


def test_a_finish_that_arrives_twice_gives_one_result_and_one_new_round():
    evening = Evening.of(4)
    evening.tap("Ann", "bunco")
    evening.do(finish_table, 1, 1, totals_seen=(21, 0))
    with nothing_changes():
        evening.do(finish_table, 1, 1, totals_seen=(21, 0))
    assert len(evening.night.rounds) == 2


def test_a_phone_that_finishes_on_an_old_total_is_told_the_new_one():
    evening = Evening.of(4)
    evening.tap("Ann", "bunco")
    evening.tap("Bea", "mini")
    with refused("it is now 21 to 5"):
        evening.do(finish_table, 1, 1, totals_seen=(21, 0))


def test_finishing_before_the_bell_takes_a_confirmation_and_at_the_head_table_rings_it():
    evening = Evening.of(8)
    evening.tap("Ann", "one")
    with refused("Finishing rings it", BeforeTheBell):
        evening.finish(1, confirmed=False)

    evening.finish(1)
    assert evening.night.current.bell


def test_a_whole_round_can_be_scored_on_paper():
    evening = Evening.of(8, awards=[{"category": "high-points"}])
    evening.do(declare_result, 1, 1, winner=2, totals=(14, 21))
    evening.do(declare_result, 1, 2, winner=1)

    assert set(evening.seating()[0]) == {"Bea", "Dee", "Eve", "Gail"}
    assert (evening.card("Ann").points, evening.card("Eve").marks) == (14, "W?")
    assert "points are missing" in evening.results["awards"][0]["warning"]
    assert evening.history == [
        "Head table, round 1: Bea & Dee won, 21 to 14.",
        "Table 2, round 1: Eve & Gail won.",
    ]


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        ({"winner": 3}, "Pick the side that won"),
        ({"winner": 1, "totals": (21,)}, "Give 2 totals"),
        ({"winner": 1, "totals": (14, 21)}, "Those totals have Ann & Cleo losing"),
        ({"winner": 1, "seating": "1-2-3-0"}, "seats at that table have changed"),
    ],
)
def test_a_paper_result_that_cannot_be_right_is_refused(result, cause):
    evening = Evening.of(4)
    with refused(cause):
        evening.do(declare_result, 1, 1, **result)


def test_a_paper_result_does_not_overwrite_one_that_came_in_meanwhile():
    evening = Evening.of(8)
    evening.tap("Ann", "one")
    evening.finish(1)
    with refused("already has a result"):
        evening.do(declare_result, 1, 1, winner=2)


def test_a_table_reopened_and_finished_the_same_way_gets_the_same_seats():
    evening = Evening.of(12)
    evening.play_round()
    announced = evening.seating()
    evening.do(reopen_table, 1, 3, Role.SCOREKEEPER)
    assert evening.card("Ida").marks == "?"

    evening.finish(3)
    assert evening.seating() == announced
    assert evening.party.changes.get().role == "scorekeeper"
    assert evening.history == ["Reopened Third table, round 1."]


def give_the_last_table_to_them(evening):
    table = len(evening.night.round(1).tallies)
    evening.do(reopen_table, 1, table)
    evening.tap((table, 2), "mini")
    evening.finish(table)


def test_a_wrong_winner_reseats_only_the_tables_whose_arrivals_change():
    evening = Evening.of(12)
    evening.play_round()
    announced = evening.seating()
    at_head, at_middle = (evening.prepare_tap((table, 1), "one") for table in (1, 2))
    give_the_last_table_to_them(evening)

    assert evening.seating()[0] == announced[0]
    assert set(evening.seating()[1]) == {"Fay", "Hope", "Jo", "Lou"}
    names = [tally.seating_name for tally in evening.night.current.tallies]
    assert (at_head.seating == names[0], at_middle.seating == names[1]) == (True, False)
    assert evening.send(at_middle) == []
    assert evening.seating()[1][evening.night.current.tally(2).rolls[0].seat - 1] == announced[1][0]


def test_a_swap_made_before_the_reopening_stands_at_a_table_whose_arrivals_do_not_change():
    evening = Evening.of(12)
    evening.play_round()
    evening.do(swap_seats, 2, evening.id("Fay"), Place(1, 1))
    announced = evening.seating()
    give_the_last_table_to_them(evening)

    assert evening.seating()[0] == announced[0]
    assert len(evening.night.current.places) == 12


def test_a_latecomer_keeps_her_seat_at_a_table_whose_arrivals_do_not_change():
    evening = Evening.of(16)
    evening.play_round()
    evening.do(set_playing, evening.id("Ann"), playing=False)
    evening.do(add_late_guests, ["Zoe"])
    evening.do(set_playing, evening.id("Zoe"), playing=True)
    announced = evening.seating()
    give_the_last_table_to_them(evening)

    assert "Zoe" in announced[0]
    assert evening.seating()[:2] == announced[:2]


def test_reopening_moves_the_right_pair_up_even_if_the_host_changed_the_result_first():
    evening = Evening.of(12)
    evening.play_round()
    evening.do(declare_result, 1, 3, winner=2, correcting=True)
    give_the_last_table_to_them(evening)
    assert set(evening.seating()[1]) == {"Fay", "Hope", "Jo", "Lou"}


def test_a_bunco_at_a_reopened_table_takes_the_traveler_from_an_earlier_handover():
    evening = Evening.of(4)
    evening.play_round()
    evening.do(hand_over_traveler, evening.id("Dee"))
    evening.do(reopen_table, 1, 1)
    assert evening.results["traveler"] == "Dee"

    evening.tap("Ann", "bunco")
    assert evening.results["traveler"] == "Ann"


def test_a_table_cannot_be_reopened_once_the_next_round_has_an_entry():
    evening = Evening.of(8)
    evening.play_round()
    evening.tap((2, 1), "one")
    with refused("Round 2 has begun"):
        evening.do(reopen_table, 1, 1)
