import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils.html import strip_tags

from awards.queries import load_plans
from bunco_night.play.flow import play_another_game
from bunco_night.play.made_up_names import made_up_names
from bunco_night.play.presets import PRESETS
from scoring.rules.rule_changes import LOCKED_ONCE_BEGUN
from tables.models import Party
from tests.bunco_night.admin.party_page import PartyPage
from tests.evening import Evening
from tests.factories import PartyFactory

pytestmark = pytest.mark.usefixtures("host")
FOUR = "Ann\nBea\nCleo\nDee"


def titles(party):
    return [plan.title for plan in load_plans(party)]


def words(html):
    return " ".join(strip_tags(html.replace("<dd>", " ").replace("<dt>", " ")).split())


def test_one_form_makes_a_party_and_leads_to_its_console(client, host):
    page = PartyPage(client).fill(name="Jo <3 <b>", guest_names="Spring Bunco\n1. Linda\n2. Linda")
    console = client.post(page.url, page.values, follow=True)
    party = Party.objects.get()
    assert (party.name, party.owner) == ("Jo <3 <b>", host)
    assert [guest.name for guest in party.guests.all()] == ["Linda", "Linda (2)"]
    assert console.redirect_chain == [(reverse("console", args=[party.host_token]), 302)]
    namesakes, skipped = (words(str(message)) for message in console.context["messages"])
    assert namesakes == "Some guests share a name, so the list now has Linda (2)."
    assert "“Spring Bunco” (a title)" in skipped


@pytest.mark.parametrize("key", PRESETS)
def test_a_preset_is_saved_as_offered_and_saving_again_changes_nothing(client, key):
    preset = PRESETS[key]
    party = PartyPage(client, preset=key).fill(guest_names=FOUR).save()
    assert (party.rules, tuple(party.table_names)) == (preset.rules, preset.table_names)
    assert [replace(plan, award_id=0) for plan in load_plans(party)] == preset.plans
    before = Evening(party).exported
    assert Evening(PartyPage(client, party).save()).exported == before


def test_a_new_party_gets_no_award_for_a_traveler_or_wipeouts_that_are_off(client):
    party = PartyPage(client, preset="wipeout-night").fill(traveler=[], wipeout=[]).save()
    assert len(titles(party)) == 6
    assert "Well Traveled" not in titles(party)


@pytest.mark.parametrize(
    ("fields", "award", "cause"),
    [
        ({"traveler": ["wipeout"]}, {}, "while wipeouts are off"),
        ({"format": "singles", "partners": "fixed"}, {}, "Singles has no partners"),
        ({"targets": "1 2 7"}, {}, "faces from 1 to 6"),
        ({"targets": "1" * 13}, {}, "1 to 12 faces"),
        ({"games": 21}, {}, "The most is 20"),
        ({"held_back": "5"}, {}, "give a buy-in too"),
        ({"guest_names": "Ann,Baker\nBea,Cole"}, {}, "Put one name on each line"),
        ({"guest_names": "A" * 81}, {}, "limit of 80 characters"),
        ({"traveler": []}, {"prize_kind": "gift", "worth": "Wine"}, "needs a traveler"),
        ({}, {"prize_kind": "percent", "worth": "50"}, "so give a buy-in"),
        ({"buy_in": "5"}, {"prize_kind": "percent", "worth": "101"}, "from 0 to 100"),
        ({}, {"prize_kind": "amount", "worth": "ten"}, "'ten' is not an amount"),
        ({}, {"prize_kind": "amount", "worth": "NaN"}, "'NaN' is not an amount"),
        ({}, {"prize_kind": "amount", "worth": "12.505"}, "Write it like 12.50"),
        ({}, {"worth": "10"}, "what kind of prize"),
    ],
)
def test_choices_that_cannot_work_are_explained_and_nothing_is_saved(client, fields, award, cause):
    assert cause in PartyPage(client).fill(**fields).award(5, **award).refusals()
    assert not Party.objects.exists()


def test_a_fault_in_one_box_brings_no_false_complaint_about_the_prizes(client):
    page = PartyPage(client).fill(name="", buy_in="5").award(0, prize_kind="rest")
    assert page.refusals() == "Fill this in."


def test_awards_are_renamed_reordered_removed_and_added(client, host):
    page = PartyPage(client, PartyFactory(owner=host)).fill(buy_in="5")
    page.award(0, title="Top Duck", position=9, prize_kind="percent", worth="12.5%")
    for row in range(1, 6):
        page.award(row, DELETE="on")
    page.award(7, category="custom", ties="share", title="Hat", prize_kind="amount", worth="$1,000")
    party = page.save()
    assert titles(party) == ["Participation Trophy", "Top Duck", "Hat"]
    assert [plan.prize.value for plan in load_plans(party)[1:]] == [12.5, 1000]


