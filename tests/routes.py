"""Every route in the URL conf, so that a new one is tested without being listed."""

import re
from typing import NamedTuple

from django.urls import URLResolver, get_resolver

from awards.rules.sponsors import checked_sponsor
from awards.services import reveal_awards
from awards.services.emcee import add_sponsors
from bunco_night.paper.sheets import SHEETS
from bunco_night.screens.console.actions import ACTIONS
from scoring.services.rounds import end_early
from tables.models import Invitation
from tests.evening import Evening
from tests.logos import picture

# The first part of a path, and the one kind of link that opens it.
OPENED_BY = {
    "console": "host",
    "pad": "scorekeeper",
    "cards": "guest",
    "board": "guest",
    "door": "door",
    "rsvp": "rsvp",
    "season": "season",
}
NAMED = {"act": ACTIONS, "sheet": SHEETS}
PLACEHOLDER = re.compile(r"<(?:\w+:)?(\w+)>")


class Route(NamedTuple):
    pattern: str

    @property
    def link(self):
        return OPENED_BY.get(self.pattern.split("/")[0])


def _routes(patterns, prefix=""):
    for each in patterns:
        pattern = prefix + str(each.pattern)
        if isinstance(each, URLResolver):
            yield from _routes(each.url_patterns, pattern)
        elif each.name in NAMED:
            yield from (Route(pattern.replace("<slug:name>", name)) for name in NAMED[each.name])
        # The admin's two regular expressions list its apps and catch what is left.
        elif "(?P<" not in pattern:
            yield Route(pattern)


ROUTES = list(_routes(get_resolver().url_patterns))
LINKED = [route for route in ROUTES if route.link]


class Linked(Evening):
    """A group's party that has every kind of link."""

    @classmethod
    def of(cls, guests=8, *, group="Maple Street", **content):
        pot = {"buy_in": "5.00"}
        made = super().of(guests, group=group, date="2099-03-05", pot=pot, **content)
        made.do(add_sponsors, [checked_sponsor("Elm Bakery", logo=picture())])
        made.invitation = Invitation.objects.create(party=made.party, starts="19:00", games=1)
        return made

    @property
    def tokens(self):
        self.party.refresh_from_db()
        roles = ("host", "scorekeeper", "guest", "door")
        return {role: self.party.token(role) for role in roles} | {
            "rsvp": self.invitation.token,
            "season": self.party.group.season_token,
        }

    def finish_early(self):
        self.play_round()
        self.do(end_early, 2)
        self.do(reveal_awards)

    def url(self, route, token=None):
        """The route's address for this party's first guest, round and table."""

        # Only what the route asks for is looked up, since sweeps make thousands of these.
        def value_of(placeholder):
            match placeholder[1]:
                case "token":
                    return self.tokens[route.link or "host"] if token is None else token
                case "guest":
                    return self.party.guests.first().pk
                case "member":
                    return self.party.guests.first().member_id
                case "sponsor":
                    return self.party.sponsors.first().pk
                case "table" | "round_number" | "section":
                    return 1
            return self.party.pk

        return "/" + PLACEHOLDER.sub(lambda found: str(value_of(found)), route.pattern)
