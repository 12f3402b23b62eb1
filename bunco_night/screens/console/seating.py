"""The host saying who sits where: as people sat, and who stays put."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button, go_to
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.finding import alphabetical
from bunco_night.web.access import link_for
from bunco_night.web.forms import Flag, Number, Text
from scoring.services import rounds, seats
from tables.models import Party
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.seating import table_sizes


@link_for(Role.HOST)
def as_they_sat(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    night = scene.night
    if night.begun or night.finished or night.one_table_of_singles or night.way.why_not_seat:
        return redirect("console", party.host_token)
    # People may have spread out, two to a table.
    numbers = range(1, len(night.guests) // 2 + 2)
    planned = dict(enumerate(table_sizes(night.rules, len(night.playing)), 1))
    return console_page(
        request,
        "console/as_they_sat.html",
        scene,
        guests=[(g, night.name(g)) for g in alphabetical(night)],
        tables=[(night.table_name(n), planned.get(n, SEATS_AT_A_TABLE)) for n in numbers],
        seats=range(1, max([SEATS_AT_A_TABLE, *planned.values()]) + 1),
    )


@button(sat=Text(), only_these=Flag())
def seat_as_sat(party: Party, sat: str, only_these: bool) -> HttpResponse:
    """`sat` is guests' ids between dots, with 0 for an empty seat."""
    occupants = [
        int(each) or None for each in sat.split(".") if each.isdecimal() and len(each) < 16
    ]
    if not any(occupants):
        raise Refusal("Tap the names at the first table to begin.")
    rounds.seat_as_sat(party, occupants, only_these=only_these)
    return go_to("console", party)


@button(guest=Number(), stays=Flag())
def set_stays(party: Party, guest: int, stays: bool) -> str:
    return seats.set_stays(party, guest, stays=stays)
