from collections import Counter
from dataclasses import dataclass, field

from scoring.rules.cards import NOT_SEATED, ScoreCard
from scoring.rules.round_play import RoundPlay
from tables.rules.partners import Partnerships, count_partnerships
from tables.rules.seating import GuestId


@dataclass(frozen=True, eq=False)
class Past:
    """The rounds before the one in play, added up once so that a tap never rereads them."""

    rounds: tuple[RoundPlay, ...] = ()
    cards: dict[GuestId, ScoreCard] = field(default_factory=dict)
    partnerships: Partnerships = field(default_factory=Counter)

    def card(self, guest: GuestId) -> ScoreCard:
        return self.cards.get(guest) or ScoreCard(NOT_SEATED * len(self.rounds))

    def cards_after(self, played: RoundPlay) -> dict[GuestId, ScoreCard]:
        return {guest: self.card(guest).after(played, guest) for guest in played.places}

    def covering(self, rounds: tuple[RoundPlay, ...]) -> "Past":
        """The past made of `rounds`, built on this one unless a correction has changed it."""
        past = self if rounds[: len(self.rounds)] == self.rounds else Past()
        for played in rounds[len(past.rounds) :]:
            past = past._with(played)
        return past

    def _with(self, played: RoundPlay) -> "Past":
        guests = {*self.cards, *played.places, *(credit.guest for credit in played.left_behind)}
        partnerships = self.partnerships.copy()
        partnerships.update(count_partnerships([played.seating]))
        cards = {guest: self.card(guest).after(played, guest) for guest in guests}
        return Past((*self.rounds, played), cards, partnerships)
