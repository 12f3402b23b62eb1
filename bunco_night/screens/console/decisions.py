"""The awards that the host has a say in: roll-offs, custom awards and draws."""

from typing import NamedTuple

from awards.rules.categories import Category
from awards.rules.judging import Verdict
from bunco_night.live.screen import Scene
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

    @property
    def is_long(self) -> bool:
        return len(self.candidates) > MOST_TICK_BOXES


def decisions(scene: Scene) -> list[Decision | None]:
    """One for each award, in order. None where the cards alone settle it."""
    return [_decision(scene, verdict) for verdict in scene.prizes.verdicts]


def _decision(scene: Scene, verdict: Verdict) -> Decision | None:
    if not verdict.candidates or (verdict.by_roll_off and not scene.night.finished):
        return None
    named = [(guest, scene.night.name(guest)) for guest in verdict.candidates]
    return Decision(
        verdict.plan.award_id,
        verdict.plan.title,
        verdict.reason,
        verdict.awaits_host,
        tuple(sorted(named, key=lambda candidate: search_key(candidate[1]))),
        verdict.winners,
        verdict.plan.category is Category.DRAW,
    )
