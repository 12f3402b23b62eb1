"""The awards as guests and paper show them."""

from functools import lru_cache
from typing import NamedTuple

from awards.rules.categories import Category
from awards.rules.loose_ends import open_in_the_play
from awards.rules.prize_list import Awarded, PrizeList
from awards.rules.verdict import Verdict
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from scoring.rules.night import Night
from tables.rules.names import listed

WINNERS_NAMED_ON_A_SCREEN = 12


class AwardShown(NamedTuple):
    title: str
    category: str
    winners: tuple[str, ...]
    reason: str
    warning: str
    prize: str

    @property
    def winners_in_brief(self) -> str:
        return listed(self.winners, WINNERS_NAMED_ON_A_SCREEN)

    @property
    def winners_in_full(self) -> str:
        return listed(self.winners, len(self.winners))


class FinalShown(NamedTuple):
    title: str
    finalists: tuple[str, ...]


class CeremonyShown(NamedTuple):
    begun: bool
    spotlight: AwardShown | None
    awards: tuple[AwardShown, ...]
    final: FinalShown | None = None
    is_coming: bool = True


def show_award(night: Night, prizes: PrizeList, award: Awarded) -> AwardShown:
    verdict, plan = award.verdict, award.verdict.plan
    if award.payout.each is not None and prizes.has_money:
        prize = prizes.money(award.payout.each) + (" each" if len(verdict.winners) > 1 else "")
    else:
        prize = _prize_offered(prizes, award)
    winners = tuple(map(night.name, verdict.winners))
    return AwardShown(
        plan.title,
        night.rules.words.say(plan.contest.label),
        winners,
        verdict.reason,
        verdict.warning,
        prize,
    )


def _prize_offered(prizes: PrizeList, award: Awarded) -> str:
    if award.payout.prize is not None and prizes.has_money:
        return prizes.money(award.payout.prize)
    return award.verdict.plan.prize.gift if award.verdict.plan.prize else ""


def show_awards(scene: Scene) -> tuple[AwardShown, ...]:
    return tuple(show_award(scene.night, scene.prizes, award) for award in scene.prizes.awards)


def ceremony(scene: Scene) -> Part:
    return Part(
        "ceremony", "parts/ceremony.html", _ceremony(scene) if scene.night.finished else None
    )


# Every card in the hall shows the same one.
@lru_cache(maxsize=1)
def _ceremony(scene: Scene) -> CeremonyShown:
    if not scene.prizes.awards:
        return CeremonyShown(begun=False, spotlight=None, awards=(), is_coming=False)
    if not scene.party.ceremony.revealed:
        return CeremonyShown(
            scene.party.ceremony.begun, spotlight=None, awards=(), final=_final(scene)
        )
    awards = show_awards(scene)
    reached = scene.party.ceremony.among(len(awards))
    if reached.over:
        return CeremonyShown(begun=True, spotlight=None, awards=awards)
    spotlight, *earlier = reversed(awards[: reached.revealed])
    return CeremonyShown(begun=True, spotlight=spotlight, awards=tuple(earlier))


# Every card in the hall asks.
@lru_cache(maxsize=1)
def final_to_play(scene: Scene) -> Verdict | None:
    """The next one, once nothing that is open, and no earlier roll-off, can change who is in it."""
    if not scene.night.finished:
        return None
    for verdict in scene.prizes.verdicts:
        if verdict.tied and verdict.plan.category is Category.FINAL:
            # One that has been played is not called again over the host's head.
            waits = verdict.unseated or open_in_the_play(scene.night, scene.prizes)
            return None if waits else verdict
        if verdict.tied and scene.night.rules.one_prize_each and not verdict.plan.contest.extra:
            return None
    return None


def _final(scene: Scene) -> FinalShown | None:
    final = final_to_play(scene)
    if final is None:
        return None
    return FinalShown(final.plan.title, tuple(map(scene.night.name, final.tied)))
