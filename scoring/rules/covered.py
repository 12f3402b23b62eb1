"""The rounds that typed cards cover, beside those that were recorded."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from scoring.rules.round_play import RoundPlay
from scoring.rules.typed_cards import Covers, TypedCard
from tables.rules.seating import GuestId


@dataclass(frozen=True, eq=False)
class Covered:
    rounds: Sequence[RoundPlay]
    typed: Mapping[GuestId, TypedCard]

    @cached_property
    def _spans(self) -> Counter[Covers]:
        return Counter(card.covers for card in self.typed.values() if card.covers)

    @cached_property
    def whole_night(self) -> bool:
        """Some card does not say which rounds it covers."""
        return self._spans.total() < len(self.typed)

    @property
    def last(self) -> int:
        return max((span.last for span in self._spans), default=0)

    @property
    def usual(self) -> Covers | None:
        """What most of the cards that run latest cover."""
        latest = [span for span in self._spans if span.last == self.last]
        return max(latest, key=lambda span: (self._spans[span], span), default=None)

    @cached_property
    def numbers(self) -> frozenset[int]:
        return frozenset(number for span in self._spans for number in span.numbers)

    def lacks(self, guest: GuestId, awaited: Collection[int] = ()) -> bool:
        """This guest's result is unknown in a round that others' cards hold, or that is awaited."""
        card = self.typed.get(guest)
        if card and card.covers is None:
            return False
        held_to = card.covers.last if card and card.covers else 0
        asked = self.numbers.union(awaited)
        return any(self._unrecorded(number, guest) for number in asked if number > held_to)

    def _unrecorded(self, number: int, guest: GuestId) -> bool:
        if number > len(self.rounds):
            return True
        place = self.rounds[number - 1].places.get(guest)
        return bool(place and not self.rounds[number - 1].tally(place.table).finish)
