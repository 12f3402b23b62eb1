"""The party form's prizes: suggested, won in person, and changed for one night."""

from decimal import Decimal

import pytest
from django.urls import reverse

from awards.queries import load_plans, load_purse
from bunco_night.groups.customs import customs_of
from bunco_night.groups.planning import plan_night
from bunco_night.play.made_up_names import made_up_names
from scoring.rules.typed_cards import TypedCard
from scoring.services.paper_cards import finish_on_cards, type_cards
from scoring.services.rounds import seat_first_round
from tables.services.attendance import everyone_is_coming
from tests.bunco_night.admin.party_page import PartyPage
from tests.bunco_night.groups.pages import JANUARY, NewClub
from tests.evening import Evening

pytestmark = pytest.mark.django_db
TWELVE = "\n".join(made_up_names(12))
SUGGESTING = {"suggest_prizes": "yes", "suggest_terms": "yes"}


def amounts(plans):
    return [plan.prize and plan.prize.value for plan in plans]


def test_a_buy_in_alone_is_shared_out_among_the_awards_that_can_be_won(host, client):
    page = PartyPage(client).fill(guest_names=TWELVE, scoring="cards", buy_in="5", **SUGGESTING)
    assert "data-suggested" in page.payouts()
    party = page.save()
    assert amounts(load_plans(party)) == [20, 15, 12, 4, 6, 3]
    assert (load_purse(party).for_guests, load_purse(party).round_to) == (12, 1)


def test_a_suggestion_that_is_a_keystroke_behind_is_not_saved(host, client):
    page = PartyPage(client).fill(buy_in="10", held_back="20", for_guests="8", suggest_prizes="yes")
    party = page.award(0, prize_kind="amount", worth="4").save()
    assert sum(amounts(load_plans(party))) == 60


def test_a_benefits_tickets_are_not_suggested_as_prizes(host, client):
    party = PartyPage(client, preset="fundraiser").fill(buy_in="30", **SUGGESTING).save()
    assert (any(amounts(load_plans(party))), load_purse(party).for_guests) == (False, None)


def test_new_draws_and_finals_are_won_in_person_unless_the_host_says(host, client):
    party = (
        PartyPage(client).award(7, category="final").award(8, category="draw", presence="no").save()
    )
    assert [plan.present for plan in load_plans(party)] == [False] * 6 + [True, True, False]
    assert load_plans(PartyPage(client, party).save()) == load_plans(party)


def test_the_only_unbeaten_guest_is_in_a_final_that_is_added_to_the_fundraiser(host, client):
    page = PartyPage(client, preset="fundraiser").fill(guest_names=TWELVE, scoring="cards")
    evening = Evening(page.award(6, category="final").save())
    wins = [18, 12, 11, 10, 9, 8, 8, 7, 7, 6, 6, 5]
    evening.do(
        type_cards, {g: TypedCard(n) for g, n in zip(evening.night.guests, wins, strict=True)}
    )
    evening.do(finish_on_cards)
    (final,) = [each for each in evening.results["awards"] if each["category"] == "final"]
    assert final["tied"] == ["Ann", "Bea", "Cleo", "Dee"]


def test_a_final_stays_where_the_host_then_moves_it(host, client):
    party = PartyPage(client, preset="fundraiser").award(6, category="final").save()
    PartyPage(client, party).award(0, position="9").save()
    assert load_plans(party)[-1].category == "final"


def cut_a_prize(client, party):
    page = PartyPage(client, party).award(0, worth="20")
    return client.post(page.url, page.values, follow=True)


@pytest.fixture
def short_night(client):
    club = NewClub(client, buy_in="6")
    party = club.invitation.party
    PartyPage(client, party).award(0, prize_kind="amount", worth="25").save()
    everyone_is_coming(party)
    seat_first_round(party)
    return club


@pytest.mark.parametrize(("answer", "next_month"), [(None, 25), ("no", 25), ("yes", 20)])
def test_a_prize_that_is_cut_on_the_night_is_for_tonight_unless_the_host_says(
    client, short_night, answer, next_month
):
    party = short_night.invitation.party
    assert "Is that for tonight only?" in cut_a_prize(client, party).text
    if answer:
        done = client.post(reverse("share-rules", args=[party.pk]), {"follow": answer})
        assert done.url == reverse("console", args=[party.host_token])
    assert amounts(load_plans(party))[0] == 20
    assert amounts(load_plans(short_night.plan_next().party))[0] == next_month


def test_a_night_that_was_never_planned_asks_too(host, client):
    awards = [{"category": "most-wins", "prize": {"amount": 25}}]
    party = Evening.of(4, owner=host, group="Elm Street", awards=awards).party
    party.refresh_from_db()
    assert "Is that for tonight only?" in cut_a_prize(client, party).text
    assert amounts(customs_of(party.group).plans) == [25]
    client.post(reverse("share-rules", args=[party.pk]), {"follow": "yes"})
    assert amounts(load_plans(plan_night(party.group, JANUARY).party)) == [Decimal(20)]
