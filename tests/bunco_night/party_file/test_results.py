"""Nights from a file, against results worked out from the rules."""

from random import Random

import pytest

from tests.evening import Evening, load
from tests.party_files import party_file
from tests.random_parties import random_party
from tests.referee import check_results

pytestmark = pytest.mark.django_db
FOUR = ["Ann", "Bea", "Cleo", "Dee"]


def played(entries, seats=FOUR, **table):
    """A finished round at one table. `entries` reads "1:bunco 2:one"."""
    rolls = [entry.split(":") for entry in entries.split()]
    return {
        "tables": [{"seats": seats, "finished": True, **table}],
        "entries": [{"table": 1, "seat": int(seat), "kind": kind} for seat, kind in rolls],
    }


def results(*rounds, guests=4, **content):
    return Evening.of(guests, rounds=rounds, **{"ended": True, **content}).results


def winners(found):
    return [award["winners"] for award in found["awards"]]


def awards(*categories):
    return [{"category": category} for category in categories]


@pytest.mark.parametrize("seed", range(50))
def test_any_night_gives_the_referees_results_and_survives_a_round_trip(seed):
    evening = Evening(load(random_party(Random(seed))))
    check_results(evening.exported, evening.results)
    assert Evening(load(evening.exported)).exported == evening.exported


def test_a_category_listed_again_gives_second_place_and_then_nobody():
    found = results(played("1:bunco 1:bunco 2:bunco"), awards=awards(*["most-buncos"] * 3))
    assert winners(found) == [["Ann"], ["Bea"], []]


def test_with_one_prize_each_the_first_bunco_passes_on_but_the_traveler_does_not():
    found = results(
        played("1:bunco 2:bunco 1:bunco"),
        rules={"one_prize_each": True},
        awards=awards("draw", "most-buncos", "first-bunco", "traveler", "most-wins"),
    )
    assert winners(found) == [["Dee"], ["Ann"], ["Bea"], ["Ann"], ["Cleo"]]


def test_a_pending_roll_off_has_no_winner_and_holds_up_the_draw():
    found = results(
        played("1:one"),
        awards=[{"category": "most-wins", "ties": "roll-off", "chosen": ["Bea"]}, *awards("draw")],
    )
    assert winners(found) == [[], []]
    assert found["awards"][0]["tied"] == ["Ann", "Cleo"]


def test_a_stored_draw_is_kept_unless_its_winner_won_something_else():
    draws = [{"category": "draw", "chosen": [name]} for name in ("Ann", "Dee")]
    found = results(played("1:one"), awards=[*draws, *awards("most-wins")])
    assert winners(found) == [["Bea"], ["Dee"], ["Ann", "Cleo"]]


def test_a_latecomer_needs_half_the_rounds_for_fewest_points():
    late = ["Ann", "Bea", "Cleo", "Eve"]
    found = results(
        played("1:mini 2:two"),
        played("1:mini 2:one"),
        played("1:mini", late),
        guests=5,
        awards=awards("low-points"),
    )
    assert (found["cards"]["Eve"]["marks"], found["cards"]["Dee"]["marks"]) == ("--L", "LL-")
    assert winners(found) == [["Bea", "Dee"]]


def test_a_declared_winner_and_totals_override_the_tally_but_its_buncos_stay():
    cards = results(played("1:bunco", declared={"winner": 4, "totals": [21, 30]}))["cards"]
    assert [(card["marks"], card["points"], card["buncos"]) for card in cards.values()] == [
        ("L", 21, 1),
        ("W", 30, 0),
        ("L", 21, 0),
        ("W", 30, 0),
    ]


def test_shares_round_down_and_an_unwon_prize_is_left_over():
    content = party_file(
        rounds=[played("1:one")],
        ended=True,
        pot={"buy_in": "10.00", "held_back": "3.00", "round_to": "0.50"},
        awards=[
            {"category": "most-wins", "prize": {"percent": 33.5}},
            {"category": "most-minis", "prize": {"amount": "4.20"}},
            {"category": "most-losses", "prize": {"rest": True}},
        ],
    )
    content["guests"] = [{"name": name, "paid": True} for name in FOUR]
    found = Evening(load(content)).results

    # 33.5% of 37 rounds down to 12, which leaves 20.80 as the rest.
    assert [award["each"] for award in found["awards"]] == ["6.00", None, "10.00"]
    assert found["pot"] == {"total": "37.00", "left": "5.00"}


def test_an_unfinished_party_whose_last_round_is_complete_has_its_next_round_seated():
    found = results(played("1:one"), ended=False)
    assert [card["marks"] for card in found["cards"].values()] == ["W?", "L?", "W?", "L?"]
    assert not found["finished"]


def test_a_party_imported_to_its_end_counts_as_shown():
    assert Evening.of(4, rounds=[played("1:one")], ended=True).party.awards_revealed
