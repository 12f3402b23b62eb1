"""Nights that are moved or cancelled, and settings that change while nights are planned."""

from datetime import date, time
from decimal import Decimal

import pytest
from django.test import Client
from django.urls import reverse

from bunco_night.groups.planning import cancel_night, suggested_date
from bunco_night.groups.timetable import today_for
from scoring.services.paper_cards import call_round
from scoring.services.rounds import make_last_round, seat_first_round
from tables.services.attendance import everyone_is_coming
from tables.services.rota import rota
from tests.bunco_night.admin.party_page import PartyPage
from tests.bunco_night.groups.pages import FIVE, JANUARY, NewClub
from tests.evening import Evening

pytestmark = pytest.mark.django_db
SETTINGS = {"name": "Elm Street", "week": "second", "weekday": 3, "starts": "19:00"}


@pytest.fixture
def club(client):
    return NewClub(client, preset="wipeout-night", buy_in="6")


def buy_ins(club):
    return [night.party.purse.buy_in for night in club.nights]


def save_buy_in(club, night, buy_in):
    form = PartyPage(club.client, night.party).fill(buy_in=buy_in)
    return club.client.post(form.url, form.values, follow=True)


def change_on_the_form(club, night, **typed):
    form = {"name": night.party.name, "day": night.party.day, "starts": "19:00"}
    return club.post("change-night", night, **form | {"hostess": night.hostess_id} | typed).text


def test_names_under_subs_are_substitutes_and_off_the_rota(client):
    club = NewClub(client, [*FIVE, "", "Subs:", "Xena", "Yan"])
    club.post("members", names="Fay\nSubstitutes:\nZoe", membership="regular")
    assert {member.name for member in rota(club.group)} == {*FIVE, "Fay"}
    substitutes = club.group.members.filter(membership="substitute")
    assert [member.name for member in substitutes] == ["Xena", "Yan", "Zoe"]


def test_starting_a_group_twice_from_one_page_starts_one(client):
    club = NewClub(client, once="one page")
    form = {"name": "Elm Street", "members": "\n".join(FIVE), "day": JANUARY, "once": "one page"}
    again = client.post(reverse("new-group"), form | {"starts": "19:00", "preset": "classic"})
    assert again.url == reverse("group-night", args=[club.invitation.pk])


def test_a_group_keeps_its_rules_and_prizes_when_its_only_night_is_cancelled(club):
    save_buy_in(club, club.invitation, "7")
    before = Evening(club.invitation.party).exported
    cancel_night(club.invitation)
    assert "The buy-in is $7.00." in club.page("group")
    after = Evening(club.plan_next().party).exported
    assert after["rules"]["wipeout"]
    assert all(after[key] == before[key] for key in ("rules", "pot", "awards"))


@pytest.mark.parametrize("changed", [0, 3])
@pytest.mark.parametrize("follow", ["yes", "no"])
def test_the_host_is_asked_whether_the_other_nights_follow_a_new_buy_in(club, changed, follow):
    club.plan_next(3)
    nights = club.nights
    asked = save_buy_in(club, nights[changed], "10").text
    assert "Should the other nights follow?" in asked
    assert asked.count("Differs in its buy-in<") == 3
    club.post("share-rules", nights[changed], follow=follow, night=[night.pk for night in nights])
    club.plan_next()
    expected = [Decimal(10 if follow == "yes" else 6)] * 5
    expected[changed] = Decimal(10)
    assert buy_ins(club) == expected


def test_a_night_that_is_unticked_keeps_its_own_rules(club):
    club.plan_next(2)
    january, february, _ = club.nights
    save_buy_in(club, january, "10")
    club.post("share-rules", january, follow="yes", night=february.pk)
    assert buy_ins(club) == [10, 10, 6]


def test_suggested_prizes_that_have_been_played_for_are_the_groups_own(club):
    evening = Evening(club.invitation.party)
    for step in (everyone_is_coming, seat_first_round):
        evening.do(step)
    evening.do(make_last_round, 1)
    evening.play_round()
    assert "for that night only" in save_buy_in(club, club.plan_next(), "10").text


def test_a_group_with_one_night_planned_is_asked_nothing(club):
    saved = save_buy_in(club, club.invitation, "10")
    assert saved.request["PATH_INFO"].startswith("/console/")
    assert club.plan_next().party.purse.buy_in == 10


def test_the_host_is_asked_whether_the_planned_nights_follow_a_new_weekday(club):
    club.plan_next(3)
    club.change(club.nights[1], starts=time(17))
    asked = club.post("group-settings", **SETTINGS | {"weekday": 1})
    assert "Tuesday, January 11, 2061" in asked.text
    assert {night.party.day.weekday() for night in club.nights} == {3}
    club.client.post(asked.redirect_chain[-1][0], {"night": [n.pk for n in club.nights[:3]]})
    days = [(night.party.day.month, night.party.day.day) for night in club.nights]
    assert days == [(1, 11), (2, 8), (3, 8), (4, 14)]
    assert (club.nights[1].starts, club.hosts) == (time(17), FIVE[:4])


