from datetime import UTC, date, datetime

import icalendar
import pytest
from django.urls import reverse

from bunco_night.play.parties import change_rules
from scoring.services.rounds import seat_first_round
from tables.rules.house_rules import HouseRules
from tables.rules.members import Membership
from tables.rules.options import Format
from tables.rules.refusal import Refusal
from tables.services.groups import change_group
from tables.services.guests import add_guests, mark_paid, remove_guest
from tables.services.members import add_members, change_member
from tests.bunco_night.groups.conftest import EIGHT

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def planned(club):
    add_members(club.group, ["Yan", "Zoe"], Membership.SUBSTITUTE)
    club.plan()


def test_the_yeses_and_their_substitutes_become_the_guest_list(club):
    club.reply("Ann", coming=True)
    club.reply("Ann", coming=True)
    club.reply("Bea")
    club.reply("Cleo", sub=" zoe")
    club.reply("Dee", sub="Wilma")
    assert club.coming == ["Ann", "Wilma", "Zoe"]
    assert club.member("Wilma").is_substitute
    roll = club.roll
    assert (roll.not_heard_from, roll.empty_seats, roll.to_ask) == (EIGHT[4:], 1, ["Yan"])
    assert [answer.in_words for answer in roll.regulars[:5]] == [
        "Coming",
        "Not coming",
        "Sending Zoe",
        "Sending Wilma",
        "No answer yet",
    ]


@pytest.mark.parametrize(
    ("later", "coming"),
    [
        pytest.param([("Ann", True, "")], ["Ann"], id="she can come after all"),
        pytest.param([("Ann", False, "Yan")], ["Yan"], id="another substitute"),
        pytest.param([("Ann", False, "")], [], id="no substitute"),
        pytest.param([("Zoe", False, "")], [], id="the substitute drops out"),
        pytest.param([("Zoe", True, ""), ("Ann", True, "")], ["Ann", "Zoe"], id="both said yes"),
    ],
)
def test_a_change_of_plan_replaces_the_earlier_answer(club, later, coming):
    club.reply("Ann", sub="Zoe")
    for reply in later:
        club.reply(*reply)
    assert club.coming == coming
    assert club.roll.head_count == len(coming)


@pytest.mark.parametrize(
    ("sub", "said"),
    [
        ("Zoe", "already coming in place of Ann"),
        ("Yan", "has said no"),
        ("Cleo", "gives their own answer"),
        ("Bea", "their own substitute"),
        ("x" * 81, "over the limit"),
    ],
)
def test_a_substitute_who_cannot_take_the_seat_is_refused_and_nothing_changes(club, sub, said):
    club.reply("Ann", sub="Zoe")
    club.reply("Yan")
    club.reply("Bea", coming=True)
    with pytest.raises(Refusal, match=said):
        club.reply("Bea", sub=sub)
    assert club.coming == ["Bea", "Zoe"]


def test_a_member_who_paid_and_then_drops_out_is_not_seated_and_her_money_is_kept_in_sight(club):
    club.reply("Ann", coming=True)
    mark_paid(club.invitation.party, None, paid=True)
    club.reply("Ann")
    assert club.coming == []
    assert club.invitation.party.guests.get().paid


def test_the_replies_agree_with_what_the_host_does_in_the_console(club):
    party = club.invitation.party
    club.reply("Ann", coming=True)
    remove_guest(party, party.guests.get().pk)
    add_guests(party, ["bea", "Wilma"])
    assert [answer.status for answer in club.roll.regulars[:3]] == ["no", "yes", "waiting"]
    assert club.member("Wilma").is_substitute


def test_a_full_singles_table_takes_a_substitute_and_a_ninth_player_opens_another(club):
    change_rules(club.invitation.party, HouseRules(format=Format.SINGLES))
    for name in EIGHT:
        club.reply(name, coming=True)
    club.reply("Ann", sub="Zoe")
    club.reply("Ann", coming=True)
    assert club.coming == EIGHT
    club.reply("Yan", coming=True)
    assert sorted(club.coming) == [*EIGHT, "Yan"]


def test_replies_close_once_the_seats_are_dealt(club, client):
    club.reply("Ann", coming=True)
    club.reply("Bea", coming=True)
    seat_first_round(club.invitation.party)
    url = reverse("reply", args=[club.invitation.token, club.member("Ann").pk])
    response = client.post(url, {"answer": "no"})
    assert (response.status_code, club.coming) == (409, ["Ann", "Bea"])
    assert "replies are closed" in response.text


@pytest.mark.parametrize(
    ("sent", "said"),
    [
        ({}, "has no answer"),
        ({"answer": "maybe"}, "Answer yes or no"),
        ({"answer": "sub", "substitute": " "}, "name first"),
        ({"answer": "sub", "substitute": "Zo\0e"}, "control character"),
    ],
)
def test_a_garbled_reply_is_refused_by_name(club, client, sent, said):
    url = reverse("reply", args=[club.invitation.token, club.member("Ann").pk])
    assert said in client.post(url, sent).text
    assert not club.invitation.replies.exists()


def test_a_substitutes_name_is_shown_as_typed(club, client):
    url = reverse("reply", args=[club.invitation.token, club.member("Ann").pk])
    page = client.post(url, {"answer": "sub", "substitute": "Jo <3 <b>"}, follow=True).text
    assert "Jo &lt;3 &lt;b&gt; is coming in your place." in page


def test_the_host_can_answer_for_anyone(club, host_client):
    url = reverse("answer-for", args=[club.invitation.pk])
    host_client.post(url, {"member": club.member("Yan").pk, "answer": "yes"})
    host_client.post(url, {"member": club.member("Ann").pk, "answer": "sub", "substitute": "Zoe"})
    assert club.coming == ["Yan", "Zoe"]


def test_a_laptop_says_that_replies_from_home_need_the_hosted_set_up(club, host_client, settings):
    url = reverse("group-night", args=[club.invitation.pk])
    assert "hosted set-up" in host_client.get(url).text
    settings.PUBLIC_URL = "https://bunco.example"
    page = host_client.get(url).text
    assert "hosted set-up" not in page
    assert f"https://bunco.example/rsvp/{club.invitation.token}/" in page


def event_for(club, client, day):
    club.group.refresh_from_db()
    response = client.get(reverse("calendar", args=[club.plan(day).token]))
    assert response["Content-Type"] == "text/calendar; charset=utf-8"
    (event,) = icalendar.Calendar.from_ical(response.content).events
    return event


@pytest.mark.parametrize(
    ("zone", "day", "starts"),
    [
        ("America/Chicago", date(2027, 3, 11), datetime(2027, 3, 12, 1, tzinfo=UTC)),
        ("America/Chicago", date(2027, 4, 8), datetime(2027, 4, 9, 0, tzinfo=UTC)),
        ("Australia/Sydney", date(2027, 1, 14), datetime(2027, 1, 14, 8, tzinfo=UTC)),
        ("", date(2027, 1, 14), datetime(2027, 1, 14, 19)),
    ],
)
def test_a_calendar_gets_seven_o_clock_in_the_groups_own_zone(club, client, zone, day, starts):
    change_group(club.group, club.name, time_zone=zone)
    assert event_for(club, client, day).start == starts


def test_an_address_stays_one_piece_of_text_in_a_calendar(club, client):
    address = "2 Elm St; Apt 4, rear\nEND:VEVENT 王芳"
    change_member(club.member("Bea"), "Bea", address=address)
    assert event_for(club, client, date(2027, 1, 14))["location"] == address
