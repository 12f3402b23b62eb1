"""A guest's page as the night's one code opens it: the same card, and a way to keep score."""

from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.card import Card, Lobby
from scoring.rules.night import Night
from scoring.services.paper_cards import why_not_own_card
from tables.rules.roles import Role


class HandIn(NamedTuple):
    url: str
    is_in: bool


@dataclass(frozen=True)
class OwnLobby(Lobby):
    name = "own_lobby"
    role = Role.SCOREKEEPER


@dataclass(frozen=True)
class OwnCard(Card):
    name = "own_card"
    role = Role.SCOREKEEPER

    def parts(self, scene: Scene) -> list[Part]:
        return [*super().parts(scene), self._scorekeeping(scene.night)]

    def _scorekeeping(self, night: Night) -> Part:
        if not why_not_own_card(night, self.number):
            url = reverse("own-totals", args=[self.token, self.number])
            shown = HandIn(url, is_in=self.number in night.typed)
            return Part("scorekeeping", "paper_cards/hand_in.html", shown)
        has_pads = night.way.has_pads and not night.finished
        pad_url = reverse("pad-with", args=[self.token, self.number]) if has_pads else None
        return Part("scorekeeping", "card/keep_score.html", pad_url)
