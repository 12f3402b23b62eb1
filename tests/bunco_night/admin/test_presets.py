"""Presets, and the awards that come with each way of keeping score."""

import io
import json

import pytest

from awards.queries import load_plans, load_purse
from bunco_night.party_file.reading import read_party_file
from bunco_night.play.presets import PRESETS
from tables.rules.house_rules import HouseRules
from tests.bunco_night.admin.party_page import PartyPage
from tests.evening import Evening
from tests.factories import PartyFactory
from tests.party_files import party_file

pytestmark = pytest.mark.usefixtures("host")


def categories(party):
    return [plan.category for plan in load_plans(party)]


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_keeps_the_names_the_money_and_the_hosts_own_awards(client, key):
    page = PartyPage(client).fill(name="April", guest_names="Ann\nBea", buy_in="5", goal="23")
    page.fill(scoring="winners", mini_word="Funco").award(0, prize_kind="amount", worth="20")
    party = page.award(7, category="custom", title="Hat").pick(key).save()
    plans = {plan.title: plan for plan in load_plans(party)}
    assert (party.name, party.guests.count(), load_purse(party).buy_in) == ("April", 2, 5)
    assert (party.rules.scoring, party.rules.mini_word) == ("winners", "Funco")
    assert party.rules.goal == (21 if key == "classic" else 23)
    assert (plans["Lucky Duck"].prize.value, plans["Hat"].category) == (20, "custom")


@pytest.mark.parametrize("key", PRESETS)
def test_trying_other_presets_first_leaves_nothing_of_them_behind(client, key):
    party = PartyPage(client).pick("fundraiser").pick("kitchen-table").pick(key).save()
    assert party.rules == PRESETS[key].rules
    expected = [(plan.category, plan.ties) for plan in PRESETS[key].plans]
    assert [(plan.category, plan.ties) for plan in load_plans(party)] == expected


@pytest.mark.parametrize("scoring", ["winners", "cards"])
def test_awards_that_need_every_roll_are_not_offered_without_it(client, host, scoring):
    expected = ["most-buncos", "most-wins", "most-losses", "fifty-fifty", "traveler", "draw"]
    new = PartyPage(client, preset="wipeout-night").fill(scoring=scoring).save()
    changed = PartyPage(client, PartyFactory(owner=host)).fill(scoring=scoring).save()
    from_a_file = Evening.of(4, rules={"scoring": scoring}).party
    assert categories(new) == categories(changed) == categories(from_a_file) == expected


def test_a_file_whose_cards_count_minis_keeps_the_usual_award_for_them():
    content = party_file(4, seated=False, rules={"scoring": "cards"})
    content["guests"][0]["card"] = {"minis": 2}
    plans = read_party_file(io.BytesIO(json.dumps(content).encode())).plans
    assert "most-minis" in [plan.category for plan in plans]


def test_a_host_who_asks_for_such_an_award_keeps_it(client):
    page = PartyPage(client).fill(scoring="cards").award(1, prize_kind="gift", worth="Wine")
    party = page.award(7, category="high-points").save()
    assert {"most-minis", "high-points"} <= set(categories(PartyPage(client, party).save()))


def test_finishing_on_paper_keeps_the_awards_that_play_has_begun_for(client, host):
    evening = Evening.of(4, owner=host)
    evening.tap("Ann", "mini")
    assert "most-minis" in categories(PartyPage(client, evening.party).fill(scoring="cards").save())


def test_going_over_to_paper_and_back_keeps_every_award(client):
    party = PartyPage(client).fill(scoring="rolls").save()
    before = categories(party)
    for way in ("cards", "rolls"):
        PartyPage(client, party).fill(scoring=way).save()
    assert categories(party) == before
    assert "most-minis" in before


def test_choosing_singles_puts_away_the_rules_for_pairs(client):
    party = PartyPage(client, preset="ladder").fill(partners="fixed").save()
    page = PartyPage(client, party).fill(format="singles")
    del page.values["partners"]
    assert page.save().rules == HouseRules(format="singles", movement="ladder")


@pytest.mark.parametrize(("phones", "way"), [(True, "rolls"), (False, "winners")])
@pytest.mark.parametrize("url", ["/admin/tables/party/add/", "/groups/new/"])
def test_a_new_form_starts_on_a_way_that_the_room_can_use(client, settings, url, phones, way):
    settings.PHONES_CAN_JOIN = phones
    page = PartyPage(client, url=url)
    assert page.values["scoring"] == [way]
    assert ("A phone at each table" in page.text) is phones
