"""What the prizes on the party form would pay, worked out before it is saved."""

import json
from collections.abc import Sequence
from typing import Any

from awards.models import Purse
from awards.rules.plans import AwardPlan
from awards.rules.prize_list import prize_list
from bunco_night.admin.party_form import PURSE_FIELDS
from scoring.rules.night import Night, Player
from tables.rules.house_rules import HouseRules


def payouts_as_typed(form: Any, awards: Any) -> dict[str, Any]:
    purse_errors = [form.errors[field] for field in PURSE_FIELDS if field in form.errors]
    award_errors = [errors for row in awards.errors for errors in row.values()]
    if faults := [*purse_errors, *award_errors, *filter(None, [awards.non_form_errors()])]:
        return {"unfinished": faults[0][0]}
    rows = sorted((row.instance for row in awards.kept), key=lambda award: award.position)
    guest_count = form.head_count or form.purse.for_guests or 0
    expected = _expected([award.plan() for award in rows], form.purse, guest_count)
    return expected | {
        "suggested": "" if awards.suggested is None else json.dumps(awards.suggested)
    }


def _expected(plans: Sequence[AwardPlan], purse: Purse, guest_count: int) -> dict[str, Any]:
    """Supposing that every guest pays. Empty for a party with no money in it."""
    everyone = Night(HouseRules(), dict.fromkeys(range(guest_count), Player("", paid=True)))
    prizes = prize_list(everyone, plans, purse.pot, purse.currency)
    if not prizes.has_money:
        return {}
    return {
        "prizes": prizes,
        "guest_count": guest_count,
        "rows": [(each.verdict.plan.title, each.payout.prize) for each in prizes.awards],
        "left_over": None if prizes.pot is None else prizes.pot - prizes.promised,
    }
