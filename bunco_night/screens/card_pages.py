"""The guests' names, and each one's pages. The guests' link and the night's code both open them."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from bunco_night.live.screen import Scene
from bunco_night.pictures.luck import luck_picture
from bunco_night.pictures.night import path_through_tables, race_for_wins
from bunco_night.screens.card import Card, Lobby
from bunco_night.screens.finding import find_guests
from bunco_night.screens.live_page import live_page
from bunco_night.screens.rule_sheet import rule_sheet
from scoring.rules.luck import luck_of
from tables.models import Party


class Routes(NamedTuple):
    """By name. A guest stays on the link that they came in by."""

    names: str
    card: str
    rules: str
    pictures: str


class CardPages(NamedTuple):
    lobby_screen: type[Lobby]
    card_screen: type[Card]
    routes: Routes

    def names(self, request: HttpRequest, party: Party) -> HttpResponse:
        scene = Scene(party)
        found = find_guests(scene.night, request.GET.get("name", ""))
        return live_page(
            request,
            "card/find.html",
            scene,
            self.lobby_screen(self._token(party)),
            routes=self.routes,
            guests=[(guest, scene.night.name(guest)) for guest in found.guests],
            not_listed=found.not_listed,
        )

    def card(self, request: HttpRequest, party: Party, guest: int) -> HttpResponse:
        scene = Scene(party)
        if guest not in scene.night.guests:
            raise Http404
        screen = self.card_screen(self._token(party), guest)
        context = {"routes": self.routes, "has_pads": scene.night.way.has_pads}
        return live_page(request, "card/card.html", scene, screen, **context)

    def rules(self, request: HttpRequest, party: Party) -> HttpResponse:
        context = self._context(party) | rule_sheet(Scene(party))
        return render(request, "card/how_we_play.html", context)

    def pictures(self, request: HttpRequest, party: Party, guest: int) -> HttpResponse:
        night = Scene(party).night
        if guest not in night.guests:
            raise Http404
        name, suspense = night.name(guest), party.hide_leaders and not party.ceremony.revealed
        context = self._context(party) | {
            "guest": guest,
            "name": name,
            "path": path_through_tables(night, guest),
            "race": None if suspense else race_for_wins(night, guest),
            "luck": luck_picture(name, luck_of(night, guest)),
        }
        return render(request, "card/pictures.html", context)

    def _token(self, party: Party) -> str:
        return party.token(self.card_screen.role)

    def _context(self, party: Party) -> dict[str, object]:
        return {"party": party, "token": self._token(party), "routes": self.routes}
