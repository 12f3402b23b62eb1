"""A guest's own page: where to sit, and their score card."""

from dataclasses import dataclass
from typing import NamedTuple

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.ceremony import ceremony, final_to_play
from scoring.rules.cards import ScoreCard
from scoring.rules.directions import direction, next_table_of
from scoring.rules.night import Night
from scoring.rules.round_names import round_name, rounds_tonight
from scoring.rules.round_play import RoundPlay
from scoring.rules.typed_in_words import what_was_typed
from scoring.services.paper_cards import card_is_behind
from tables.rules.house_rules import HouseRules
from tables.rules.places import Place
from tables.rules.roles import Role


class Directions(NamedTuple):
    lead: str
    headline: str
    detail: str
    target: int | None = None


class CardShown(NamedTuple):
    card: ScoreCard
    rules: HouseRules
    typed_note: str = ""
    round_count: int = 0


@dataclass(frozen=True)
class Lobby(Screen):
    """The list of names, which rings and shows the awards like any card."""

    name = "lobby"
    role = Role.GUEST

    def parts(self, scene: Scene) -> list[Part]:
        return [ceremony(scene)]


@dataclass(frozen=True)
class Card(Screen):
    name = "card"
    role = Role.GUEST

    def table(self, night: Night) -> int | None:
        place = night.current.places.get(self.number) if night.current else None
        return place.table if place else None

    def directions(self, scene: Scene) -> list[Part]:
        night = scene.night
        direct = _to_a_seat if night.way.has_pads else _on_paper
        in_play = self.number in night.guests and not night.finished
        shown = direct(night, self.number) if in_play else None
        if (final := final_to_play(scene)) and self.number in final.tied:
            shown = Directions(final.plan.title, "You are in the final!", "Go to the host.")
        return [Part("where", "card/where.html", shown)]

    def parts(self, scene: Scene) -> list[Part]:
        night, guest = scene.night, self.number
        player, card = night.guests.get(guest), night.card(guest)
        blank = not night.way.has_pads and not card.typed
        shown = CardShown(card, night.rules, what_was_typed(night, guest), rounds_tonight(night))
        return [
            Part("name", "card/name.html", player.name if player else "Not on the list"),
            *self.directions(scene),
            Part("score", "card/score.html", None if blank else shown),
            ceremony(scene),
        ]


def _to_a_seat(night: Night, guest: int) -> Directions:
    played = night.announced
    if played is None:
        return Directions("Welcome!", "No seats yet", "Your table will appear here by itself.")
    place = played.places.get(guest)
    if place is None and night.guests[guest].playing:
        return Directions(
            f"Round {played.number}", "You join next round", "Your seat will show here."
        )
    if place is None:
        return Directions(f"Round {played.number}", "Sitting out", "To play, tell the host.")
    if played.tally(place.table).over:
        return _after_finishing(night, played, place, guest)
    partner = night.partner_name(played.tally(place.table), place.seat)
    lead = round_name(night, played.number)
    return Directions(
        f"Your seat has changed. {lead}" if guest in played.redirected else lead,
        night.table_name(place.table),
        f"Seat {place.seat}, with {partner}" if partner else f"Seat {place.seat}",
        played.target,
    )


def _on_paper(night: Night, guest: int) -> Directions:
    if guest in night.typed and not card_is_behind(night, guest):
        return Directions("Thank you!", "Your card is in", "The awards will appear here.")
    advice = "Mark your paper card, and add it up at the end."
    if played := night.announced:
        return Directions("Now", round_name(night, played.number), advice, played.target)
    return Directions("Welcome!", "Sit wherever you like", advice)


def _after_finishing(night: Night, played: RoundPlay, place: Place, guest: int) -> Directions:
    tally = played.tally(place.table)
    if tally.skipped:
        lead = f"The room is going on without your result for round {played.number}."
    elif tally.won(place.seat):
        lead = f"You won round {played.number}!"
    else:
        lead = f"You lost round {played.number}."
    if night.on_last_round or not night.guests[guest].playing:
        return Directions(lead, "That was your last round", "Other tables are still finishing.")
    headline = direction(night, tally, guest)
    if night.outlook.table_count != night.table_count or not night.outlook.predictable:
        lead += " The tables are changing."
    to = next_table_of(night, tally, guest)
    paired = to and night.rules.shape(night.outlook.sizes[to - 1]).paired
    unknown = "Your partner" if paired else "Your seat" if to else "It"
    return Directions(lead, headline, f"{unknown} will show here when every table has finished.")
