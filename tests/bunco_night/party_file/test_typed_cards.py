"""Typed cards, as a party file gives them and as the results read them."""

import io
import json
from random import Random

import pytest
from django.core.management import call_command

from bunco_night.party_file.importing import import_party
from bunco_night.party_file.reading import read_party_file
from scoring.rules.typed_cards import FIGURES
from tests.evening import Evening, load
from tests.paper_nights import paper_file
from tests.party_files import party_file
from tests.random_parties import random_party
from tests.stored import refused

pytestmark = pytest.mark.django_db
ONLY_IN_ROUNDS = ("first-bunco", "head-table")
# Neither compares cards.
BY_CHANCE_OR_CHOICE = ("draw", "custom")


def winners(content):
    return {a["category"]: a["winners"] for a in Evening(load(content)).results["awards"]}


def awards(*categories):
    return [{"category": category} for category in categories]


def warnings(content):
    return import_party(read_party_file(io.BytesIO(json.dumps(content).encode())))[1]


def test_cards_and_an_end_finish_a_party_that_has_no_rounds():
    results = Evening(load(paper_file({"Ann": (4, 2, 1), "Bea": (2, 4, 0)}))).results
    assert results["finished"]
    assert results["cards"]["Ann"] == {
        **dict.fromkeys(FIGURES, 0),
        **{"marks": "", "wins": 4, "losses": 2, "buncos": 1},
    }


def test_cards_without_an_end_leave_the_party_in_play():
    assert not load(paper_file({"Ann": (4, 2, 1), "Bea": None}, ended=False)).finished


def test_a_typed_figure_replaces_the_recorded_one_and_the_others_stand():
    entries = [{"table": 1, "seat": 1, "kind": kind} for kind in ("bunco", "mini")]
    content = party_file(4, ended=True)
    content["rounds"][0] |= {"entries": entries}
    content["rounds"][0]["tables"][0]["finished"] = True
    content["guests"][0]["card"] = {"wins": 5, "buncos": 0}
    card = Evening(load(content)).results["cards"]["Ann"]
    assert [card[key] for key in ("marks", "wins", "buncos", "minis", "points")] == [
        "W",
        5,
        0,
        1,
        26,
    ]


def test_a_guest_with_no_card_is_in_the_draw_and_in_no_ranking():
    cards = {"Ann": (5, 1, 0), "Bea": (3, 3, 0), "Cleo": None}
    content = paper_file(cards, awards=awards("most-wins", "fifty-fifty", "low-points", "draw"))
    content["guests"].append({"name": "Stayed home", "playing": False})
    content["guests"][0]["card"]["points"], content["guests"][1]["card"]["points"] = 90, 70
    assert winners(content) == {
        "most-wins": ["Ann"],
        "fifty-fifty": ["Bea"],
        "low-points": ["Bea"],
        "draw": ["Cleo"],
    }


def test_half_the_rounds_is_half_of_the_most_that_anyone_played():
    cards = {"Ann": (7, 5, 0), "Bea": (3, 3, 0), "Cleo": (2, 2, 0), "Dee": (0, 0, 1)}
    assert winners(paper_file(cards, awards=awards("fifty-fifty"))) == {"fifty-fifty": ["Bea"]}


def test_the_traveler_is_whoever_the_file_says_whatever_the_rounds_say():
    content = party_file(4, traveler="Dee")
    content["rounds"][0]["entries"] = [{"table": 1, "seat": 1, "kind": "bunco"}]
    assert Evening(load(content)).results["traveler"] == "Dee"
    untyped = paper_file({"Ann": (6, 0, 2), "Bea": None}, traveler="Bea", awards=awards("traveler"))
    assert winners(untyped) == {"traveler": ["Bea"]}
    assert winners(untyped | {"rules": {"scoring": "rolls"}}) == {"traveler": ["Bea"]}


@pytest.mark.parametrize("category", ONLY_IN_ROUNDS)
def test_an_award_that_no_card_shows_holds_up_nothing_and_the_host_can_name_it(category):
    content = paper_file({"Ann": (6, 0, 2), "Bea": (0, 6, 0)}, awards=awards(category, "draw"))
    results = Evening(load(content)).results["awards"]
    assert (results[0]["winners"], results[0]["tied"], len(results[1]["winners"])) == ([], [], 1)
    content["awards"][0]["chosen"] = ["Bea"]
    assert winners(content) == {category: ["Bea"], "draw": ["Ann"]}


@pytest.mark.parametrize(
    ("cards", "said"),
    [
        ([(3, 3), (3, 3), (3, 3), (3, 3)], None),
        ([(3, 3), (3, 3), (5, 4), (3, 3)], "6 rounds, but there are more for Cleo (9)"),
        ([(3, 3), (5, 1), (3, 3), (3, 3)], "14 wins and 10 losses, but every win"),
        ([(3, 3), (3, 3), (3, 3), (1, 5)], "Start by checking Dee."),
        ([(6, 0), (6, 0), (0, 6)], None),
        ([(6, 0), (6, 0), (5, 1)], "Start by checking Ann and Bea."),
        ([(6, 0), (6, 0), (6, 0), None], None),
    ],
)
def test_totals_that_cannot_be_right_are_pointed_out_and_accepted(cards, said):
    found = warnings(paper_file(dict(zip(["Ann", "Bea", "Cleo", "Dee"], cards, strict=False))))
    assert [said in warning for warning in found] == ([True] if said else [])


