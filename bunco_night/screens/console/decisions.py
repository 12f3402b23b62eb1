"""The awards that the host has a say in: roll-offs, custom awards and draws."""

from typing import NamedTuple

from awards.rules.categories import Category
from awards.rules.judging import Verdict
from awards.rules.loose_ends import Lack, open_in_the_play
from awards.rules.verdict import named
from awards.services import winners
from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button
from bunco_night.web.forms import Number
from tables.models import Party
from tables.rules.names import search_key

# Beyond this many candidates, tick boxes give way to a drop-down.
MOST_TICK_BOXES = 24


class Decision(NamedTuple):
    award_id: int
    title: str
    reason: str
    awaited: bool
    candidates: tuple[tuple[int, str], ...]
    winners: tuple[int, ...]
    is_draw: bool
    is_final: bool = False
    # By its own rule the tie is shared, so a roll-off is only offered.
    shared: bool = False
    can_share: bool = False
    # What is still open, and could change who is in the tie.
    caution: str = ""
    # Who won the final before its line-up changed.
    unseated: str = ""

    @property
    def is_long(self) -> bool:
        return len(self.candidates) > MOST_TICK_BOXES


def decisions(scene: Scene) -> list[Decision | None]:
    """One for each award, in order. None where the cards alone settle it."""
    still_open = open_in_the_play(scene.night, scene.prizes)
    caution = " ".join(end.text for end in still_open if end.lack is not Lack.LEAVER)
    return [_decision(scene, verdict, caution) for verdict in scene.prizes.verdicts]


def _decision(scene: Scene, verdict: Verdict, caution: str) -> Decision | None:
    running, is_tie = (
        verdict.candidates or verdict.level,
        verdict.by_roll_off or bool(verdict.level),
    )
    if not running or (is_tie and not scene.night.finished):
        return None
    is_final = verdict.plan.category is Category.FINAL
    names = [(guest, scene.night.name(guest)) for guest in running]
    return Decision(
        verdict.plan.award_id,
        verdict.plan.title,
        verdict.reason,
        verdict.awaits_host,
        tuple(sorted(names, key=lambda candidate: search_key(candidate[1]))),
        () if verdict.winners == verdict.level else verdict.winners,
        verdict.plan.category is Category.DRAW,
        is_final=is_final,
        shared=bool(verdict.level),
        can_share=is_tie and not is_final and verdict.winners != running,
        caution=caution if is_tie else "",
        unseated=named(scene.night, verdict.unseated),
    )


@button(award=Number(), tied=Number())
def share_award(party: Party, award: int, tied: int) -> str:
    return winners.share_award(party, award, tied)


@button(award=Number())
def keep_champion(party: Party, award: int) -> str:
    return winners.keep_champion(party, award)
