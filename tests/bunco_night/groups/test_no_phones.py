from django.urls import reverse

from bunco_night.groups.customs import customs_as_data, customs_of
from bunco_night.groups.planning import plan_night
from tests.bunco_night.groups.conftest import APRIL, MAY
from tests.bunco_night.groups.test_group_file import hand


def go_without_phones(client, party):
    client.post(reverse("act", args=[party.host_token, "choose-phones"]), {"phones": "no"})


def test_a_group_remembers_that_it_has_no_phones_and_so_does_its_file(client, club):
    april = club.plan(APRIL).party
    club.plan(MAY)
    assert "phones" not in customs_as_data(customs_of(club.group))
    go_without_phones(client, april)
    for group in (club.group, hand(club.group)):
        plan_night(group, MAY.replace(month=6))
        nights = group.parties.in_order_of_play()
        assert [night.has_phones for night in nights] == [True, False, False, False]


def test_a_night_that_is_over_does_not_choose_for_those_to_come(client, club):
    april = club.plan(APRIL).party
    go_without_phones(client, club.march.party)
    april.refresh_from_db()
    assert april.has_phones


def test_a_hosted_group_still_replies_from_home(host_client, club, settings):
    settings.PUBLIC_URL = "https://bunco.example"
    go_without_phones(host_client, club.plan(APRIL).party)
    page = host_client.get(reverse("group-night", args=[club.invitation.pk])).text
    assert reverse("rsvp", args=[club.invitation.token]) in page
