"""Settling the awards in order, each with its reason."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from awards.rules.categories import Cards, Category
from awards.rules.plans import AwardPlan
from awards.rules.ties import break_tie, final, finalists_among
from awards.rules.verdict import Verdict as Verdict
from awards.rules.verdict import named
from scoring.rules.night import Night
from tables.rules.seating import GuestId

MISSING_TOTALS = "Some paper results have no totals, so points are missing."
MISSING_POINTS = "Some cards were typed without their points."
CHOICE_FIRST = "Drawn once the host has chosen the other winners."


def judge(night: Night, plans: Sequence[AwardPlan]) -> list[Verdict]:
    verdicts: dict[int, Verdict] = {}
    for index, plan in sorted(enumerate(plans), key=lambda p: p[1].category is Category.DRAW):
        skipped = {
            guest
            for earlier in verdicts.values()
            if _skips(night, plan, earlier.plan)
            for guest in earlier.winners
        }
        eligible = _eligible(night, plan)
        running = {guest: card for guest, card in eligible.items() if guest not in skipped}
        verdict = _among_those_here(night, plan, running, eligible)
        if plan.category is Category.DRAW and verdict.candidates and not verdict.winners:
            verdict = replace(verdict, reason=_why_not_drawn(night, [*verdicts.values()]))
        verdicts[index] = verdict
    gap = _gap_in_points(night)
    return [
        replace(verdict, warning=gap) if verdict.rests_on_points else verdict
        for _, verdict in sorted(verdicts.items())
    ]


def draws_due(night: Night, verdicts: Sequence[Verdict], rng: Random) -> dict[int, GuestId]:
    """A winner, by award id, for each draw that lacks one and may be made now."""
    if not night.finished or any(verdict.tied for verdict in verdicts):
        return {}
    taken = {guest for verdict in verdicts for guest in verdict.winners}
    drawn = {}
    for verdict in verdicts:
        hat = [guest for guest in verdict.candidates if guest not in taken]
        if verdict.plan.category is Category.DRAW and not verdict.winners and hat:
            drawn[verdict.plan.award_id] = winner = rng.choice(hat)
            taken.add(winner)
    return drawn


def _why_not_drawn(night: Night, others: Sequence[Verdict]) -> str:
    if not night.finished:
        return "Drawn when the party finishes."
    if any(verdict.tied for verdict in others):
        return "Not drawn: a roll-off is still owed, or everybody has won something."
    if any(verdict.awaits_host for verdict in others):
        return CHOICE_FIRST
    return "Drawn once nothing else is open."


def _among_those_here(night: Night, plan: AwardPlan, running: Cards, eligible: Cards) -> Verdict:
    """Somebody who has played it off, or been drawn before the room, was present for it."""
    of_everybody = _verdict(night, plan, running, eligible)
    if not plan.present:
        return of_everybody
    took_part = (*plan.among, *(plan.chosen if plan.shown else ()))
    gone = {g for g in eligible if not night.guests[g].playing and g not in took_part}
    if not gone:
        return of_everybody
    if gone == eligible.keys():
        return Verdict(plan, "Everybody who could win it has left.")
    running, eligible = ({g: c for g, c in x.items() if g not in gone} for x in (running, eligible))
    verdict = _verdict(night, plan, running, eligible)
    missed = [guest for guest in (*of_everybody.winners, *of_everybody.tied) if guest in gone]
    if not missed or plan.category is Category.DRAW:
        return verdict
    return replace(verdict, reason=f"{verdict.reason} {named(night, missed)} had left.")


def _gap_in_points(night: Night) -> str:
    gaps = [card for card in night.ranked.values() if not card.points_known]
    if all(card.typed for card in gaps):
        return MISSING_POINTS if gaps else ""
    on_paper = any(tally.lacks_totals for played in night.rounds for tally in played.tallies)
    return MISSING_TOTALS if on_paper or any(card.typed for card in gaps) else ""


def _eligible(night: Night, plan: AwardPlan) -> Cards:
    if plan.category is Category.TRAVELER and night.handed_over and night.handed_over.at_the_end:
        return night.cards
    compares_cards = plan.category not in (Category.DRAW, Category.CUSTOM, Category.TRAVELER)
    return night.ranked if compares_cards and not _only_host_knows(night, plan) else night.took_part


def _only_host_knows(night: Night, plan: AwardPlan) -> bool:
    return plan.contest.needs_rounds and not night.begun and bool(night.typed)


def _named_by_host(plan: AwardPlan, running: Cards) -> Verdict:
    winners = tuple(guest for guest in plan.chosen if guest in running)
    reason = "Named by the host." if winners else "The cards do not show it. The host may name one."
    return Verdict(plan, reason, winners, tuple(running), optional=True)


def _skips(night: Night, plan: AwardPlan, earlier: AwardPlan) -> bool:
    if plan.category is Category.CUSTOM:
        return False
    if plan.category in (Category.DRAW, earlier.category):
        return True
    return night.rules.one_prize_each and not plan.contest.extra and not earlier.contest.extra


def _verdict(night: Night, plan: AwardPlan, running: Cards, eligible: Cards) -> Verdict:
    contest, say = plan.contest, night.rules.words.say
    best = tuple(contest.best(night, running))
    if not eligible:
        return Verdict(plan, night.way.nothing_yet)
    if _only_host_knows(night, plan):
        return _named_by_host(plan, running)
    passed_over = eligible.keys() - running.keys()
    if plan.shown and night.finished and (drawn := passed_over & {*plan.chosen}):
        return Verdict(plan, "Drawn at random.", tuple(drawn), tuple(running))
    if plan.category is Category.FINAL and running:
        verdict = final(night, plan, running)
        leaders = [guest for guest in finalists_among(plan, eligible) if guest not in running]
        if leaders and verdict.tied:
            why = f"{named(night, leaders)} already won a prize. Of the rest, {verdict.reason}"
            return replace(verdict, reason=why)
        return verdict
    if plan.category in (Category.DRAW, Category.CUSTOM) and best:
        return _picked(night, plan, running)
    ahead = [guest for guest in contest.best(night, eligible) if guest not in running]
    if not best:
        who = "Nobody without a prize" if ahead else "Nobody"
        return Verdict(
            plan, f"{who} {say(contest.nobody)}.", rests_on_points=contest.rests_on_points
        )
    verdict = break_tie(night, plan, {guest: running[guest] for guest in best})
    reason = [f"{say(contest.feat(running[best[0]]))}.", verdict.reason]
    if ahead:
        reason.append(f"{named(night, ahead)} already won a prize.")
    return replace(
        verdict,
        reason=" ".join(filter(None, reason)),
        rests_on_points=contest.rests_on_points or verdict.rests_on_points,
    )


def _picked(night: Night, plan: AwardPlan, running: Cards) -> Verdict:
    is_draw = plan.category is Category.DRAW
    winners = tuple(guest for guest in plan.chosen if guest in running)
    if winners and (night.finished or not is_draw):
        return Verdict(plan, f"{plan.contest.feat(running[winners[0]])}.", winners, tuple(running))
    return Verdict(plan, "The host has not chosen yet.", candidates=tuple(running))
