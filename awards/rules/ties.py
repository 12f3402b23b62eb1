"""Choosing among guests who are level: by sharing, countback, a roll-off or a final."""

from dataclasses import replace
from heapq import nlargest

from awards.rules.categories import Cards, Ties, highest
from awards.rules.plans import AwardPlan
from awards.rules.verdict import Verdict, named
from scoring.rules.night import Night
from tables.rules.seating import GuestId


def break_tie(night: Night, plan: AwardPlan, tied: Cards) -> Verdict:
    guests = tuple(tied)
    if len(tied) == 1:
        return Verdict(plan, "", guests)
    if plan.ties is Ties.COUNTBACK:
        return _unless_rolled_off(night, _count_back(night, plan, tied))
    if plan.ties is Ties.SHARE:
        return _unless_rolled_off(night, Verdict(plan, f"A tie, shared by {len(tied):,}.", guests))
    if winners := _played_off(plan, guests):
        return Verdict(plan, _how_settled(night, plan, "a roll-off", guests), winners, guests)
    return Verdict(plan, f"{named(night, guests)} are tied, and roll off.", candidates=guests)


def finalists_among(plan: AwardPlan, running: Cards) -> tuple[GuestId, ...]:
    merit = {guest: (card.wins, card.buncos) for guest, card in running.items()}
    last_place = min(nlargest(plan.finalists, merit.values()))
    return tuple(guest for guest in running if merit[guest] >= last_place)


def final(night: Night, plan: AwardPlan, running: Cards) -> Verdict:
    finalists = finalists_among(plan, running)
    if len(finalists) == 1:
        return Verdict(plan, "The only finalist.", finalists)
    champions = tuple(guest for guest in plan.chosen if guest in running and guest in plan.among)
    if plan.overruled and champions and set(finalists) <= set(plan.among):
        reason = "Won the final as it was played, before a correction."
        return Verdict(plan, reason, champions, tuple(dict.fromkeys(finalists + champions)))
    if winners := _played_off(plan, finalists):
        return Verdict(plan, _how_settled(night, plan, "the final", finalists), winners, finalists)
    reason = f"{named(night, finalists)} lead on wins and Buncos, and play it off."
    return Verdict(plan, reason, candidates=finalists, unseated=champions)


def _how_settled(night: Night, plan: AwardPlan, play: str, tied: tuple[GuestId, ...]) -> str:
    if set(plan.among or tied) <= set(plan.chosen):
        return f"{named(night, tied)} chose to share it."
    return f"Won {play} among {named(night, tied)}."


def _unless_rolled_off(night: Night, shared: Verdict) -> Verdict:
    plan, level = shared.plan, shared.winners
    if len(level) == 1:
        return shared
    if plan.overruled and (winners := _played_off(plan, level)) and winners != level:
        reason = f"Won a roll-off among {named(night, level)}."
        return replace(shared, reason=reason, winners=winners, level=level)
    return replace(shared, level=level)


def _played_off(plan: AwardPlan, tied: tuple[GuestId, ...]) -> tuple[GuestId, ...]:
    """The recorded winners, unless somebody has joined the tie since they won it."""
    if plan.among and not set(tied) <= set(plan.among):
        return ()
    return tuple(guest for guest in tied if guest in plan.chosen)


def _count_back(night: Night, plan: AwardPlan, tied: Cards) -> Verdict:
    level = {guest: tied[guest] for guest in highest(tied, lambda card: card.buncos)}
    by_points = len(level) > 1 and all(card.points_known for card in level.values())
    winners = tuple(highest(level, lambda card: card.points) if by_points else level)
    others = [guest for guest in tied if guest not in winners]
    if not others:
        why = "and points too" if by_points else "too, and not all their points were entered"
        reason = f"Level on Buncos {why}, so it is shared."
        return Verdict(plan, reason, winners, rests_on_points=by_points)
    top = tied[winners[0]]
    if close := [card.points for guest, card in level.items() if guest not in winners]:
        edge = f"points, {top.points} to {max(close)}"
    else:
        edge = f"Buncos, {top.buncos} to {max(tied[guest].buncos for guest in others)}"
    reason = f"Tied with {named(night, others)}; {named(night, winners)} had more {edge}."
    return Verdict(plan, reason, winners, rests_on_points=by_points)
