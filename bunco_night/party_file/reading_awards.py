from collections.abc import Sequence

from awards.rules.categories import CONTESTS, Category, Ties
from awards.rules.plans import USUAL_FINALISTS, AwardPlan, check_plans, default_plans
from awards.rules.pot import Prize, PrizeKind, percent_prize
from bunco_night.party_file.places import at, choice
from bunco_night.party_file.reading_rounds import GuestIndex
from bunco_night.party_file.schema import AwardItem, PrizeItem
from tables.rules.house_rules import HouseRules
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal


def read_plans(
    items: Sequence[AwardItem] | None, rules: HouseRules, guests: GuestIndex
) -> list[AwardPlan]:
    if items is None:
        return default_plans(rules)
    plans = []
    for number, item in enumerate(items, 1):
        with at(f"Award {number}"):
            plans.append(_plan(item, guests))
    with at("awards"):
        check_plans(plans)
    return plans


def _plan(item: AwardItem, guests: GuestIndex) -> AwardPlan:
    category = choice(Category, item.category)
    chosen = tuple(guests.position(name) for name in item.chosen or ())
    if len(set(chosen)) < len(chosen):
        raise Refusal("A guest is repeated in chosen.")
    if category is Category.DRAW and len(chosen) > 1:
        raise Refusal("A draw has one winner, but chosen lists more.")
    if item.finalists and category is not Category.FINAL:
        raise Refusal("Only a final has finalists.")
    return AwardPlan(
        category,
        clean_name(item.title) if item.title else CONTESTS[category].title,
        choice(Ties, item.ties) if item.ties else CONTESTS[category].ties,
        _prize(item.prize) if item.prize else None,
        chosen,
        among=tuple(map(guests.position, item.among)),
        shown=item.shown and category is Category.DRAW,
        finalists=item.finalists or USUAL_FINALISTS,
        present=item.present,
        overruled=item.overruled,
    )


def _prize(item: PrizeItem) -> Prize:
    prizes = []
    if item.amount is not None:
        prizes.append(Prize(PrizeKind.AMOUNT, item.amount))
    if item.percent is not None:
        prizes.append(percent_prize(item.percent))
    if item.rest:
        prizes.append(Prize(PrizeKind.REST))
    if item.gift is not None:
        prizes.append(Prize(PrizeKind.GIFT, gift=clean_name(item.gift)))
    if len(prizes) != 1:
        raise Refusal("A prize is exactly one of amount, percent, rest and gift.")
    return prizes[0]
