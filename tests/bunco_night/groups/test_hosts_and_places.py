"""Who hosts a night, where it is, and what the group is told."""

import io
from datetime import date, time
from random import Random

import pytest
from django.core.management import call_command
from django.urls import reverse

from bunco_night.groups.planning import plan_night, suggested_date
from tables.models import Group, Party
from tables.services.members import change_member, delete_member
from tests.bunco_night.groups.pages import NewClub
from tests.evening import load
from tests.seasons import night_file

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(client):
    return NewClub(client)


@pytest.mark.parametrize("bettys", ["", "2 Oak Lane"])
def test_a_night_given_to_another_host_leaves_the_old_hosts_typed_address(club, bettys):
    change_member(club.member("Betty"), "Betty", address=bettys)
    club.change(club.invitation, place="Alice's, 1 Elm St")
    club.post("give-night-away", club.invitation, member=club.member("Betty").pk)
    assert club.nights[0].place == bettys


def test_a_place_typed_with_the_new_host_stands(club):
    club.change(club.invitation, hostess=club.member("Betty"), place="Luigi's")
    assert club.nights[0].place == "Luigi's"


def test_deleting_a_member_leaves_the_address_of_somebody_who_shares_it(club):
    for name in ("Alice", "Betty"):
        change_member(club.member(name), name, address="1 Elm St")
    club.plan_next()
    delete_member(club.member("Alice"))
    assert [night.place for night in club.nights] == ["", "1 Elm St"]


def test_after_half_a_trade_each_nights_page_offers_the_other_half(club):
    february = club.plan_next()
    for changed, other in [(club.invitation, february), (february, club.invitation)]:
        first, second = changed.hostess, other.hostess
        club.change(changed, hostess=second)
        for night in club.nights:
            page = club.page("group-night", night)
            assert f"Give {other.party} to {first}" in page
            assert reverse("give-night-away", args=[other.pk]) in page
        club.post("give-night-away", other, member=first.pk)
        for night in (february, club.invitation):
            night.refresh_from_db()
    assert club.hosts == ["Alice", "Betty"]


def test_the_chats_invitation_has_the_rsvp_link_only_on_a_hosted_site(club, settings):
    assert club.invitation.token not in club.page("chat")
    settings.PUBLIC_URL = "http://testserver"
    assert f"http://testserver/rsvp/{club.invitation.token}/" in club.page("chat")


def test_a_rehearsed_party_joins_the_group_whose_name_is_typed(club):
    club.host.is_superuser = True
    club.host.save()
    call_command("rehearse", "--guests", "4", "--rules", '{"games": 1}', stdout=io.StringIO())
    party = Party.objects.get(group=None)
    club.client.post(reverse("group-from-party", args=[party.host_token]), {"name": "elm street"})
    assert Group.objects.get().parties.contains(party)


def test_a_party_that_becomes_a_group_is_asked_how_often_and_where(club):
    tuesday = date(2061, 3, 8)
    party = load(night_file(["Zoe", "Yan"], tuesday, Random(1), rounds=1, group=None), club.host)
    url = reverse("group-from-party", args=[party.host_token])
    assert all(words in club.client.get(url).text for words in ("You meet", "A fixed venue"))
    answers = {"name": "Tuesdays", "week": "every", "venue": "The hall", "starts": "13:30"}
    club.client.post(url, answers)
    group = Group.objects.get(name="Tuesdays")
    night = plan_night(group, suggested_date(group))
    assert (night.party.day, night.starts) == (date(2061, 3, 15), time(13, 30))
    assert (night.hostess, night.place) == (None, "The hall")
