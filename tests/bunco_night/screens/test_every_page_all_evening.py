"""Whatever a host presses, in any order, every page of the party and its season still opens."""

import os
from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from bunco_night.play.parties import change_rules
from scoring.services.bell import tick_clocks
from tables.rules.options import Scoring
from tests.evening import Evening, load
from tests.random_parties import random_awards, random_rules
from tests.routes import LINKED, Linked

pytestmark = pytest.mark.django_db
EVENINGS = int(os.environ.get("BUNCO_EVENINGS", 1))
STEPS = 12


class Host(Linked):
    """Each step is a method. One that does not apply just now is refused, as on a stale page."""

    def post(self, address, **values):
        reply = self.client.post(f"/console/{self.party.host_token}/{address}/", values)
        assert reply.status_code in (200, 409), (address, values)

    def press(self, button, **values):
        played = self.night.announced
        number = played.number if played else len(self.night.rounds)
        self.post(f"do/{button}", **{"round": number, **values})

    def any_guest(self):
        return self.rng.choice(list(self.night.guests))

    def play_a_round(self):
        self.press("seat")
        self.press("add-entry", table=1, seat=1, kind="bunco", key=f"k{self.rng.randrange(10**9)}")
        if played := self.night.current:
            for tally in played.tallies[self.rng.random() < 0.3 :]:
                winners = self.rng.sample(tally.sides, tally.shape.winner_count)
                self.press("declare", round=played.number, table=tally.number, winner=winners)

    def go_on_without_every_table(self):
        self.press("go-on-without")

    def switch_ways(self):
        self.do(change_rules, replace(self.night.rules, scoring=self.rng.choice(list(Scoring))))

    def call_or_ring(self):
        self.press("call", step=self.rng.choice(["next", "next", "back", "ring", "start-clock"]))
        tick_clocks(timezone.now() + timedelta(hours=1))

    def type_some_cards(self):
        guests = self.rng.sample(list(self.night.guests), 2)
        boxes = {f"wins-{guest}": self.rng.choice(["", 0, 1, 2, 9]) for guest in guests}
        first, last = sorted(self.rng.choices(range(1, 6), k=2))
        cover = self.rng.choice([{}, {"first": first, "rounds": last}])
        self.post("cards/save", guest=guests, **boxes, **cover)

    def finish_from_cards(self):
        self.type_some_cards()
        self.post("cards/save", finish="yes", traveler=self.any_guest())

    def end_the_night(self):
        self.press(self.rng.choice(["end-early", "make-last-round"]), last="yes")
        self.press("reveal")

    def play_on(self):
        self.press("play-on")
        self.press("go-on-from-cards", next=self.night.covered.last + 1)

    def think_again(self):
        self.press("take-back-game")
        self.press("reopen", table=1, round=max(len(self.night.rounds) - self.rng.randint(0, 1), 1))

    def leave_or_come_back(self):
        playing = self.rng.choice(["yes", "no"])
        self.press("set-playing", guest=self.any_guest(), playing=playing, when="now")


STEPS_TO_TAKE = [
    *[Host.play_a_round] * 2,
    Host.go_on_without_every_table,
    Host.switch_ways,
    Host.call_or_ring,
    Host.type_some_cards,
    Host.finish_from_cards,
    Host.end_the_night,
    Host.play_on,
    Host.think_again,
    Host.leave_or_come_back,
]


@pytest.mark.parametrize("seed", range(EVENINGS))
def test_every_page_opens_after_every_step_of_a_random_evening(client, seed):
    rng = Random(seed)
    rules = random_rules(rng) | {"scoring": rng.choice(list(Scoring)), "change_seconds": 10}
    host = Host.of(rng.randint(4, 8), rules=rules, awards=random_awards(rng), seated=seed % 3 < 2)
    host.client, host.rng = client, rng
    pages = [host.url(route) for route in LINKED if "/do/" not in route.pattern]
    pages = [page for page in pages if client.get(page).status_code != 405]
    opened_at = None
    for step in rng.sample(STEPS_TO_TAKE * 2, STEPS):
        step(host)
        if opened_at != (opened_at := host.night.revision):
            for page in pages:
                assert client.get(page).status_code < 500, (step.__name__, page)
            copy = Evening(load(host.exported | {"group": None}))
            assert copy.results["cards"] == host.results["cards"]
            assert copy.party.finished == host.party.finished
