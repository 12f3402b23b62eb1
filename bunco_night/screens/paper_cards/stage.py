"""What the console shows of a night on paper cards."""

from typing import NamedTuple

from django.urls import reverse

from awards.rules.categories import Category
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.play.door import play_with_those_checked_in
from bunco_night.screens.console.buttons import button
from bunco_night.screens.console.layouts import Offer, offer_layouts
from bunco_night.screens.paper_cards.calling import Calling, calling
from bunco_night.screens.paper_cards.last_bell import LastBell, last_bell
from bunco_night.web.forms import Number
from scoring.rules.card_doubts import card_doubts
from scoring.rules.typed_cards import Covers
from scoring.services import playing_on
from scoring.services.card_rounds import correct_cover
from scoring.services.paper_cards import card_is_behind, vouch_for_card
from scoring.services.playing_on import only_just_played_on
from tables.models import Party
from tables.rules.seating import MIN_PLAYERS


class Stage(NamedTuple):
    token: str
    guests: int
    cards_in: int
    calling: Calling
    offer: Offer | None = None
    last_bell: LastBell | None = None
    # Where the door has let in only some, and the board would direct too many tables.
    checked_in: int = 0


class ToCheck(NamedTuple):
    guest: int
    name: str
    figures: str


class Checks(NamedTuple):
    token: str
    doubts: tuple[str, ...]
    cards: tuple[ToCheck, ...]


class _Ahead(NamedTuple):
    """Typed cards cover rounds that the pads have yet to play."""

    token: str
    rounds: str
    next_round: int | None
    earlier: Covers | None


class _PlayedOn(NamedTuple):
    token: str
    last: int


def paper_stage(scene: Scene, token: str) -> Part:
    night, url = scene.night, reverse("act", args=[token, "call"])
    offer = None if night.announced else offer_layouts(scene)
    cards_in = sum(not card_is_behind(night, guest) for guest in night.typed)
    stage = Stage(token, len(night.playing), cards_in, calling(night, url), offer, last_bell(scene))
    came = sum(night.guests[guest].checked_in for guest in night.playing)
    if MIN_PLAYERS <= came < len(night.playing) and not night.current:
        stage = stage._replace(checked_in=came)
    return Part("stage", "paper_cards/stage.html", stage)


def card_checks(scene: Scene, token: str) -> Part:
    """Once the winners are known: totals that cannot be right, and prizes won on a guest's word."""
    night, checks = scene.night, None
    if night.typed and not night.finished:
        return _while_in_play(scene, token)
    if night.finished and night.typed:
        doubts, cards = tuple(card_doubts(night)), _winners_own_cards(scene)
        checks = Checks(token, doubts, cards)
    return Part("checks", "paper_cards/checks.html", checks)


def _while_in_play(scene: Scene, token: str) -> Part:
    night, last = scene.night, scene.night.covered.last
    if only_just_played_on(scene.party, night):
        return Part("checks", "paper_cards/played_on.html", _PlayedOn(token, last))
    ahead, usual = None, night.covered.usual
    if night.on_pads and (night.covered.whole_night or last >= night.on_pads.number + night.ended):
        ahead = _Ahead(
            token,
            usual.in_words if usual else "the whole night",
            last + 1 if usual and last < night.rules.round_count else None,
            Covers(1, usual.first - 1) if usual and usual.first > 1 else None,
        )
    return Part("checks", "paper_cards/ahead.html", ahead)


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


@button(last=Number())
def cards_were_up_to(party: Party, last: int) -> str:
    return correct_cover(party, Covers(1, last))


@button(next=Number())
def go_on_from_cards(party: Party, next: int) -> str:
    return playing_on.go_on_from_cards(party, next)


@button()
def play_with_checked_in(party: Party) -> str:
    return play_with_those_checked_in(party)


@button()
def take_back_game(party: Party) -> str:
    return playing_on.take_back_game(party)


@button(guest=Number())
def card_is_right(party: Party, guest: int) -> str:
    return vouch_for_card(party, guest)
