"""The keys of a night on paper cards, other than the cards' figures."""

from typing import Any

from bunco_night.party_file.places import at
from bunco_night.party_file.schema import CalledItem, PartyItem
from scoring.models import Bell, Clock
from scoring.rules.night import Night
from scoring.rules.typed_cards import Covers
from tables.models import Party, Round
from tables.rules.house_rules import HouseRules
from tables.rules.refusal import Refusal


def check_paper_night(item: PartyItem, rules: HouseRules) -> None:
    if item.called and item.called.round > rules.round_count:
        raise Refusal(f"called: the games hold only {rules.round_count} rounds.")
    places = {f"guests, {g.name}, card, covers": g.card and g.card.covers for g in item.guests}
    for place, covers in (places | {"cards_cover": item.cards_cover}).items():
        if covers:
            with at(place):
                Covers(*covers).check(rules.round_count)


def store_called(party: Party, item: CalledItem) -> None:
    called = Round.objects.create(party=party, number=item.round, called=True)
    if item.rung:
        Bell.objects.create(round=called)
    if item.seconds_left is not None:
        Clock.objects.create(round=called, seconds_left=item.seconds_left)


def export_paper_night(night: Night) -> dict[str, Any]:
    keys: dict[str, Any] = {}
    if night.handed_over and night.handed_over.at_the_end:
        keys["traveler"] = night.name(night.handed_over.guest)
    if night.cards_cover:
        keys["cards_cover"] = list(night.cards_cover)
    if called := night.called:
        keys["called"] = {"round": called.number, "rung": called.bell is not None}
        if called.countdown:
            keys["called"]["seconds_left"] = called.countdown.seconds_left
    return keys
