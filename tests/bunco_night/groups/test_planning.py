from datetime import date, time, timedelta
from decimal import Decimal

import pytest
from django.urls import reverse
from django.utils import timezone

from awards.queries import load_plans
from bunco_night.groups.planning import cancel_night, change_night, keep_as_group, suggested_date
from bunco_night.play.flow import play_another_game
from bunco_night.play.made_up_names import made_up_names
from bunco_night.play.parties import change_rules
from bunco_night.play.practice import start_practice
from scoring.services.rounds import seat_first_round
from tables.models import Group, Party
from tables.rules.house_rules import HouseRules
from tables.rules.members import Membership
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.members import add_members, change_member
from tables.services.rota import host_sooner, rota
from tests.bunco_night.groups.conftest import APRIL, EIGHT, MARCH, MAY
from tests.evening import Evening, load
from tests.seasons import night_file

pytestmark = pytest.mark.django_db

NEW_GROUP = {
    "name": "Dice Divas",
    "members": "Ann\nBea\n\nAnn\n",
    "day": "2031-01-09",
    "starts": "18:30",
    "preset": "wipeout-night",
    "buy_in": "6",
    "time_zone": "America/Chicago",
}


def hostesses(club, count):
    return [club.plan(MAY + timedelta(weeks=4 * n)).hostess.name for n in range(count)]


def test_the_next_night_has_the_same_rules_and_prizes_and_nothing_else(club):
    before, party = club.march.exported, club.plan().party
    after = Evening(party).exported
    assert before["awards"][-1].pop("chosen")
    assert [after[key] for key in ("rules", "pot", "awards", "group")] == [
        before[key] for key in ("rules", "pot", "awards", "group")
    ]
    assert (after["name"], after["guests"], after["rounds"]) == ("April Bunco", [], [])
    assert not party.ended
    assert not {party.token(role) for role in Role} & {
        club.march.party.token(role) for role in Role
    }
    club.reply("Ann", coming=True)
    assert not party.guests.get().paid
    assert club.march.results["pot"]["total"] == "40.00"


