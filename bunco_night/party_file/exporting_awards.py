"""A party's awards, as its file holds them."""

from typing import Any

from awards.queries import load_plans
from awards.rules.categories import Category
from awards.rules.judging import Verdict, judge
from awards.rules.pot import PotTerms, Prize, PrizeKind
from scoring.rules.night import Night
from tables.models import Party


def export_awards(party: Party, night: Night) -> dict[str, Any]:
    verdicts = judge(night, load_plans(party))
    played_out = night.finished and not any(verdict.tied for verdict in verdicts)
    # Otherwise the copy would show its awards, and make any draws that are waiting.
    waits = played_out and party.ceremony.revealed < max(len(verdicts), 1)
    awards = [_award(night, each, settled=played_out and not waits) for each in verdicts]
    where_used = {
        "ceremony_waits": waits,
        "went_on_without": party.went_on_without,
        "paid_away": party.paid_away,
    }
    return {"awards": awards} | {key: value for key, value in where_used.items() if value}


def export_pot(pot: PotTerms) -> dict[str, Any]:
    item = {key: f"{getattr(pot, key):.2f}" for key in ("buy_in", "held_back", "round_to")}
    return item | ({"for_guests": pot.for_guests} if pot.for_guests else {})


def _award(night: Night, verdict: Verdict, *, settled: bool) -> dict[str, Any]:
    plan = verdict.plan
    item: dict[str, Any] = {"category": plan.category, "title": plan.title, "ties": plan.ties}
    if plan.category is Category.FINAL:
        item["finalists"] = plan.finalists
    if plan.present:
        item["present"] = True
    if plan.chosen:
        item["chosen"] = [night.name(guest) for guest in plan.chosen]
    if plan.chosen and plan.among:
        item["among"] = [night.name(guest) for guest in plan.among if guest in night.guests]
    if plan.chosen and plan.overruled:
        item["overruled"] = True
    # A settled night's draws count as shown once it is imported, if their winners are eligible.
    has_left = plan.present and not all(night.guests[guest].playing for guest in plan.chosen)
    if plan.shown and plan.chosen and (verdict.overtaken or has_left or not settled):
        item["shown"] = True
    if plan.prize:
        item["prize"] = _prize(plan.prize)
    return item


def _prize(prize: Prize) -> dict[str, Any]:
    written = {
        PrizeKind.AMOUNT: f"{prize.value:.2f}",
        PrizeKind.PERCENT: float(prize.value) if prize.value % 1 else int(prize.value),
        PrizeKind.REST: True,
        PrizeKind.GIFT: prize.gift,
    }
    return {prize.kind: written[prize.kind]}
