import json
from random import Random

import pytest

from bunco_night.party_file.reading import read_rules
from bunco_night.play.rehearsal import rehearse
from tests.evening import Evening, load
from tests.random_parties import random_awards, random_pot, random_rules
from tests.referee import check_results, check_seats

pytestmark = pytest.mark.django_db


def rehearsed(rules, guest_count, rng):
    return Evening(rehearse(read_rules(json.dumps(rules)), guest_count, rng))


@pytest.mark.parametrize("size", [*range(2, 18), 23, 38, 60])
def test_a_night_under_any_rules_finishes_with_true_cards_and_its_money_conserved(size):
    rng = Random(size)
    rules, guest_count = random_rules(rng) | {"ghosts": size % 3 == 1}, size
    evening = rehearsed(rules, guest_count, rng)
    file, results = evening.exported, evening.results

    assert results["finished"]
    round_count = rules["games"] * len(rules["targets"])
    played = [card["wins"] + card["losses"] for card in results["cards"].values()]
    assert played == [round_count] * guest_count
    check_seats(file)
    check_results(file, results)

    file |= {"pot": random_pot(rng), "awards": random_awards(rng, list(results["cards"]))}
    file["guests"] = [guest | {"paid": True} for guest in file["guests"]]
    with_money = Evening(load(file))
    check_results(with_money.exported, with_money.results)


@pytest.mark.parametrize(
    "rules",
    [
        {"goal": 200, "wipeout": True, "bunco_points": 0, "mini_points": 0, "two_points": 0},
        {"bell": "timer", "timer_seconds": 3600},
    ],
)
def test_the_longest_rounds_stay_within_the_limit_on_entries(rules):
    assert rehearsed(rules | {"targets": [2]}, 4, Random(1)).results["finished"]
