"""Buncos against the odds. Misses are not entered, so the yardstick is the rolls that were."""

from math import exp, lgamma, log
from typing import NamedTuple

from scoring.rules.night import Night
from scoring.rules.rolls import EVERY_ROLL, partner_takes_credit, ways_to_roll
from scoring.rules.tally import Tally
from tables.rules.house_rules import HouseRules
from tables.rules.options import NOTABLE_KINDS, Kind
from tables.rules.seating import GuestId


class Luck(NamedTuple):
    """Rolls other than misses, the Buncos among them, and how many fair dice would average."""

    rolls: int = 0
    buncos: int = 0
    expected: float = 0.0

    def plus(self, other: "Luck") -> "Luck":
        return Luck(
            self.rolls + other.rolls, self.buncos + other.buncos, self.expected + other.expected
        )

    def chance_of(self, buncos: int) -> float:
        """Binomial, in logarithms because ten years of rolls would overflow a float."""
        if not 0 <= buncos <= self.rolls:
            return 0.0
        odds, rest = self.expected / self.rolls, self.rolls - buncos
        ways = lgamma(self.rolls + 1) - lgamma(buncos + 1) - lgamma(rest + 1)
        return exp(ways + buncos * log(odds) + rest * log(1 - odds))

    @property
    def chance_of_fewer(self) -> float:
        return sum(map(self.chance_of, range(self.buncos)))


def luck_of(night: Night, guest: GuestId) -> Luck:
    """Her ghost's rolls count as hers where its Buncos do."""
    luck, rules = Luck(), night.rules
    for played in night.rounds:
        place = played.places.get(guest)
        if place is None or not _kept_roll_by_roll(tally := played.tally(place.table)):
            continue
        seats = [place.seat]
        if partner_takes_credit(rules, Kind.BUNCO):
            side = tally.shape.seats_of(tally.shape.side_of(place.seat))
            seats += [seat for seat in side if tally.seats[seat - 1] is None]
        kinds = [r.kind for r in tally.rolls if r.seat in seats and r.kind is not Kind.MISS]
        expected = len(kinds) * _odds_of_a_bunco(rules, played.target)
        luck = luck.plus(Luck(len(kinds), kinds.count(Kind.BUNCO), expected))
    return luck


def _odds_of_a_bunco(rules: HouseRules, target: int) -> float:
    return 1 / (len(EVERY_ROLL) - ways_to_roll(rules, target)[Kind.MISS])


def _kept_roll_by_roll(tally: Tally) -> bool:
    """A table scored on paper has only its Buncos and Minis entered, which would look lucky."""
    declared = tally.finish is not None and tally.finish.winner is not None
    return not declared or any(roll.kind not in NOTABLE_KINDS for roll in tally.rolls)
