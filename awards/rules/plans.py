"""The awards that a party means to give."""

from collections.abc import Sequence
from dataclasses import dataclass

from awards.rules.categories import CONTESTS, Category, Contest, Ties
from awards.rules.pot import Prize, PrizeKind
from tables.rules.house_rules import HouseRules
from tables.rules.limits import MAX_AWARDS, MAX_GUESTS
from tables.rules.options import Scoring
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId

USUAL_FINALISTS = 4
FEWEST_FINALISTS = 2
# On the form, a new one of these passes over guests who have left.
WON_IN_PERSON = (Category.DRAW, Category.FINAL)

DEFAULT_CATEGORIES = (
    Category.MOST_BUNCOS,
    Category.MOST_MINIS,
    Category.MOST_WINS,
    Category.MOST_LOSSES,
    Category.FIFTY_FIFTY,
    Category.TRAVELER,
    Category.DRAW,
)
# What each way of keeping score learns only if the room goes to extra trouble, or not at all.
NEEDS_EVERY_ROLL = {
    Category.MOST_MINIS,
    Category.MOST_WIPEOUTS,
    Category.HIGH_POINTS,
    Category.LOW_POINTS,
}
UNDECIDED = {
    Scoring.WINNERS: NEEDS_EVERY_ROLL,
    Scoring.CARDS: {*NEEDS_EVERY_ROLL, Category.FIRST_BUNCO, Category.HEAD_TABLE},
}


@dataclass(frozen=True)
class AwardPlan:
    category: Category
    title: str
    ties: Ties
    prize: Prize | None = None
    # The stored winners of a roll-off, a draw or a custom award.
    chosen: tuple[GuestId, ...] = ()
    award_id: int = 0
    # The tie that `chosen` settled. Empty, it is whichever tie stands.
    among: tuple[GuestId, ...] = ()
    # A draw whose winner the room has seen.
    shown: bool = False
    finalists: int = USUAL_FINALISTS
    # It passes over guests who have left.
    present: bool = False
    # The host has said that `chosen` stands: in a tie that is usually shared, or in a final whose
    # line-up has changed since it was played.
    overruled: bool = False

    @property
    def contest(self) -> Contest:
        return CONTESTS[self.category]


def standard_plan(category: Category) -> AwardPlan:
    return AwardPlan(category, CONTESTS[category].title, CONTESTS[category].ties)


def decided_by(scoring: Scoring, category: Category) -> bool:
    return category not in UNDECIDED.get(scoring, ())


def default_plans(rules: HouseRules) -> list[AwardPlan]:
    return [
        standard_plan(category)
        for category in DEFAULT_CATEGORIES
        if decided_by(rules.scoring, category)
        and (rules.traveler or category is not Category.TRAVELER)
    ]


def check_award_count(count: int) -> None:
    if count > MAX_AWARDS:
        raise Refusal(f"{count:,} awards is over the limit of {MAX_AWARDS} in a party.")


def check_plans(plans: Sequence[AwardPlan]) -> None:
    check_award_count(len(plans))
    if sum(plan.prize is not None and plan.prize.kind is PrizeKind.REST for plan in plans) > 1:
        raise Refusal("Only one award can take the rest of the pot.")
    if not all(FEWEST_FINALISTS <= plan.finalists <= MAX_GUESTS for plan in plans):
        raise Refusal(f"A final has from {FEWEST_FINALISTS} to {MAX_GUESTS:,} finalists.")


def check_can_be_won(plan: AwardPlan, rules: HouseRules, *, has_pot: bool) -> None:
    if plan.category is Category.TRAVELER and not rules.traveler:
        raise Refusal(f"{plan.title} needs a traveler. Remove the award, or turn the traveler on.")
    if plan.category is Category.MOST_WIPEOUTS and not rules.wipeout:
        raise Refusal(f"{plan.title} needs wipeouts. Remove the award, or turn wipeouts on.")
    if plan.prize and plan.prize.kind in (PrizeKind.PERCENT, PrizeKind.REST) and not has_pot:
        raise Refusal(f"{plan.title} is paid from the pot, so give a buy-in.")
