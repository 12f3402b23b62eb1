from functools import lru_cache
from threading import Lock
from typing import Annotated

import msgspec
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django_htmx.http import retarget

from bunco_night.live.screen import Scene
from bunco_night.play.flow import moving_on
from bunco_night.screens.access import WRITE, link_for
from bunco_night.screens.dice_pad import DicePad
from bunco_night.screens.live_page import live_page
from bunco_night.screens.pad import Pad
from bunco_night.screens.posted import Posted
from bunco_night.screens.refusals import done
from scoring.rules.in_words import scoring_table
from scoring.rules.taps import Tap
from scoring.services.bell import ring_bell, take_back_bell
from scoring.services.results import BeforeTheBell, finish_table, reopen_table
from scoring.services.taps import record_taps, roll_dice
from tables.models import Party
from tables.rules.limits import MAX_GUESTS
from tables.rules.places import HEAD_TABLE, SEATS_AT_A_TABLE
from tables.rules.refusal import Refusal
from tables.rules.roles import Role

TAPS_IN_A_REQUEST = 50
TAPS = msgspec.json.Decoder(Annotated[list[Tap], msgspec.Meta(max_length=TAPS_IN_A_REQUEST)])


@link_for(Role.SCOREKEEPER)
def pad(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    scene = Scene(party)
    if any(player.computer for player in scene.night.guests.values()) and "keys" not in request.GET:
        return redirect("dice-pad", party.scorekeeper_token, table)
    return _page(request, scene, Pad(party.scorekeeper_token, table))


@link_for(Role.SCOREKEEPER)
def dice_pad(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    return _page(request, Scene(party), DicePad(party.scorekeeper_token, table))


def _page(request: HttpRequest, scene: Scene, screen: Pad) -> HttpResponse:
    if not 1 <= screen.number <= MAX_GUESTS // SEATS_AT_A_TABLE:
        raise Http404
    return live_page(
        request,
        "pad/pad.html",
        scene,
        screen,
        table_name=scene.night.table_name(screen.number),
        rolls_dice=isinstance(screen, DicePad),
        scoring=scoring_table(scene.night.rules),
    )


@link_for(Role.SCOREKEEPER, WRITE)
def taps(request: HttpRequest, party: Party) -> HttpResponse:
    """A phone's queue, as JSON. Every tap in it is stored once this answers 200."""
    try:
        queue = TAPS.decode(request.body)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f"Those taps could not be read: {error}.") from None
    with _turn_to_write(party.pk):
        return JsonResponse({"uncounted": record_taps(party, queue)})


@lru_cache
def _turn_to_write(party_id: int) -> Lock:
    """Only for speed: SQLite makes a waiting writer sleep for longer and longer between tries."""
    return Lock()


@link_for(Role.SCOREKEEPER, WRITE)
def roll(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    posted = Posted(request)
    roll_dice(party, posted.number("round"), table, posted.text("seating"), posted.number("seen"))
    return done(request)


@link_for(Role.SCOREKEEPER, WRITE)
def finish(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    posted = Posted(request)
    number, totals = posted.number("round"), posted.numbers("total")
    try:
        with moving_on(party):
            finish_table(
                party, number, table, totals_seen=totals, confirmed=posted.flag("confirmed")
            )
    except BeforeTheBell as question:
        context = {"question": question, "round": number, "totals": totals}
        return retarget(render(request, "pad/confirm_finish.html", context), "#question")
    return done(request)


@link_for(Role.SCOREKEEPER, WRITE)
def reopen(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    with moving_on(party):
        reopen_table(party, Posted(request).number("round"), table, Role.SCOREKEEPER)
    return done(request)


@link_for(Role.SCOREKEEPER, WRITE)
def bell(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    if table != HEAD_TABLE:
        raise Refusal("Only the head table and the host can ring it.")
    posted = Posted(request)
    service = ring_bell if posted.flag("ring") else take_back_bell
    service(party, posted.number("round"), Role.SCOREKEEPER)
    return done(request)
