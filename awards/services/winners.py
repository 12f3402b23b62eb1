"""Storing the awards, and the winners that the cards alone do not settle."""

from collections.abc import Sequence
from random import Random

from awards.models import Award
from awards.queries import load_plans, load_prizes
from awards.rules.categories import Category
from awards.rules.judging import Verdict, draws_due, judge
from awards.rules.loose_ends import open_in_the_play
from awards.rules.plans import AwardPlan, check_plans
from scoring.rules.night import Night
from scoring.services.writing import SYSTEM_DICE, lock_night
from tables.models import Party
from tables.rules.history import Event
from tables.rules.refusal import Refusal
from tables.services.writing import record, writes

Pick = Award.chosen.through
# Their stored winners settle no tie.
PICKED = (Category.DRAW, Category.CUSTOM)


@writes
def store_plans(party: Party, plans: Sequence[AwardPlan]) -> None:
    """Give a new party its awards."""
    check_plans(plans)
    awards = [_award(party, position, plan) for position, plan in enumerate(plans, 1)]
    Award.objects.bulk_create(awards)
    Pick.objects.bulk_create(
        Pick(award_id=award.pk, guest_id=guest)
        for award, plan in zip(awards, plans, strict=True)
        for guest in plan.chosen
    )


def _award(party: Party, position: int, plan: AwardPlan) -> Award:
    award = Award(
        party=party,
        position=position,
        category=plan.category,
        title=plan.title,
        ties=plan.ties,
        finalists=plan.finalists,
        present=plan.present,
    )
    award.prize = plan.prize
    if plan.chosen:
        award.among, award.shown = list(plan.among), plan.shown
        award.overruled = plan.overruled
    return award


@writes
def pin_roll_offs(party: Party) -> None:
    """A roll-off that was stored or imported without its tie belongs to the tie that now stands."""
    for verdict in judge(lock_night(party), load_plans(party)):
        plan = verdict.plan
        if plan.chosen and not plan.among and plan.category not in PICKED and not verdict.optional:
            # Where no tie stands, the winner alone is stored, so a later tie is owed afresh.
            tie = verdict.candidates or verdict.level or verdict.winners or plan.chosen[:1]
            party.awards.filter(pk=plan.award_id).update(among=tie)


def pin_released_roll_offs() -> None:
    """Version 1.0 kept no ties. This follows an upgrade, since a migration cannot judge a night."""
    loose = Award.objects.filter(chosen__isnull=False, among=[]).exclude(category__in=PICKED)
    for party in Party.objects.filter(pk__in=loose.values("party")):
        pin_roll_offs(party)


@writes
def make_draws(party: Party, night: Night, rng: Random) -> None:
    """Make each draw that is due, or whose winner became ineligible before the room saw it."""
    prizes = load_prizes(party, night)
    verdicts = prizes.verdicts
    plans = {verdict.plan.award_id: verdict.plan for verdict in verdicts}
    # Whatever is open comes first, unless the awards are out without it.
    waits = any(verdict.awaits_host for verdict in verdicts) or open_in_the_play(night, prizes)
    if waits and not party.ceremony.begun:
        return
    drawn = draws_due(night, verdicts, rng)
    for award_id, guest in drawn.items():
        _pick(award_id, [guest])
        for before in plans[award_id].chosen:
            title, names = plans[award_id].title, _winner_and_before(night, guest, before)
            record(party, Event.DREW_FOR_INELIGIBLE.of(award=title, **names))
    won = {verdict.plan.award_id for verdict in verdicts if verdict.winners} | drawn.keys()
    seen = won.intersection(list(plans)[: party.ceremony.revealed])
    party.awards.filter(pk__in=seen, category=Category.DRAW, shown=False).update(shown=True)


@writes
def discard_draws(party: Party, *, keep_shown: bool = False) -> None:
    draws = party.awards.filter(category=Category.DRAW)
    Pick.objects.filter(award__in=draws.filter(shown=False) if keep_shown else draws).delete()


