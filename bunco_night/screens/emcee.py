"""What a host puts on the board besides the game: sponsors, the total raised, or the rules."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string
from django.urls import reverse

from awards.queries import load_showing
from awards.rules.sponsors import Showing
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, until_the_room_changes
from bunco_night.screens.rule_sheet import rule_sheet
from bunco_night.web.access import link_for
from scoring.rules.night import Night
from tables.models import Party
from tables.rules.roles import Role

SPONSORS_IN_A_STRIP = 3


class SponsorShown(NamedTuple):
    sponsor_id: int
    name: str
    message: str
    logo_url: str


class Feature(NamedTuple):
    """Takes the place of the tables and the awards, for as long as the emcee likes."""

    heading: str
    total: str = ""
    sponsors: tuple[SponsorShown, ...] = ()
    rules: str = ""


def show_sponsors(party: Party) -> tuple[SponsorShown, ...]:
    return tuple(
        SponsorShown(
            sponsor.pk,
            sponsor.name,
            sponsor.message,
            reverse("logo", args=[party.guest_token, sponsor.pk]) if sponsor.logo_type else "",
        )
        for sponsor in party.sponsors.defer("logo")
    )


@until_the_room_changes
def _chosen(scene: Scene) -> tuple[tuple[SponsorShown, ...], Showing]:
    return show_sponsors(scene.party), load_showing(scene.party)


def before_the_first_bell(night: Night) -> bool:
    played = night.announced
    return not night.finished and (not played or (played.number == 1 and not played.bell))


def showing_now(scene: Scene) -> Showing:
    """How we play gives way by itself, so that it never hides where to go."""
    _, showing = _chosen(scene)
    outstayed = showing is Showing.RULES and not before_the_first_bell(scene.night)
    return Showing.GAME if outstayed else showing


@until_the_room_changes
def _how_we_play(scene: Scene) -> Feature:
    sheet = render_to_string("parts/how_we_play.html", rule_sheet(scene))
    return Feature("How we play", rules=sheet)


def emcee_parts(scene: Scene) -> list[Part]:
    sponsors, showing = _chosen(scene)
    in_strip = sponsors if showing is not Showing.SPONSORS and _between_rounds(scene) else ()
    strips = tuple(
        in_strip[first : first + SPONSORS_IN_A_STRIP]
        for first in range(0, len(in_strip), SPONSORS_IN_A_STRIP)
    )
    return [
        Part("feature", "board/feature.html", feature(scene)),
        Part("strips", "board/strips.html", strips or None),
    ]


def feature(scene: Scene) -> Feature | None:
    sponsors, showing = _chosen(scene)
    if showing_now(scene) is Showing.RULES:
        return _how_we_play(scene)
    if showing is Showing.SPONSORS and sponsors:
        return Feature("With our thanks", sponsors=sponsors)
    if showing is Showing.TOTAL and (accounts := scene.prizes.accounts):
        heading = "Together we raised" if scene.night.finished else "Raised so far"
        return Feature(heading, total=scene.prizes.money(accounts.raised))
    return None


def _between_rounds(scene: Scene) -> bool:
    played, ceremony = scene.night.announced, scene.party.ceremony
    if played is None:
        return ceremony.over or not ceremony.begun
    return played.bell is not None or not played.begun


@link_for(Role.GUEST)
def logo(request: HttpRequest, party: Party, sponsor: int) -> HttpResponse:
    found = get_object_or_404(party.sponsors.exclude(logo_type=""), pk=sponsor)
    return HttpResponse(bytes(found.logo), content_type=found.logo_type)
