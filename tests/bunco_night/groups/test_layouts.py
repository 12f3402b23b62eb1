import pytest
from django.urls import reverse

from bunco_night.groups.customs import customs_of
from scoring.services.rounds import seat_first_round
from tests.bunco_night.groups.conftest import APRIL, EIGHT, MAY
from tests.evening import Evening


@pytest.mark.parametrize("april_is_played", [False, True])
def test_a_group_remembers_its_choice_of_no_ghosts(client, club, april_is_played):
    april = club.plan(APRIL).party
    if april_is_played:
        for name in EIGHT:
            club.reply(name, coming=True)
        seat_first_round(april)
    june, may = club.plan(MAY.replace(month=6)).party, club.plan(MAY).party
    for name in EIGHT[:6]:
        club.reply(name, coming=True)
    url = reverse("act", args=[may.host_token, "choose-groups-layout"])
    assert url in client.get(reverse("console", args=[may.host_token])).text
    assert club.roll.empty_seats == 2

    client.post(url, {"ghosts": "no"}, headers={"hx-request": "true"})

    ghosts = [Evening(night).night.rules.ghosts for night in (club.march.party, april, may, june)]
    assert ghosts == [True, april_is_played, False, False]
    assert club.roll.empty_seats == 0
    assert not customs_of(club.group).rules.ghosts
    assert not club.plan(MAY.replace(month=7)).party.rules.ghosts
