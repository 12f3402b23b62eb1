"""A form left open in a second tab, or sent twice."""

import io

import pytest
from django.urls import reverse

from awards.queries import load_plans, load_purse
from bunco_night.party_file.exporting import export_party
from tables.models import Party
from tests.bunco_night.admin.party_page import PartyPage
from tests.evening import Evening
from tests.factories import PartyFactory

pytestmark = pytest.mark.usefixtures("host")


@pytest.fixture
def party(host):
    return PartyFactory(owner=host)


@pytest.fixture
def tabs(client, party):
    return PartyPage(client, party), PartyPage(client, party)


def titles(party):
    return [plan.title for plan in load_plans(party)]


def test_a_stale_tab_that_changes_the_name_keeps_the_pot_prizes_and_rules(tabs):
    first, second = tabs
    first.fill(buy_in="5", wipeout="on", traveler=["bunco", "mini"], tables_called="Den\r\nPorch")
    first.award(0, prize_kind="amount", worth="20").award(7, category="custom", title="Hat")
    before = Evening(first.save()).exported
    assert Evening(second.fill(name="April").save()).exported == before | {"name": "April"}


def test_a_real_clash_is_shown_once_with_the_typing_kept(tabs, party):
    first, second = tabs
    first.fill(buy_in="5", movement="ladder").save()
    second.fill(buy_in="10", name="April", guest_names="Yan")
    assert "somebody changed this to “5.00”" in second.refusals()
    assert load_purse(party).buy_in == 5
    party = second.as_returned().save()
    assert (party.name, load_purse(party).buy_in, party.rules.movement) == ("April", 10, "ladder")
    assert party.guests.filter(name="Yan").count() == 1


def test_the_same_change_in_both_tabs_is_no_clash(tabs):
    first, second = tabs
    first.fill(buy_in="5").save()
    assert load_purse(second.fill(buy_in="5.0").save()).buy_in == 5


def test_an_amount_typed_in_a_stale_tab_does_not_become_a_percent(client, party):
    PartyPage(client, party).fill(buy_in="5").award(0, prize_kind="amount", worth="10").save()
    first, second = PartyPage(client, party), PartyPage(client, party)
    first.award(0, prize_kind="percent").save()
    assert "changed this to “this percent of the pot:”" in second.award(0, worth="20").refusals()
    prize = load_plans(second.as_returned().save())[0].prize
    assert (prize.kind, prize.value) == ("amount", 20)


def test_two_tabs_can_change_one_award_in_different_ways(tabs):
    first, second = tabs
    first.award(0, prize_kind="gift", worth="Wine").save()
    plan = load_plans(second.award(0, title="Top Duck").save())[0]
    assert (plan.title, plan.prize.gift) == ("Top Duck", "Wine")


def test_an_award_removed_in_another_tab_stays_removed(tabs):
    first, second = tabs
    left = titles(first.award(1, DELETE="on").save())
    party = second.fill(name="April").save()
    assert (party.name, titles(party)) == ("April", left)


def test_an_award_edited_here_and_removed_there_is_asked_about(tabs):
    first, second = tabs
    first.award(1, DELETE="on").save()
    assert "somebody removed this award" in second.award(1, title="Chick").refusals()
    assert titles(second.as_returned().save())[:2] == ["Lucky Duck", "Chick"]


def test_two_tabs_cannot_each_give_away_the_rest_of_the_pot(tabs):
    first, second = tabs
    first.fill(buy_in="5").award(7, category="custom", prize_kind="rest").save()
    assert "Only one award" in second.award(0, prize_kind="rest").refusals()


def test_saving_a_new_party_twice_makes_one(client):
    page = PartyPage(client).fill(guest_names="Ann\nYan")
    assert page.save() == page.save() == Party.objects.get()
    assert PartyPage(client).fill(guest_names="Ann\nYan").save() != Party.objects.earliest("pk")


def test_going_back_and_changing_a_new_party_asks_before_making_another(client):
    page = PartyPage(client)
    page.save()
    assert "already been saved" in page.fill(name="April").refusals()
    assert Party.objects.count() == 1
    assert page.as_returned().save().name == "April"


def test_saving_twice_adds_one_yan_and_one_award(client, party):
    page = PartyPage(client, party).fill(guest_names="Yan").award(7, category="custom", title="Hat")
    page.save()
    page.save()
    page.fill(guest_names="Yan\nZed").save()
    assert [g.name for g in party.guests.all() if g.name[:3] in ("Yan", "Zed")] == ["Yan", "Zed"]
    assert titles(party).count("Hat") == 1
    PartyPage(client, party).fill(guest_names="Yan").save()
    assert party.guests.filter(name="Yan (2)").exists()


def test_a_double_click_makes_one_practice_party(client):
    replies = [client.post(reverse("admin:practice"), {"once": "a"}).url for _ in range(2)]
    assert replies == [reverse("console", args=[Party.objects.get().host_token])] * 2


def test_a_file_uploaded_twice_from_one_page_is_one_copy_and_the_list_says_so(client, party):
    for _ in range(2):
        file = io.BytesIO(export_party(party).encode())
        client.post(reverse("admin:upload_party"), {"once": "a", "file": file})
    assert Party.objects.count() == 2
    assert client.get(reverse("admin:tables_party_changelist")).text.count("A copy, added") == 1


def test_a_change_to_the_prizes_during_the_night_is_in_the_history(client, host):
    evening = Evening.of(4, owner=host)
    PartyPage(client, evening.party).fill(name="April").save()
    PartyPage(client, evening.party).award(0, prize_kind="gift", worth="Wine").save()
    PartyPage(client, evening.party).fill(buy_in="5").save()
    assert evening.history == ["Changed the awards or the pot."] * 2
