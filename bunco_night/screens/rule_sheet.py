"""How we play, for a guest's phone and for paper."""

from dataclasses import replace
from typing import Any

from awards.queries import load_purse
from awards.rules.plans import AwardPlan
from bunco_night.live.screen import Scene
from scoring.rules import in_words
from tables.rules.names import name_key
from tables.rules.words import Words


def rule_sheet(scene: Scene) -> dict[str, Any]:
    rules, prizes = scene.night.rules, scene.prizes
    phones = scene.party.has_phones
    as_scored = rules if phones else replace(rules, scoring=scene.night.scoring_on_one_screen)
    buy_in = load_purse(scene.party).buy_in
    return {
        "aim": in_words.the_aim(rules),
        "scoring": in_words.scoring_table(rules),
        "sections": in_words.the_rest(rules, scene.night.table_count).items(),
        "keeping_score": in_words.keeping_score(as_scored, phones=phones),
        "movement": rules.movement,
        "awards": [
            (each.plan.title, _what_for(each.plan, rules.words), prizes.promise(each.plan.prize))
            for each in prizes.verdicts
        ],
        "buy_in": prizes.money(buy_in) if buy_in else "",
        "prize_rule": in_words.prize_rule(rules),
    }


def _what_for(plan: AwardPlan, words: Words) -> str:
    """Nothing where the title says it already."""
    label = words.say(plan.contest.label)
    return "" if name_key(label).removeprefix("the ") in name_key(plan.title) else label