def test_a_new_name_for_the_group_asks_nothing_about_its_nights(club):
    club.change(club.invitation, day=date(2061, 1, 20))
    saved = club.post("group-settings", **SETTINGS | {"name": "Oak Street"})
    assert saved.request["PATH_INFO"] == reverse("group", args=[club.group.pk])


def test_a_restaurant_is_stored_as_somebodys_home_only_if_asked(club):
    change_on_the_form(club, club.invitation, place="Luigi's")
    change_on_the_form(club, club.invitation, place="Luigi's", hostess=club.member("Betty").pk)
    assert not club.group.members.exclude(address="")
    change_on_the_form(club, club.nights[0], place="2 Elm St", place_is_home="on")
    assert club.member("Betty").address == "2 Elm St"


def test_a_cancelled_nights_link_says_so_on_every_page(club):
    token, alice = club.invitation.token, club.member("Alice").pk
    cancel_night(club.invitation)
    for answer in (
        Client().get(reverse("rsvp", args=[token])),
        Client().post(reverse("reply", args=[token, alice]), {"answer": "yes"}),
    ):
        assert answer.status_code == 410
        assert "This night is cancelled" in answer.text


def test_a_night_postponed_by_three_weeks_does_not_cost_the_next_month(client):
    club = NewClub(client, day="2060-04-08")
    club.change(club.invitation, day=date(2060, 4, 29))
    assert suggested_date(club.group) == date(2060, 5, 13)
    club.change(club.nights[0], day=date(2060, 5, 13))
    assert suggested_date(club.group) == date(2060, 6, 10)


def test_a_night_postponed_on_the_party_form_does_not_cost_the_next_month_either(client):
    club = NewClub(client, day="2060-04-08")
    PartyPage(client, club.invitation.party).fill(date="2060-04-29").save()
    assert suggested_date(club.group) == date(2060, 5, 13)


def test_a_new_group_says_how_it_keeps_score(client):
    club = NewClub(client, scoring="cards")
    assert club.plan_next().party.rules.on_paper


def test_two_nights_on_one_date_and_a_date_in_last_year_are_pointed_out(club):
    february = club.plan_next()
    assert "already planned for that date" in club.post("plan-night", day=JANUARY).text
    assert "is on the same date" in change_on_the_form(club, february, day=JANUARY)
    last_year = date(today_for(club.group).year - 1, 2, 10)
    page = change_on_the_form(club, february, day=last_year)
    assert f"February 10, {last_year.year} has gone by" in page


def test_seating_a_night_that_is_still_to_come_asks_first_and_can_be_undone(club):
    party = club.invitation.party
    everyone_is_coming(party)
    console = reverse("console", args=[party.host_token])
    assert (
        'hx-confirm="This night is not until Thursday, January 13.' in club.client.get(console).text
    )
    seat_first_round(party)
    for page in (club.client.get(console).text, club.page("group-night", party)):
        assert "Take back the seats" in page
    club.client.post(reverse("act", args=[party.host_token, "unseat"]))
    club.reply("Betty")
    assert len(club.coming) == 4
    assert "Cancel this night" in club.page("group-night", party)


def test_calling_a_round_of_a_paper_night_too_soon_closes_no_replies(client):
    club = NewClub(client, scoring="cards")
    everyone_is_coming(club.invitation.party)
    call_round(club.invitation.party, 1, seen=0)
    club.reply("Betty")
    assert len(club.coming) == 4
    assert "Cancelled" in cancel_night(club.invitation)


def test_seats_cannot_be_taken_back_once_somebody_has_scored(club):
    january = Evening(club.invitation.party)
    january.do(everyone_is_coming)
    january.do(seat_first_round)
    january.tap("Alice", "one")
    assert "Play has begun" in club.post("unseat-night", club.invitation).text
    assert january.night.begun


def test_a_weekly_group_at_a_fixed_venue_has_no_rota_and_its_nights_have_dated_names(client):
    club = NewClub(client, week="every", venue="The Senior Center")
    club.plan_next()
    assert [(night.party.name, night.hostess, night.place) for night in club.nights] == [
        ("Bunco, January 13, 2061", None, "The Senior Center"),
        ("Bunco, January 20, 2061", None, "The Senior Center"),
    ]
    pages = club.page("group") + club.page("members") + club.page("member", club.member("Alice"))
    assert "Alice" in club.page("members")
    assert not [words for words in ("turn to host", "Move up", "Hosted by") if words in pages]
