"""Opening a pad: for a table, for a guest or for the room, in whichever way of keeping score."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.dice_pad import DicePad, DicePadWithGuest
from bunco_night.screens.live_page import live_page
from bunco_night.screens.pad import Pad, PadWithGuest
from bunco_night.screens.section_pad import SectionPad, sections_to_score
from bunco_night.screens.winners_pad import (
    MOST_TABLES_ON_A_TABLET,
    RoomPad,
    WinnersPad,
    WinnersPadWithGuest,
)
from bunco_night.web.access import link_for
from scoring.rules.in_words import scoring_table
from tables.models import Party
from tables.rules.limits import MAX_GUESTS
from tables.rules.options import Scoring
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.roles import Role


class Way(NamedTuple):
    at_a_table: type[Pad]
    with_a_guest: type[Pad]
    template: str
    # The words and the relative address of each other way.
    others: tuple[tuple[str, str], ...]
    style: str = ""
    # What its address has after the table or the guest.
    ending: str = ""

    @property
    def streams(self) -> dict[str, str]:
        return {"table": self.at_a_table.name, "guest": self.with_a_guest.name}


NO_DICE = ("No dice? Roll on this phone", "dice/")
ROLLS = Way(Pad, PadWithGuest, "pad/pad.html", (("Just tap the winners", "?winners"), NO_DICE))
WINNERS = Way(
    WinnersPad,
    WinnersPadWithGuest,
    "pad/winners.html",
    (("Tap every roll", "?keys"), NO_DICE),
    style="winners-only",
)
DICE = Way(
    DicePad,
    DicePadWithGuest,
    "pad/pad.html",
    (("Use real dice", "../?keys"),),
    style="rolls-dice",
    ending="dice/",
)


@link_for(Role.SCOREKEEPER)
def pad(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    scene = Scene(party)
    way = _way_asked_for(request, scene)
    return redirect(request.path + way.ending) if way.ending else _at(request, scene, way, table)


@link_for(Role.SCOREKEEPER)
def dice_pad(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    return _at(request, Scene(party), DICE, table)


@link_for(Role.SCOREKEEPER)
def pad_with(request: HttpRequest, party: Party, guest: int) -> HttpResponse:
    scene = Scene(party)
    way = _way_asked_for(request, scene)
    return redirect(request.path + way.ending) if way.ending else _with(request, scene, way, guest)


@link_for(Role.SCOREKEEPER)
def dice_pad_with(request: HttpRequest, party: Party, guest: int) -> HttpResponse:
    return _with(request, Scene(party), DICE, guest)


@link_for(Role.SCOREKEEPER)
def room_pad(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    if scene.night.table_count > MOST_TABLES_ON_A_TABLET and sections_to_score(scene.night):
        return redirect("sections", party.scorekeeper_token)
    return _open(request, "pad/room.html", scene, RoomPad(party.scorekeeper_token))


@link_for(Role.SCOREKEEPER)
def sections(request: HttpRequest, party: Party) -> HttpResponse:
    if not (choices := sections_to_score(Scene(party).night)):
        return redirect("room-pad", party.scorekeeper_token)
    return render(request, "pad/sections.html", {"party": party, "sections": choices})


@link_for(Role.SCOREKEEPER)
def section_pad(request: HttpRequest, party: Party, section: int) -> HttpResponse:
    scene = Scene(party)
    names = {number: each.name for number, each in enumerate(sections_to_score(scene.night), 1)}
    screen = SectionPad(party.scorekeeper_token, section)
    return _open(request, "pad/room.html", scene, screen, section=names.get(section, "Sections"))


def _way_asked_for(request: HttpRequest, scene: Scene) -> Way:
    if "keys" in request.GET:
        return ROLLS
    if "winners" in request.GET:
        return WINNERS
    if any(player.computer for player in scene.night.guests.values()):
        return DICE
    return WINNERS if scene.night.rules.scoring is Scoring.WINNERS else ROLLS


def _at(request: HttpRequest, scene: Scene, way: Way, table: int) -> HttpResponse:
    if not 1 <= table <= MAX_GUESTS // SEATS_AT_A_TABLE:
        raise Http404
    return _page(request, scene, way, way.at_a_table(scene.party.scorekeeper_token, table))


def _with(request: HttpRequest, scene: Scene, way: Way, guest: int) -> HttpResponse:
    token = scene.party.scorekeeper_token
    if guest not in scene.night.guests:
        return redirect("everyone", token)
    return _page(request, scene, way, way.with_a_guest(token, guest))


def _page(request: HttpRequest, scene: Scene, way: Way, screen: Pad) -> HttpResponse:
    scoring = scoring_table(scene.night.rules)
    return _open(request, way.template, scene, screen, way=way, scoring=scoring, night=scene.night)


def _open(
    request: HttpRequest, template: str, scene: Scene, screen: Screen, **context: object
) -> HttpResponse:
    if not scene.night.way.has_pads:
        return redirect("caller", screen.token)
    return live_page(request, template, scene, screen, **context)
