"""What the console shows of a night on paper cards."""

from typing import NamedTuple

from django.urls import reverse

from awards.rules.categories import Category
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button
from bunco_night.screens.console.layouts import Offer, offer_layouts
from bunco_night.screens.paper_cards.calling import Calling, calling
from bunco_night.web.forms import Number
from scoring.rules.card_doubts import card_doubts
from scoring.services.paper_cards import vouch_for_card
from tables.models import Party


class Stage(NamedTuple):
    token: str
    guests: int
    cards_in: int
    calling: Calling
    offer: Offer | None = None


class ToCheck(NamedTuple):
    guest: int
    name: str
    figures: str


class Checks(NamedTuple):
    token: str
    doubts: tuple[str, ...]
    cards: tuple[ToCheck, ...]


def paper_stage(scene: Scene, token: str) -> Part:
    night, url = scene.night, reverse("act", args=[token, "call"])
    offer = None if night.announced else offer_layouts(scene)
    stage = Stage(token, len(night.playing), len(night.typed), calling(night, url), offer)
    return Part("stage", "paper_cards/stage.html", stage)


def card_checks(scene: Scene, token: str) -> Part:
    """Once the winners are known: totals that cannot be right, and prizes won on a guest's word."""
    night, checks = scene.night, None
    if night.finished and night.typed:
        doubts, cards = tuple(card_doubts(night)), _winners_own_cards(scene)
        checks = Checks(token, doubts, cards)
    return Part("checks", "paper_cards/checks.html", checks)


def _winners_own_cards(scene: Scene) -> tuple[ToCheck, ...]:
    night = scene.night
    winners = {
        guest: night.typed[guest]
        for verdict in scene.prizes.verdicts
        if verdict.plan.category not in (Category.DRAW, Category.CUSTOM, Category.TRAVELER)
        for guest in (*verdict.winners, *verdict.tied)
        if guest in night.typed
    }
    return tuple(
        ToCheck(guest, night.name(guest), card.in_words)
        for guest, card in winners.items()
        if card.unchecked
    )


@button(guest=Number())
def card_is_right(party: Party, guest: int) -> str:
    return vouch_for_card(party, guest)
