"""The console's page for sponsors, and its choice of what the board shows."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse

from awards.queries import load_showing
from awards.rules.sponsors import MAX_LOGO_BYTES, Showing, checked_sponsor
from awards.services import emcee
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, until_the_room_changes
from bunco_night.screens.console.buttons import button
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.emcee import show_sponsors, showing_now
from bunco_night.web.access import WRITE, link_for
from bunco_night.web.forms import Number, OneOf, Text, read
from bunco_night.web.refusals import done
from tables.models import Party
from tables.rules.roles import Role

LABELS = {Showing.GAME: "The tables", Showing.SPONSORS: "Sponsors", Showing.TOTAL: "Total raised"}


class Choices(NamedTuple):
    token: str
    showing: Showing
    offered: tuple[tuple[Showing, str], ...]


def board_choices(party: Party, showing: Showing, *, has_total: bool) -> Choices | None:
    available = {Showing.SPONSORS: party.sponsors.exists(), Showing.TOTAL: has_total}
    offered = tuple((each, label) for each, label in LABELS.items() if available.get(each, True))
    return Choices(party.host_token, showing, offered) if len(offered) > 1 else None


def emcee_part(scene: Scene) -> Part:
    return Part("choices", "console/choices.html", _with_the_rules(scene, _for_a_benefit(scene)))


@until_the_room_changes
def _for_a_benefit(scene: Scene) -> Choices | None:
    """On the first page only for a benefit. Friends with a pot have raised nothing to announce."""
    party, showing = scene.party, load_showing(scene.party)
    announcing = showing in (Showing.SPONSORS, Showing.TOTAL)
    if announcing or party.ledger.exists() or party.sponsors.exists():
        return board_choices(party, showing, has_total=bool(scene.prizes.accounts))
    return None


def _with_the_rules(scene: Scene, choices: Choices | None) -> Choices | None:
    """While How we play is up, the way back to the tables is at hand."""
    showing = showing_now(scene)
    if showing is not Showing.RULES:
        return choices and choices._replace(showing=showing)
    offered = choices.offered if choices else ((Showing.GAME, LABELS[Showing.GAME]),)
    return Choices(scene.party.host_token, showing, (*offered, (showing, "How we play")))


@link_for(Role.HOST)
def emcee_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    choices = board_choices(party, load_showing(party), has_total=bool(scene.prizes.accounts))
    return console_page(
        request,
        "console/emcee.html",
        scene,
        sponsors=show_sponsors(party),
        choices=_with_the_rules(scene, choices),
    )


@link_for(Role.HOST, WRITE)
def add_sponsor(request: HttpRequest, party: Party) -> HttpResponse:
    typed, upload = read(request.POST, name=Text(), message=Text()), request.FILES.get("logo")
    sponsor = checked_sponsor(**typed, logo=upload.read(MAX_LOGO_BYTES + 1) if upload else None)
    emcee.add_sponsors(party, [sponsor])
    return done(request, f"Added {sponsor.name}.")


@button(sponsor=Number())
def remove_sponsor(party: Party, sponsor: int) -> str:
    emcee.remove_sponsor(party, sponsor)
    return ""


@button(showing=OneOf(Showing))
def show_on_board(party: Party, showing: Showing) -> str:
    emcee.show_on_board(party, showing)
    return ""