def test_the_results_command_points_out_those_totals_too():
    party, said = load(paper_file({"Ann": (9, 2), "Bea": None})), io.StringIO()
    call_command("results", party.pk, "--json", stdout=io.StringIO(), stderr=said)
    assert "more for Ann (11)" in said.getvalue()


def test_a_paper_night_survives_export_and_import():
    called = {"round": 4, "rung": True, "seconds_left": 30}
    content = paper_file({"Ann": (3,), "Bea": None}, ended=False, traveler="Bea", called=called)
    content["guests"][0]["card"] |= {"points": 0, "unchecked": True}
    exported = Evening(load(content)).exported
    assert exported["guests"][0]["card"] == {"wins": 3, "points": 0, "unchecked": True}
    assert (exported["traveler"], exported["called"]) == ("Bea", called)
    assert exported["rules"]["scoring"] == "cards"
    assert Evening(load(exported)).exported == exported


@pytest.mark.parametrize("card", [{"wins": -1}, {"wins": 1.5}, {"wins": "many"}, {"win": 1}, 3])
def test_a_bad_card_is_refused_with_its_place(card):
    content = paper_file({"Ann": None, "Bea": None})
    content["guests"][1]["card"] = card
    with refused("guests 2, card.* Look for 'Bea'"):
        load(content)


@pytest.mark.parametrize("key", [{"traveler": "Zed"}, {"called": {"round": 7}}])
def test_an_unknown_traveler_or_round_is_refused_with_its_place(key):
    with refused(f"{next(iter(key))}: "):
        load(paper_file({"Ann": None, "Bea": None}, **key))


@pytest.mark.parametrize("seed", range(25))
def test_a_nights_own_totals_typed_as_cards_give_the_same_awards_and_envelopes(seed):
    content = random_party(Random(seed))
    singles = content["rules"]["format"] == "singles"
    content["awards"] = [
        award
        for award in content["awards"]
        if award["category"] not in (*ONLY_IN_ROUNDS, *BY_CHANCE_OR_CHOICE)
    ]
    for table in content["rounds"][-1]["tables"]:
        totals = [21, *[3] * (len(table["seats"]) - 1 if singles else 1)]
        table |= {"finished": True, "declared": {"winner": 1, "totals": totals}}
    played = Evening(load(content | {"ended": True}))
    # Points that are not known cannot be typed, so no award can turn on them.
    if not all(card.points_known for card in played.night.cards.values()):
        content["awards"] = [a for a in content["awards"] if "points" not in a["category"]]
        played = Evening(load(content | {"ended": True}))
    night, results = played.night, played.results
    for guest, card in zip(content["guests"], night.cards.values(), strict=True):
        figures = [figure for figure in FIGURES if figure != "points" or card.points_known]
        guest["playing"] = bool(card.rounds_played)
        guest["card"] = {f: getattr(card, f) for f in figures} if card.rounds_played else None
    on_paper = {"rules": content["rules"] | {"scoring": "cards"}, "rounds": [], "ended": True}
    typed = Evening(load(content | on_paper | {"traveler": results["traveler"]})).results

    def decided(each):
        return [(a["winners"], a["tied"], a["each"]) for a in each["awards"]], each["pot"]

    assert decided(typed) == decided(results)


def test_rounds_outside_a_cards_own_add_to_it_and_it_survives_the_file():
    content = party_file(4, ended=True)
    seats = content["rounds"][0]["tables"][0]["seats"]
    content["rounds"] = [
        {"tables": [{"seats": seats, "finished": True, "declared": {"winner": side}}]}
        for side in (1, 1, 1)
    ]
    content["guests"][0]["card"] = {"wins": 2, "losses": 1, "covers": [4, 6]}
    content["guests"][1]["card"] = {"wins": 1, "losses": 0, "covers": [1, 1]}
    evening = Evening(load(content))
    cards = [evening.card(name) for name in ("Ann", "Bea", "Cleo")]
    assert [(card.wins, card.losses) for card in cards] == [(5, 1), (1, 2), (3, 0)]
    assert evening.exported["guests"][0]["card"] == content["guests"][0]["card"]


@pytest.mark.parametrize("covers", [[0, 2], [3, 2], [4, 7], [4], [1, 2, 3], "4-6", [1.5, 2]])
def test_rounds_that_a_card_cannot_cover_are_refused_with_its_place(covers):
    content = paper_file({"Ann": None, "Bea": (1,)})
    content["guests"][1]["card"]["covers"] = covers
    with refused("(?s)(?=.*covers)(?=.*Bea)"):
        load(content)
