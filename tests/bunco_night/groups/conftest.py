from datetime import date
from random import Random

import pytest

from awards.rules.season import Span
from bunco_night.groups.planning import plan_night
from bunco_night.groups.roll_call import roll_call
from bunco_night.groups.seasons import load_season
from bunco_night.play.made_up_names import made_up_names
from tables.services.replies import record_reply
from tests.evening import Evening, load
from tests.factories import HostFactory
from tests.seasons import GROUP, night_file

EIGHT = made_up_names(8)
MARCH, APRIL, MAY = date(2021, 3, 11), date(2021, 4, 8), date(2021, 5, 13)


class Club:
    """A group that has played one night, in March, addressed by its members' names."""

    def __init__(self, name=GROUP):
        self.name, self.host, self.dice = name, HostFactory(), Random(name)
        self.march = self.play(MARCH)
        self.group = self.march.party.group

    def play(self, day, names=EIGHT, **content):
        return Evening(
            load(night_file(names, day, self.dice, group=self.name, **content), self.host)
        )

    def member(self, name):
        return self.group.members.get(name=name)

    def plan(self, day=APRIL):
        self.invitation = plan_night(self.group, day)
        return self.invitation

    def reply(self, name, coming=False, sub=""):
        return record_reply(self.invitation, self.member(name), coming=coming, substitute_name=sub)

    @property
    def roll(self):
        return roll_call(self.invitation)

    @property
    def coming(self):
        return sorted(guest.name for guest in self.invitation.party.guests.filter(playing=True))

    def standings(self, span=None):
        return {her.person.name: her for her in load_season(self.group, span or Span()).standings}

    @property
    def cards(self):
        return {name: her.card for name, her in self.standings().items()}


@pytest.fixture
def club(db):
    return Club()


@pytest.fixture
def host_client(club, client):
    client.force_login(club.host, "django.contrib.auth.backends.ModelBackend")
    return client
