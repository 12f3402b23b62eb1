"""Whatever is deleted comes back as it was, and undoes nothing else."""

import pytest
from django.urls import reverse

from bunco_night.groups.group_file.exporting import export_group
from tables.models import Group, Party
from tables.rules.members import Membership
from tables.services.members import add_members, change_member, delete_member, merge_members
from tests.bunco_night.groups.conftest import MAY
from tests.evening import Evening
from tests.factories import HostFactory
from tests.stored import every_row

DELETED = "/admin/deleted/"
# They say only that something was written.
COUNTERS = ("revision", "room_revision")


def delete(client, party):
    url = reverse("admin:tables_party_delete", args=[party.pk])
    assert f"Deleted {party}." in client.post(url, {"post": "yes"}, follow=True).text


def bring_back(client, row, **more):
    return client.post(DELETED, {"kind": row._meta.model_name, "id": row.pk, **more})


def stored():
    rows = every_row()
    del rows["awards.KeptOutcomes"]
    parties = Party.objects.order_by("pk").values()
    return rows | {"tables.Party": [party | dict.fromkeys(COUNTERS) for party in parties]}


def test_an_unfinished_party_comes_back_with_its_links_and_undoes_no_other(club, host_client):
    deleted, other = Evening.of(8, owner=club.host), Evening.of(4, owner=club.host)
    deleted.tap("Ann", "bunco")
    before, pad = deleted.exported, f"/pad/{deleted.party.scorekeeper_token}/1/"
    assert "Bring back" not in host_client.get("/admin/tables/party/").text
    delete(host_client, deleted.party)
    assert host_client.get(pad).status_code == 404
    assert "Bring back a deleted party" in host_client.get("/admin/tables/party/").text
    other.tap("Ann", "mini")

    bring_back(host_client, deleted.party)
    assert (deleted.exported, other.totals()) == (before, (5, 0))
    assert host_client.get(pad).status_code == 200


@pytest.mark.parametrize("order", [("night",), ("group",), ("night", "group"), ("group", "night")])
def test_nights_and_their_group_come_back_row_for_row_in_any_order(club, host_client, order):
    club.plan()
    club.reply("Ann", sub="Zoe")
    export_group(club.group)
    before, season = stored(), club.cards
    nights = [club.march.party, club.invitation.party]
    if "night" in order:
        for night in nights:
            delete(host_client, night)
        assert club.cards == {}
    if "group" in order:
        host_client.post(reverse("delete-group", args=[club.group.pk]))
        assert not Group.objects.exists()
    for what in order:
        for row in nights if what == "night" else [club.group]:
            bring_back(host_client, row)
    assert (stored(), club.cards) == (before, season)


def test_a_night_comes_back_to_its_members_as_they_now_are(club, host_client):
    wins = {name: card.wins for name, card in club.cards.items()}
    delete(host_client, club.march.party)
    (beatrice,) = add_members(club.group, ["Beatrice"], Membership.REGULAR)
    merge_members(club.member("Bea"), beatrice)
    change_member(club.member("Ann"), "Anne")
    delete_member(club.member("Cleo"))
    bring_back(host_client, club.march.party)
    now = {"Ann": "Anne", "Bea": "Beatrice", "Cleo": "Former member"}
    expected = {now.get(name, name): count for name, count in wins.items()}
    assert {name: card.wins for name, card in club.cards.items()} == expected
    assert "Cleo" not in str(club.march.exported)


def test_only_its_own_host_brings_a_party_back_or_erases_it(club, host_client):
    party = club.play(MAY).party
    delete(host_client, party)
    host_client.force_login(HostFactory(), "django.contrib.auth.backends.ModelBackend")
    assert party.name not in host_client.get(DELETED).text
    bring_back(host_client, party, erase="yes")
    host_client.force_login(club.host, "django.contrib.auth.backends.ModelBackend")
    assert party.name in host_client.get(DELETED).text
    for _ in range(2):
        assert bring_back(host_client, party, erase="yes").status_code == 302
    assert list(Party.including_hidden.all()) == [club.march.party]