def test_one_click_plans_the_groups_next_second_thursday_and_two_clicks_plan_it_once(
    club, host_client
):
    day = suggested_date(club.group)
    assert (day.weekday(), (day.day - 1) // 7) == (3, 1)
    assert timedelta(0) <= day - timezone.localdate() <= timedelta(weeks=5)
    assert f'value="{day}"' in host_client.get(reverse("group", args=[club.group.pk])).text
    for _ in range(2):
        host_client.post(reverse("plan-night", args=[club.group.pk]), {"day": day})
    assert [party.date for party in club.group.parties.in_order_of_play()] == [MARCH, day]


def test_a_change_of_rules_carries_on_but_an_extra_game_on_the_night_does_not(club):
    april = Evening(club.plan().party)
    change_rules(april.party, HouseRules(games=2, targets=(6,), wipeout=True))
    for name in EIGHT[:4]:
        club.reply(name, coming=True)
    april.do(seat_first_round)
    april.play_round()
    april.play_round()
    april.do(play_another_game, 2)
    assert april.night.rules.games == 3
    assert club.plan(MAY).party.rules == HouseRules(games=2, targets=(6,), wipeout=True)


def test_the_rota_goes_round_the_members_who_host(club):
    change_member(club.member("Bea"), "Bea", hosts=False)
    change_member(club.member("Cleo"), "Cleo", membership=Membership.SUBSTITUTE)
    host_sooner(club.member("Eve"))
    assert hostesses(club, 7) == ["Ann", "Eve", "Dee", "Fay", "Gail", "Hope", "Ann"]


def test_a_newcomer_joins_the_end_of_the_rota(club):
    club.plan()
    add_members(club.group, ["Zoe"], Membership.REGULAR)
    assert [member.name for member in rota(club.group)] == [*EIGHT[1:], "Ann", "Zoe"]


def test_a_swap_moves_the_night_to_the_new_hostess_and_costs_nobody_her_turn(club):
    change_member(club.member("Ann"), "Ann", address="1 Elm St")
    change_member(club.member("Cleo"), "Cleo", address="3 Oak St")
    invitation = club.plan()
    assert invitation.place == "1 Elm St"
    day = date(2021, 5, 1)
    change_night(invitation, "April Bunco", day, time(18), club.member("Cleo"), "1 Elm St")
    invitation.refresh_from_db()
    assert (invitation.place, invitation.party.name) == ("3 Oak St", "May Bunco")
    assert hostesses(club, 3) == ["Ann", "Bea", "Dee"]


def test_an_address_added_after_planning_reaches_the_invitation(club, client):
    url = reverse("rsvp", args=[club.plan().token])
    change_member(club.member("Ann"), "Ann", address="1 Elm St")
    assert "1 Elm St" in client.get(url).text


def test_a_night_dated_at_the_end_of_time_does_not_stop_the_planning(club):
    usual = suggested_date(club.group)
    club.play(date.max)
    assert suggested_date(club.group) == usual


def test_a_cancelled_night_gives_its_hostess_her_turn_back(club):
    cancel_night(club.plan())
    assert club.group.parties.count() == 1
    assert club.plan().hostess.name == "Ann"


def test_a_night_that_has_been_seated_cannot_be_cancelled(club):
    invitation = club.plan()
    club.reply("Ann", coming=True)
    club.reply("Bea", coming=True)
    seat_first_round(invitation.party)
    with pytest.raises(Refusal, match="has been seated"):
        cancel_night(invitation)


def test_a_finished_party_becomes_a_group_with_that_night_in_its_season(club, host_client):
    party = load(night_file(["Zoe", "Yan"], APRIL, club.dice, group=None), club.host)
    url = reverse("group-from-party", args=[party.host_token])
    assert url in host_client.get(reverse("console", args=[party.host_token])).text
    host_client.post(url, {"name": "Book Club", "time_zone": "Europe/London"})
    club.group = Group.objects.get(name="Book Club", owner=club.host, time_zone="Europe/London")
    assert {name: her.nights for name, her in club.standings().items()} == {"Zoe": 1, "Yan": 1}
    assert host_client.get(url).url == reverse("group", args=[club.group.pk])


def test_a_practice_party_cannot_become_a_group(club):
    with pytest.raises(Refusal, match="practice party"):
        keep_as_group(start_practice(club.host), "Pretend")


def test_a_new_group_starts_with_its_members_its_pattern_and_its_first_night(club, host_client):
    host_client.post(reverse("new-group"), NEW_GROUP)
    group = Group.objects.get(name="Dice Divas")
    party = group.parties.get()
    assert [member.name for member in group.members.all()] == ["Ann", "Bea", "Ann (2)"]
    assert suggested_date(group) == date(2031, 2, 13)
    assert (party.rules.wipeout, party.purse.buy_in) == (True, Decimal(6))
    assert (party.owner, party.invitation.starts) == (club.host, time(18, 30))


def test_a_new_groups_buy_in_brings_prizes_that_follow_the_turnout(club, host_client):
    names = "\n".join([*made_up_names(12), "Subs:", "Zoe"])
    typed = {"members": names, "buy_in": "5", "preset": "classic", "scoring": "cards"}
    page = host_client.post(reverse("new-group"), NEW_GROUP | typed, follow=True)
    assert "Put back" not in page.text
    party = Group.objects.get(name="Dice Divas").parties.get()
    assert sorted(plan.prize.value for plan in load_plans(party)) == [3, 4, 6, 12, 15, 20]
    assert (party.purse.for_guests, party.purse.round_to) == (12, 1)


@pytest.mark.parametrize(
    ("slip", "said"),
    [
        ({"name": "maple street"}, "already have a group called"),
        ({"members": "Ann\nBe\x07a"}, "control character"),
        ({"day": "0031-01-09"}, "Check the year"),
        ({"day": ""}, "Fill this in"),
        ({"buy_in": "-1"}, "is not an amount"),
        ({"time_zone": "../Mars"}, "Choose from the list"),
    ],
)
def test_a_slip_on_the_new_group_form_is_named_and_keeps_what_was_typed(
    club, host_client, slip, said
):
    page = host_client.post(reverse("new-group"), NEW_GROUP | slip).text
    assert said in page
    assert 'value="18:30"' in page
    assert (Group.objects.count(), Party.objects.count()) == (1, 1)


def test_the_host_changes_when_the_group_meets(club, host_client):
    settings = {"name": "Oak Street", "week": "last", "weekday": 0, "starts": "14:00"}
    page = host_client.post(reverse("group-settings", args=[club.group.pk]), settings, follow=True)
    assert "Meets the last Monday of the month, at 2:00 p.m." in page.text
    assert Group.objects.get().name == "Oak Street"


def test_deleting_a_group_keeps_its_nights_and_closes_its_links(club, host_client):
    results, rsvp = club.march.results, reverse("rsvp", args=[club.plan().token])
    host_client.post(reverse("delete-group", args=[club.group.pk]))
    assert (Group.objects.count(), Party.objects.count()) == (0, 2)
    assert club.march.results == results
    assert host_client.get(rsvp).status_code == 404
