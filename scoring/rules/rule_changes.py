"""Which rules a host can choose together, and which she can still change."""

from scoring.rules.night import Night
from tables.rules.house_rules import HouseRules
from tables.rules.options import Kind, Partners
from tables.rules.refusal import Refusal
from tables.rules.seating import MIN_PLAYERS, check_head_count

LOCKED_ONCE_BEGUN = {
    "format": "the seats already played",
    "targets": "what the rolls so far were worth",
    "bunco_points": "the totals so far",
    "mini_points": "the totals so far",
    "two_points": "the totals so far",
    "wipeout": "what the rolls so far were worth",
    "ghost_credit": "the cards so far",
    "traveler": "who has had the traveler",
}


def why_locked(night: Night, option: str) -> str:
    if not night.begun or option not in LOCKED_ONCE_BEGUN:
        return ""
    return f"Locked now that play has begun: changing it would rewrite {LOCKED_ONCE_BEGUN[option]}."


def check_together(rules: HouseRules, guest_count: int) -> None:
    check_head_count(rules, max(guest_count, MIN_PLAYERS))
    if Kind.WIPEOUT in rules.traveler and not rules.wipeout:
        raise Refusal("A wipeout cannot move the traveler while wipeouts are off.")
    if rules.singles and rules.partners is not Partners.CHANGE:
        raise Refusal("Singles has no partners, so leave partners at the first choice.")


def check_change(night: Night, rules: HouseRules) -> None:
    for option in LOCKED_ONCE_BEGUN:
        if getattr(rules, option) != getattr(night.rules, option) and why_locked(night, option):
            raise Refusal(why_locked(night, option))
    if rules.round_count < night.covered.last:
        raise Refusal(
            f"Typed cards run to round {night.covered.last}, so there cannot be fewer games. "
            "First change the rounds that they cover, under Scores."
        )
    if rules.round_count < len(night.rounds):
        raise Refusal(
            f"Round {len(night.rounds)} is already seated, so there cannot be fewer games. "
            "To stop early, use End the night on the console."
        )