def test_taking_the_buy_in_away_is_refused_while_a_prize_needs_the_pot(client, host):
    awards = [{"category": "most-wins", "prize": {"rest": True}}]
    party = Evening.of(4, owner=host, pot={"buy_in": "5.00"}, awards=awards).party
    assert "so give a buy-in" in PartyPage(client, party).fill(buy_in="").refusals()


def test_an_imported_award_that_cannot_be_won_does_not_stop_a_rename(client, host):
    party = Evening.of(4, owner=host, awards=[{"category": "most-wipeouts"}]).party
    assert PartyPage(client, party).fill(name="April").save().name == "April"


def test_once_play_has_begun_scoring_is_locked_and_the_rest_can_change(client, host):
    evening = Evening.of(8, owner=host)
    evening.tap("Ann", "mini")
    page = PartyPage(client, evening.party)
    assert not page.values.keys() & LOCKED_ONCE_BEGUN.keys()
    assert "changing it would rewrite the totals so far" in page.text
    page.fill(movement="ladder", games=2).save()
    rules = evening.night.rules
    assert (rules.mini_points, rules.movement, rules.games) == (5, "ladder", 2)
    assert evening.totals() == (5, 0)


def test_a_scoring_change_typed_before_the_first_roll_is_not_dropped_in_silence(client, host):
    evening = Evening.of(4, owner=host)
    page = PartyPage(client, evening.party).fill(mini_points=10)
    evening.tap("Ann", "mini")
    assert page.refusals().startswith("Locked now that play has begun")
    assert evening.totals() == (5, 0)


def test_games_that_are_already_seated_cannot_be_taken_away(client, host):
    evening = Evening.of(4, owner=host, rules={"games": 2, "targets": [6]})
    evening.play_round()
    assert "cannot be fewer games" in PartyPage(client, evening.party).fill(games=1).refusals()


def test_a_form_left_open_keeps_the_game_and_the_taps_added_meanwhile(client, host):
    evening = Evening.of(4, owner=host, rules={"targets": [6]})
    page = PartyPage(client, evening.party)
    evening.play_round()
    evening.do(play_another_game, 1)
    evening.tap("Ann", "bunco")
    assert page.fill(name="April").save().rules.games == 2
    assert evening.card("Ann").buncos == 1


def test_payouts_are_previewed_before_saving_with_a_warning_if_the_pot_falls_short(client):
    page = PartyPage(client).fill(guest_names=FOUR, buy_in="10", held_back="5", round_to="1")
    page.award(0, prize_kind="percent", worth="50").award(1, prize_kind="amount", worth="10")
    assert words(page.payouts()) == (
        "Payouts With 4 guests paying, the pot is $35.00. "
        "Lucky Duck $17.00 Lucky Duckling $10.00 Left over $8.00"
    )
    assert "$12.00 more than the pot" in page.award(1, worth="30").payouts()
    assert "is not an amount" in page.award(1, worth="lots").payouts()
    assert not Party.objects.exists()


def test_a_party_with_no_pot_shows_no_money_anywhere(client, host):
    evening = Evening.of(4, owner=host, rules={"targets": [6]})
    evening.play_round()
    assert words(PartyPage(client, evening.party).payouts()) == ""
    console = reverse("console", args=[evening.party.host_token])
    for page in ("", "guests/", "awards/", "print/", "print/awards/", "print/rules/"):
        shown = words(client.get(console + page).text)
        assert not re.search(r"\$|\b(pot|paid|payout)\b", shown, re.IGNORECASE), page
    assert client.get(f"{console}print/payouts/").status_code == 404


def test_a_party_of_5000_opens_and_saves_with_no_query_or_field_for_each_guest(client):
    costs = []
    for count in (12, 5_000):
        party = PartyPage(client).fill(guest_names="\n".join(made_up_names(count))).save()
        with CaptureQueriesContext(connection) as queries:
            page = PartyPage(client, party)
            saved = page.fill(name="Renamed").save()
        assert (saved.name, saved.guests.count()) == ("Renamed", count)
        costs.append((len(queries), len(page.values)))
    assert costs[0] == costs[1]
    assert "5,001 guests is over the limit" in page.fill(guest_names="One more").refusals()


def test_a_party_that_has_been_played_can_be_deleted(client, host):
    evening = Evening.of(8, owner=host)
    evening.play_round()
    client.post(reverse("admin:tables_party_delete", args=[evening.party.pk]), {"post": "yes"})
    assert not Party.objects.exists()