@writes
def choose_winners(party: Party, award_id: int, guests: Sequence[int]) -> str:
    """Record a roll-off, a final, or the winners of a custom award. All who are tied share it."""
    night = lock_night(party)
    verdict = _verdict(party, night, award_id)
    title = verdict.plan.title
    running = verdict.candidates or verdict.level
    if verdict.plan.category is Category.DRAW or not running:
        raise Refusal(f"{title} is not decided by the host.")
    if not guests or not set(guests) <= set(running):
        raise Refusal(f"Pick the winner of {title} from those still in the running.")
    tie = verdict.candidates if verdict.by_roll_off else verdict.level
    _pick(award_id, sorted(set(guests)), among=tie, overruled=bool(verdict.level))
    return _record_winners(party, night, title, sorted(set(guests)))


@writes
def share_award(party: Party, award_id: int, tied_seen: int) -> str:
    """`tied_seen` is how many the host was shown."""
    verdict = _verdict(party, lock_night(party), award_id)
    tie = verdict.candidates if verdict.by_roll_off else verdict.level
    if len(tie) != tied_seen:
        raise Refusal("That tie has changed since. Look at it again.")
    return choose_winners(party, award_id, tie)


@writes
def keep_champion(party: Party, award_id: int) -> str:
    """The final stands as it was played, although a correction has changed who belongs in it."""
    night = lock_night(party)
    verdict = _verdict(party, night, award_id)
    if not verdict.unseated:
        raise Refusal("That final has changed since. Look at it again.")
    everybody = sorted({*verdict.plan.among, *verdict.candidates})
    _pick(award_id, verdict.unseated, among=everybody, overruled=True)
    return _record_winners(party, night, verdict.plan.title, verdict.unseated)


def _record_winners(party: Party, night: Night, title: str, winners: Sequence[int]) -> str:
    said = record(party, Event.CHOSE_WINNERS.of(award=title, winners=[*map(night.name, winners)]))
    standing = [
        f"{night.name(draw.winners[0])} keeps {draw.plan.title}, unless you draw it again."
        for draw in judge(night, load_plans(party))
        if draw.overtaken and draw.winners[0] in winners
    ]
    return " ".join([said, *standing])


@writes
def draw_again(party: Party, award_id: int, winner_seen: int, rng: Random = SYSTEM_DICE) -> str:
    night = lock_night(party)
    verdicts = judge(night, load_plans(party))
    verdict = _verdict(party, night, award_id)
    if verdict.plan.category is not Category.DRAW or verdict.winners != (winner_seen,):
        raise Refusal("That draw has changed since. Look at it again.")
    taken = {guest for other in verdicts for guest in other.winners}
    hat = [guest for guest in verdict.candidates if guest not in taken]
    if not hat:
        raise Refusal("There is nobody else to draw.")
    winner = rng.choice(hat)
    _pick(award_id, [winner])
    names = _winner_and_before(night, winner, winner_seen)
    return record(party, Event.DREW_AGAIN.of(award=verdict.plan.title, **names))


def _winner_and_before(night: Night, winner: int, before: int) -> dict[str, list[str]]:
    return {"winner": [night.name(winner)], "before": [night.name(before)]}


def _verdict(party: Party, night: Night, award_id: int) -> Verdict:
    for verdict in judge(night, load_plans(party)):
        if verdict.plan.award_id == award_id:
            return verdict
    raise Refusal("That award is no longer on the list.")


def _pick(
    award_id: int, guests: Sequence[int], among: Sequence[int] = (), *, overruled: bool = False
) -> None:
    Award.objects.filter(pk=award_id).update(among=list(among), shown=False, overruled=overruled)
    Pick.objects.filter(award=award_id).delete()
    Pick.objects.bulk_create(Pick(award_id=award_id, guest_id=guest) for guest in guests)
