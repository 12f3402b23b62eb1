"""When each part of the party form applies, as selectors for party-form.js to look for."""

import json

from django import forms

from awards.rules.categories import Category
from awards.rules.plans import WON_IN_PERSON, decided_by
from awards.rules.pot import PrizeKind
from tables.rules.options import BellRule, Format, Scoring

NEVER_LEVEL = (
    Category.TRAVELER,
    Category.DRAW,
    Category.FIRST_BUNCO,
    Category.CUSTOM,
    Category.FINAL,
)


def _ticked(name: str, *values: str) -> str:
    return ", ".join(f'[name="{name}"][value="{value}"]:checked' for value in values)


def _picked(name: str, *values: str) -> str:
    return ", ".join(f'[name$="-{name}"] [value="{value}"]:checked' for value in values)


IN_PAIRS = _ticked("format", Format.PAIRS)
HAS_TRAVELER = '[name="traveler"]:checked'
HAS_WIPEOUTS = '[name="wipeout"]:checked'
HAS_POT = '[name="buy_in"]:not(:placeholder-shown)'
HAS_MONEY = f"{HAS_POT}, {_picked('prize_kind', PrizeKind.AMOUNT)}"
FIELDS = {
    "partners": IN_PAIRS,
    "ghosts": IN_PAIRS,
    "ghost_credit": IN_PAIRS,
    "goal": _ticked("bell", *(rule for rule in BellRule if rule is not BellRule.TIMER)),
    "timer_seconds": _ticked("bell", BellRule.TIMER),
    "change_seconds": _ticked("bell", BellRule.TIMER),
    "traveler_word": HAS_TRAVELER,
    "held_back": HAS_POT,
    "for_guests": HAS_POT,
    "round_to": HAS_POT,
    "currency": HAS_MONEY,
    # Within one award
    "ties": _picked("category", *(each for each in Category if each not in NEVER_LEVEL)),
    "finalists": _picked("category", Category.FINAL),
    "presence": _picked("category", *WON_IN_PERSON),
    "worth": _picked("prize_kind", PrizeKind.GIFT, PrizeKind.AMOUNT, PrizeKind.PERCENT),
}
_AND_ONLY_IF = {
    "ghost_credit": _ticked("ghosts", "True"),
    "change_seconds": _ticked("scoring", Scoring.CARDS),
}


class ConditionalField(forms.BoundField):
    @property
    def conditions(self) -> str:
        selectors = [each[self.name] for each in (FIELDS, _AND_ONLY_IF) if self.name in each]
        return json.dumps(selectors) if selectors else ""


def award_conditions(category: Category, *, new_party: bool) -> str:
    """For an award that is only suggested, and goes when the rules leave it nothing to go on."""
    conditions = [_ticked("scoring", *(way for way in Scoring if decided_by(way, category)))]
    needs = {Category.TRAVELER: HAS_TRAVELER, Category.MOST_WIPEOUTS: HAS_WIPEOUTS}
    if new_party and category in needs:
        conditions.append(needs[category])
    return json.dumps(conditions)
