"""Moving a room with paper cards from round to round, on the console or the head table's phone."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.ceremony import ceremony
from bunco_night.screens.console.buttons import button
from bunco_night.screens.live_page import live_page
from bunco_night.web.access import WRITE, link_for
from bunco_night.web.forms import Number, OneOf, read
from bunco_night.web.refusals import done
from scoring.rules.night import Night
from scoring.rules.self_running import changing_tables
from scoring.services import bell
from scoring.services.paper_cards import call_round
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.roles import Role


class Step(StrEnum):
    NEXT = "next"
    BACK = "back"
    START_CLOCK = "start-clock"
    PAUSE_CLOCK = "pause-clock"
    RING = "ring"


class Calling(NamedTuple):
    url: str
    # 0 before the first is called.
    round: int
    heading: str
    target: int | None
    # The one button, and the few others that might be wanted.
    step: tuple[Step, str] | None
    others: tuple[tuple[Step, str], ...]


def calling(night: Night, url: str) -> Calling:
    played, rules = night.announced, night.rules
    if played is None:
        return Calling(url, 0, "", None, (Step.NEXT, "Start the first round"), ())
    running = bool(played.countdown and played.countdown.ends_at)
    steps = []
    if not played.bell and rules.timed and not running:
        steps.append((Step.START_CLOCK, "Start the clock"))
    if changing_tables(night) and not running:
        steps.append((Step.START_CLOCK, "Go on with the countdown"))
    if running:
        steps.append((Step.PAUSE_CLOCK, "Pause the clock"))
    if not played.bell:
        steps.append((Step.RING, "Ring the bell"))
    if played.number < rules.round_count:
        steps.append((Step.NEXT, "Next round"))
    first = steps.pop(0) if steps else None
    if played.number >= rules.round_count:
        steps.append((Step.NEXT, rules.words.say("Play another game")))
    if played.number > max(len(night.rounds), 1):
        steps.append((Step.BACK, "Back a round"))
    heading = rules.round_name(played.number)
    return Calling(url, played.number, heading, played.target, first, tuple(steps))


def calling_if_in_play(night: Night, url: str) -> Calling | None:
    return None if night.way.why_not_call or night.finished else calling(night, url)


def take_step(party: Party, round: int, step: Step, role: Role) -> str:
    if step is Step.RING:
        return bell.ring_bell(party, round, role)
    if step is Step.START_CLOCK:
        return bell.start_clock(party, round)
    if step is Step.PAUSE_CLOCK:
        # The clock may have called the next round while the finger was on its way.
        now = lock_night(party).announced
        return bell.pause_clock(party, now.number if now else round)
    if step is Step.NEXT:
        bell.call_next_round(party, seen=round)
    else:
        call_round(party, round - 1, seen=round)
    return ""


@button(round=Number(), step=OneOf(Step))
def call(party: Party, round: int, step: Step) -> str:
    return take_step(party, round, step, Role.HOST)


@dataclass(frozen=True)
class Caller(Screen):
    name = "caller"
    role = Role.SCOREKEEPER

    def parts(self, scene: Scene) -> list[Part]:
        shown = calling_if_in_play(scene.night, reverse("call", args=[self.token]))
        return [Part("calling", "paper_cards/calling.html", shown), ceremony(scene)]


@link_for(Role.SCOREKEEPER)
def caller(request: HttpRequest, party: Party) -> HttpResponse:
    screen = Caller(party.scorekeeper_token)
    return live_page(request, "paper_cards/caller.html", Scene(party), screen)


@link_for(Role.SCOREKEEPER, WRITE)
def call_from_a_table(request: HttpRequest, party: Party) -> HttpResponse:
    take_step(party, **read(request.POST, round=Number(), step=OneOf(Step)), role=Role.SCOREKEEPER)
    return done(request)
