"""Filling in the party form's prizes from its buy-in, until the host changes one."""

from typing import Any

from django.http import QueryDict

from awards.rules.pot import CENT, PrizeKind
from awards.rules.suggestions import likely_turnout, suggested_amounts
from bunco_night.admin.party_form import PURSE_FIELDS, PartyForm
from tables.rules.members import Membership

# The page sends these until the host changes a prize, and the turnout or the rounding.
SUGGEST_PRIZES, _SUGGEST_TERMS = "suggest_prizes", "suggest_terms"


def no_prizes(rows: QueryDict) -> dict[str, str]:
    """For every award that the page has."""
    prefixes = [key.removesuffix("category") for key in rows if key.endswith("-category")]
    return {prefix + box: "" for prefix in prefixes for box in ("prize_kind", "worth")}


def suggestions(form: PartyForm, rows: Any) -> dict[str, str]:
    """By the name of each box. Empty while the money or an award has a fault."""
    if form.errors.keys() & PURSE_FIELDS or not (pot := form.purse.pot) or not rows.is_valid():
        return {}
    if form.rules.section_tables:
        # It is a benefit, whose buy-in is for the cause.
        return {}
    with_terms = bool(form.data.get(_SUGGEST_TERMS))
    turnout = _turnout(form) if with_terms or not pot.for_guests else pot.for_guests
    awards = [row for row in rows.in_order if row in rows.kept]
    amounts = suggested_amounts(
        pot.total(turnout), [row.instance.plan().category for row in awards]
    )
    step = pot.round_to if pot.round_to > CENT else 1
    values = {"for_guests": str(turnout), "round_to": f"{step:.2f}"} if with_terms else {}
    for row, amount in zip(awards, amounts, strict=True):
        if amount:
            values[row.add_prefix("prize_kind")] = PrizeKind.AMOUNT
            values[row.add_prefix("worth")] = str(amount)
    return values


def _turnout(form: PartyForm) -> int:
    group = form.instance.group
    regulars = group.members.filter(membership=Membership.REGULAR).count() if group else 0
    return likely_turnout(max(form.head_count, regulars))
