"""A room with no phones: the host's choice, and the pages that such a room does without."""

from functools import wraps
from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import go_to
from bunco_night.web.access import View
from tables.models import Party
from tables.rules.options import Scoring
from tables.rules.places import HEAD_TABLE


class _Choice(NamedTuple):
    token: str
    has_phones: bool


class ScoringHere(NamedTuple):
    label: str
    url: str


def scoring_here(scene: Scene) -> ScoringHere:
    night, token = scene.night, scene.party.scorekeeper_token
    if night.scoring_on_one_screen is Scoring.ROLLS:
        return ScoringHere("Keep score on this screen", reverse("pad", args=[token, HEAD_TABLE]))
    return ScoringHere("Score every table on this screen", reverse("room-pad", args=[token]))


def phones_choice(party: Party) -> Part:
    choice = _Choice(party.host_token, party.has_phones) if settings.PHONES_CAN_JOIN else None
    return Part("phones", "console/phones.html", choice)


def only_with_phones(page: View) -> View:
    """For a page of codes. Without phones, whoever has it open is led back to the console."""

    @wraps(page)
    def shown(request: HttpRequest, party: Party) -> HttpResponse:
        if party.has_phones:
            return page(request, party)
        if "HX-Request" in request.headers:
            return go_to("console", party)
        return redirect("console", party.host_token)

    return shown
