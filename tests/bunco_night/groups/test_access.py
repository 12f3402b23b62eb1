"""Every route is tried, so that one added later cannot be left open."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from tables.models import Group, Invitation, Member
from tables.rules.roles import Role
from tests.bunco_night.groups.conftest import Club

pytestmark = pytest.mark.django_db

ROUTES = {
    str(route.pattern): route.name
    for included in get_resolver().url_patterns
    for route in getattr(included, "url_patterns", [])
    if route.pattern.regex.pattern.startswith(("^groups", "^rsvp", "^season"))
}


def urls(section, club, **instead):
    assert any(pattern.startswith(section) for pattern in ROUTES)
    for pattern, name in ROUTES.items():
        if pattern.startswith(section):
            owners = {"groups/member": club.member("Ann"), "groups/night": club.invitation}
            tokens = {"rsvp": club.invitation.token, "season": club.group.season_token}
            values = {
                "pk": owners.get(pattern.partition("/<")[0], club.group).pk,
                "token": tokens.get(section, club.march.party.host_token),
                "member": club.member("Ann").pk,
                "party": club.march.party.pk,
                **instead,
            }
            yield reverse(
                name, kwargs={key: values[key] for key in re.findall(r":(\w+)>", pattern)}
            )


def stored():
    return [list(model.objects.values()) for model in (Group, Invitation, Member)]


@pytest.fixture(autouse=True)
def planned(club):
    club.plan()


@pytest.fixture
def other(db):
    other = Club("Oak Street")
    other.plan()
    return other


def test_one_host_cannot_see_or_change_anothers_groups(club, other, host_client):
    before = stored()
    for url in urls("groups", other):
        if url not in (reverse("groups"), reverse("new-group"), reverse("upload-group")):
            answers = {host_client.get(url).status_code, host_client.post(url).status_code}
            assert answers - {405} == {404}, url
    assert "Oak Street" not in host_client.get(reverse("groups")).text
    assert stored() == before


def test_a_host_cannot_pick_anothers_member(club, other, host_client):
    before, stranger = stored(), other.member("Bea").pk
    sent = {"member": stranger, "answer": "yes"}
    for url in (
        reverse("merge-member", args=[club.member("Ann").pk]),
        reverse("answer-for", args=[club.invitation.pk]),
    ):
        assert host_client.post(url, sent).status_code == 404
    night = {"name": "April", "day": "2021-04-08", "starts": "19:00", "hostess": stranger}
    page = host_client.post(reverse("change-night", args=[club.invitation.pk]), night).text
    assert "Choose from the list" in page
    assert stored() == before


def test_a_hosts_pages_need_her_to_sign_in_and_her_buttons_need_her_own_page(club, client):
    for url in urls("groups", club):
        assert client.get(url).url.startswith(reverse("admin:login")), url
    forged = Client(enforce_csrf_checks=True)
    forged.force_login(club.host, "django.contrib.auth.backends.ModelBackend")
    assert {forged.post(url).status_code for url in urls("groups", club)} == {403}


@pytest.mark.parametrize("section", ["rsvp", "season"])
def test_a_members_link_shows_no_other_link_and_no_other_link_opens_its_pages(
    club, client, section
):
    links = {"rsvp": club.invitation.token, "season": club.group.season_token}
    own = links.pop(section)
    parties = (club.march.party, club.invitation.party)
    others = [*links.values(), *(party.token(role) for party in parties for role in Role)]
    for url in urls(section, club):
        response = client.get(url)
        assert response.status_code == 200
        assert not response.cookies
        assert not [token for token in others if token in response.text], url
        assert "/groups/" not in response.text
    for token in others:
        assert {client.get(url).status_code for url in urls(section, club, token=token)} == {404}
    for page in ("console", "cards", "board"):
        assert client.get(reverse(page, args=[own])).status_code == 404


def test_a_link_reaches_no_other_groups_members_or_nights(club, other, client):
    stranger, season = other.member("Ann").pk, club.group.season_token
    reply = reverse("reply", args=[club.invitation.token, stranger])
    assert client.post(reply, {"answer": "yes"}).status_code == 404
    for url in (
        reverse("season-member", args=[season, stranger]),
        reverse("season-night", args=[season, other.march.party.pk]),
        reverse("season-night", args=[season, club.invitation.pk]),
    ):
        assert client.get(url).status_code == 404
    assert club.coming == other.coming == []


def test_the_season_link_is_read_only(club, client):
    assert {client.post(url).status_code for url in urls("season", club)} == {405}


def test_a_replaced_link_stops_working(club, host_client):
    host_client.post(reverse("new-season-link", args=[club.group.pk]))
    host_client.post(reverse("new-rsvp-link", args=[club.invitation.pk]))
    old = [*urls("rsvp", club), *urls("season", club)]
    assert {host_client.get(url).status_code for url in old} == {404}
    club.group.refresh_from_db()
    assert host_client.get(reverse("season", args=[club.group.season_token])).status_code == 200
