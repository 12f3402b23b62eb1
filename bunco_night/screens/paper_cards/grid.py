"""The host's grid for typing in every card."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bunco_night.live.screen import Scene
from bunco_night.play.finishing import finish_regardless, open_before_finishing
from bunco_night.screens.console.buttons import button, go_to
from bunco_night.screens.finding import MOST_LISTED, alphabetical
from bunco_night.screens.live_page import live_page
from bunco_night.screens.paper_cards.columns import USUAL_FIGURES, columns, read_boxes
from bunco_night.screens.paper_cards.grid_rows import Box as Box
from bunco_night.screens.paper_cards.grid_rows import Grid, grid_row, other_rounds
from bunco_night.screens.paper_cards.grid_rows import Row as Row
from bunco_night.web.access import WRITE, link_for
from bunco_night.web.forms import Flag, Number, Numbers, Text, read
from scoring.rules.card_doubts import card_doubts
from scoring.rules.card_rounds import cover_of, cover_to_the_end, rounds_recorded
from scoring.rules.typed_cards import Covers
from scoring.services import paper_cards
from scoring.services.card_rounds import correct_cover, expect_cards
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.house_rules import RANGES
from tables.rules.roles import Role


@link_for(Role.HOST)
def grid(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    night, shown = scene.night, columns(scene, every="every" in request.GET)
    cover, played_out = cover_of(night), night.finished and not night.ended
    return live_page(
        request,
        "paper_cards/grid.html",
        scene,
        Grid(party.host_token),
        token=party.host_token,
        night=night,
        columns=shown,
        has_other_columns=len(shown) > len(USUAL_FIGURES),
        has_more_columns=shown != columns(scene, every=True),
        rows=[grid_row(night, guest, shown, cover) for guest in alphabetical(night)],
        in_a_hall=len(night.guests) > MOST_LISTED,
        cover=cover,
        most_rounds=night.length if played_out else RANGES["games"][1] * len(night.rules.targets),
        other_rounds=other_rounds(night, cover),
        doubts=card_doubts(night),
    )


@link_for(Role.HOST, WRITE)
def save_grid(request: HttpRequest, party: Party) -> HttpResponse:
    """The page sends only the boxes changed on it, so it never undoes another's typing."""
    maybe, posted = Number(required=False), request.POST
    sent = read(posted, guest=Numbers(), first=maybe, rounds=maybe, traveler=maybe, finish=Text())
    night = lock_night(party)
    if sent["first"] is not None:
        correct_cover(party, Covers(sent["first"], sent["rounds"] or cover_of(night).last))
    elif sent["rounds"] is not None:
        paper_cards.set_rounds_held(party, sent["rounds"])
    paper_cards.type_boxes(
        party, {g: read_boxes(posted, night.player(g).name, f"-{g}") for g in sent["guest"]}
    )
    if sent["traveler"] is not None:
        paper_cards.name_last_holder(party, sent["traveler"] or None)
    still_open = open_before_finishing(party) if sent["finish"] == "ask" else []
    if sent["finish"] in ("ask", "yes") and not still_open:
        messages.success(request, finish_regardless(party))
        return go_to("console", party)
    night = lock_night(party)
    context = {"doubts": card_doubts(night), "still_open": still_open}
    reply = render(request, "paper_cards/doubts.html", context)
    # Anything older that the stream brings would put back what the boxes held before.
    reply["Revision"] = night.revision
    return reply


@button(to_the_end=Flag())
def type_cards_for(party: Party, to_the_end: bool) -> HttpResponse:
    """From a night on pads: cards for the rest of it, or for its rounds so far."""
    night = lock_night(party)
    so_far = Covers(1, max(rounds_recorded(night), 1))
    expect_cards(party, cover_to_the_end(night) if to_the_end else so_far)
    return go_to("grid", party)
