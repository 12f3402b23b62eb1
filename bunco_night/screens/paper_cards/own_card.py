"""A guest typing in their own card, from the night's code."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from bunco_night.live.screen import Scene
from bunco_night.screens.paper_cards.columns import columns, read_card
from bunco_night.web.access import FORM, link_for
from scoring.rules.card_rounds import card_to_edit, cover_of
from scoring.rules.typed_cards import TypedCard
from scoring.services.paper_cards import type_own_card, why_not_own_card
from tables.models import Party
from tables.rules.roles import Role


@link_for(Role.SCOREKEEPER, FORM)
def own_card(request: HttpRequest, party: Party, guest: int) -> HttpResponse:
    scene = Scene(party)
    night, back = scene.night, reverse("own-card", args=[party.scorekeeper_token, guest])
    if guest not in night.guests:
        raise Http404
    if request.method == "POST":
        type_own_card(party, guest, read_card(request.POST, night.name(guest)) or TypedCard())
        return HttpResponseClientRedirect(back)
    card = card_to_edit(night, guest, cover_of(night))
    context = {
        "party": party,
        "name": night.name(guest),
        "back": back,
        "covers": card.covers,
        "why_not": why_not_own_card(night, guest),
        "boxes": [(column, card.figures.get(column.figure)) for column in columns(scene)],
    }
    return render(request, "paper_cards/own_card.html", context)
