from collections.abc import Sequence
from dataclasses import dataclass

from awards.rules.categories import Category
from awards.rules.plans import AwardPlan
from scoring.rules.night import Night
from tables.rules.names import listed
from tables.rules.seating import GuestId


@dataclass(frozen=True)
class Verdict:
    """Who has an award, and why."""

    plan: AwardPlan
    reason: str
    winners: tuple[GuestId, ...] = ()
    # Those among whom the host, a roll-off or the draw decides.
    candidates: tuple[GuestId, ...] = ()
    rests_on_points: bool = False
    warning: str = ""
    # The host may name a winner, and nothing waits for that.
    optional: bool = False
    # Those who are level and share it by its own rule. The host may have them roll off instead.
    level: tuple[GuestId, ...] = ()
    # Whoever won the final as it was played, if its line-up has changed since.
    unseated: tuple[GuestId, ...] = ()

    @property
    def by_roll_off(self) -> bool:
        picked = self.optional or self.plan.category in (Category.DRAW, Category.CUSTOM)
        return bool(self.candidates) and not picked

    @property
    def tied(self) -> tuple[GuestId, ...]:
        """Those who still owe a roll-off or a final."""
        return self.candidates if self.by_roll_off and not self.winners else ()

    @property
    def awaits_host(self) -> bool:
        undecided = bool(self.candidates) and not self.winners and not self.optional
        return undecided and self.plan.category is not Category.DRAW

    @property
    def overtaken(self) -> bool:
        """A draw that stands only because it was shown: its winner now has another award."""
        return self.plan.category is Category.DRAW and not {*self.winners} <= {*self.candidates}


def named(night: Night, guests: Sequence[GuestId]) -> str:
    return listed([night.name(guest) for guest in guests])
