"""Whole sets of rules and awards, offered before any single choice."""

from dataclasses import replace
from typing import NamedTuple

from django.conf import settings

from awards.rules.categories import Category, Ties
from awards.rules.plans import WON_IN_PERSON, AwardPlan, decided_by, default_plans, standard_plan
from tables.rules.house_rules import OPTIONS, HouseRules
from tables.rules.movement import Movement
from tables.rules.options import BellRule, Format, Kind, Scoring


class Preset(NamedTuple):
    name: str
    summary: str
    rules: HouseRules
    plans: list[AwardPlan]
    table_names: tuple[str, ...] = ()
    # Rules that its summary promises, although they are the usual ones.
    also_about: tuple[str, ...] = ()

    @property
    def about(self) -> set[str]:
        usual = HouseRules()
        unusual = {o for o in OPTIONS if getattr(self.rules, o) != getattr(usual, o)}
        return {*unusual, *self.also_about}


WAYS_TO_KEEP_SCORE = {
    Scoring.CARDS: "On paper cards. Everyone keeps their own, and you type in the totals.",
    Scoring.WINNERS: "Just the winners. Pencils keep the tally, and one tap a table says who won.",
    Scoring.ROLLS: "Every roll. A phone at each table does the adding up.",
}
USUAL_AWARDS = [
    replace(plan, present=plan.category in WON_IN_PERSON) for plan in default_plans(HouseRules())
]
PRESETS = {
    "classic": Preset(
        "Classic",
        "The head table rings at 21, and winners move up.",
        HouseRules(),
        USUAL_AWARDS,
        also_about=("format", "bell", "goal", "movement"),
    ),
    "ladder": Preset(
        "Ladder",
        "Winners move up a table, and losers move down.",
        HouseRules(movement=Movement.LADDER),
        USUAL_AWARDS,
        also_about=("format",),
    ),
    "wipeout-night": Preset(
        "Wipeout night",
        "Three games. Three 1s wipe out your score.",
        HouseRules(games=3, wipeout=True, traveler=(Kind.BUNCO, Kind.MINI, Kind.STRAIGHT)),
        [*USUAL_AWARDS, standard_plan(Category.MOST_WIPEOUTS)],
    ),
    "kitchen-table": Preset(
        "Kitchen table",
        "No partners. Up to 8 share one table.",
        HouseRules(format=Format.SINGLES, traveler=()),
        [standard_plan(Category.MOST_WINS)],
    ),
    "fundraiser": Preset(
        "Fundraiser",
        "Three games on a timer, in sections of five tables, with one prize each.",
        HouseRules(games=3, bell=BellRule.TIMER, one_prize_each=True, section_tables=5),
        # About a fifth of a hall would tie for Nifty-Fifty.
        [
            replace(plan, ties=Ties.ROLL_OFF)
            for plan in USUAL_AWARDS
            if plan.category is not Category.FIFTY_FIFTY
        ],
    ),
}


def ways_to_keep_score(has_phones: bool) -> list[tuple[Scoring, str]]:
    alone = {Scoring.ROLLS: "Every roll. This screen does the adding up, for one table."}
    return list((WAYS_TO_KEEP_SCORE | ({} if has_phones else alone)).items())


def likely_way() -> Scoring:
    """One screen cannot follow every roll at several tables."""
    return Scoring.ROLLS if settings.PHONES_CAN_JOIN else Scoring.WINNERS


def scored_by(preset: Preset, scoring: Scoring) -> Preset:
    """Without any award that this way of keeping score could not decide."""
    plans = [plan for plan in preset.plans if decided_by(scoring, plan.category)]
    return preset._replace(rules=replace(preset.rules, scoring=scoring), plans=plans)
