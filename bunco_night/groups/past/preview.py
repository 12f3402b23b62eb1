"""What past results would add to a group, and which of their names to ask about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from math import ceil
from statistics import median_high
from typing import NamedTuple

from bunco_night.groups.past.corrections import Correction, Spellings, clashes, corrections_to
from bunco_night.groups.past.reading import Cards, PastResults, Routine
from scoring.rules.card_doubts import card_doubts
from scoring.rules.night import Night, Player
from tables.models import Group, Party
from tables.models.invitation import has_started
from tables.rules.house_rules import FACES, RANGES, HouseRules
from tables.rules.members import is_forgotten
from tables.rules.near_names import NearNames
from tables.rules.options import Scoring

MOST_SUGGESTED = 4


class Question(NamedTuple):
    """Is this name, which no member has, another spelling of one of those?"""

    name: str
    near: list[str]


class Preview(NamedTuple):
    new_nights: dict[date, Cards]
    nights_known: list[date]
    new_names: list[str]
    questions: list[Question]
    notes: list[str]
    corrections: Sequence[Correction] = ()


def preview(group: Group, results: PastResults, *, replace: bool = False) -> Preview:
    """With `replace`, a new name on a corrected night is new to the group too."""
    parties = [p for p in group.parties.in_order_of_play() if p.day in results.nights]
    played = {party.day: party for party in parties if has_started(party)}
    spellings = Spellings(group)
    nights = {
        day: spellings.applied_to(cards, is_new=day not in played)
        for day, cards in results.nights.items()
    }
    new = {day: cards for day, cards in nights.items() if day not in played}
    imported = {day: party for day, party in played.items() if _is_imported(party)}
    corrections = corrections_to(list(imported.values()), nights)
    stored = new | {each.party.day: each.cards for each in corrections if replace}
    nights_of: dict[str, set[date]] = defaultdict(set)
    for day, cards in stored.items():
        for name in cards:
            nights_of[name].add(day)
    members = {member.name for member in group.members.all()}
    strangers = [name for name in nights_of if name not in members and not is_forgotten(name)]
    # The commonest spelling first, so that it is the one that the others are asked about.
    strangers.sort(key=lambda name: -len(nights_of[name]))
    notes = [
        *(note for note in results.notes if not isinstance(note, Routine)),
        *clashes(group, new, {day: nights[day] for day in played if day not in imported}),
        *(f"The cards of {p.day} go into {p}, which was planned." for p in parties if p.day in new),
        *(f"{day}: {doubt}" for day, cards in stored.items() for doubt in _doubts(cards)),
        *(note for note in results.notes if isinstance(note, Routine)),
    ]
    questions = list(_questions(strangers, NearNames(sorted(members)), nights_of))
    return Preview(new, sorted(played), strangers, questions, notes, corrections)


def _is_imported(party: Party) -> bool:
    return party.entered_later and party.finished and not party.rounds.exists()


def rules_for(cards: Cards) -> HouseRules:
    """Long enough for the usual card, so that one mistyped figure stands out."""
    rounds = median_high((card.wins or 0) + (card.losses or 0) for card in cards.values())
    fewest, most = RANGES["games"]
    games = min(max(ceil(rounds / len(FACES)), fewest), most)
    return HouseRules(games=games, scoring=Scoring.CARDS, traveler=())


def _questions(
    strangers: list[str], known: NearNames, nights_of: dict[str, set[date]]
) -> Iterator[Question]:
    """Two names with a card each on one night are two people."""
    for name in strangers:
        near = [n for n in known.near(name) if nights_of[name].isdisjoint(nights_of.get(n, ()))]
        if near:
            yield Question(name, near[:MOST_SUGGESTED])
        known.add(name)


def _doubts(cards: Cards) -> list[str]:
    guests = dict(enumerate(map(Player, cards), 1))
    typed = dict(enumerate(cards.values(), 1))
    return card_doubts(Night(rules_for(cards), guests, ended=True, typed=typed))
