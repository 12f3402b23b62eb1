"""How a sheet differs from the nights that its group already has."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from typing import NamedTuple

from awards.rules.season import Span
from bunco_night.groups.past.reading import Cards, spelling_key
from bunco_night.groups.seasons import load_season
from scoring.rules.typed_cards import FIGURES, TypedCard
from tables.models import Group, Guest, Member, Party

_Totals = tuple[tuple[int, int, int], ...]


class Correction(NamedTuple):
    """An imported night, as the sheet now has it."""

    party: Party
    cards: Cards
    changes: list[str]


def members_by_key(group: Group) -> dict[str, Member]:
    everybody = Member.including_former.filter(group=group)
    return {key: each for each in everybody for key in (str(each.key), *each.merged_keys)}


def digest_of(name: str) -> str:
    return hashlib.sha256(spelling_key(name).encode()).hexdigest()[:16]


class Spellings:
    """Who a sheet's names are. Somebody renamed or merged since an import is still known."""

    def __init__(self, group: Group) -> None:
        self._names = {spelling_key(member.name): member.name for member in group.members.all()}
        members, uploads = members_by_key(group), group.results_imports.only("spellings", "group")
        meant = (each for upload in uploads for each in upload.spellings.items())
        self._earlier = {digest: members[key] for digest, key in meant if key in members}

    def applied_to(self, cards: Cards, *, is_new: bool) -> Cards:
        """On a new night, a deleted member's name is somebody else's."""
        respelled: Cards = {}
        present = {spelling_key(name) for name in cards}
        for name, card in cards.items():
            usual = self._names.get(spelling_key(name))
            meant = None if usual else self._earlier.get(digest_of(name))
            if meant and not (is_new and meant.is_former):
                is_taken = spelling_key(meant.name) in present or meant.name in respelled
                usual = None if is_taken else meant.name
            respelled[usual or name] = card
        return respelled


def corrections_to(parties: Sequence[Party], nights: Mapping[date, Cards]) -> list[Correction]:
    stored: dict[int, Cards] = defaultdict(dict)
    for guest in Guest.objects.filter(party__in=parties, card__isnull=False).order_by("pk"):
        stored[guest.party_id][guest.name] = TypedCard.from_stored(guest.card or {})
    compared = (_compared(party, stored[party.pk], nights[party.day]) for party in parties)
    return [correction for correction in compared if correction.changes]


def _compared(party: Party, before: Cards, given: Cards) -> Correction:
    """A figure that the sheet has for nobody stays as it is."""
    kept = [name for name in FIGURES if not any(name in card.figures for card in given.values())]
    cards, changes = {}, []
    for name, card in given.items():
        old = before.get(name, TypedCard())
        cards[name] = new = card._replace(**{figure: getattr(old, figure) for figure in kept})
        pairs = {each: (getattr(old, each) or 0, getattr(new, each) or 0) for each in FIGURES}
        moved = [f"{each} from {was} to {now}" for each, (was, now) in pairs.items() if was != now]
        if name not in before:
            changes.append(f"{name}: added, with {new.in_words}")
        elif moved:
            changes.append(f"{name}: {', '.join(moved)}")
    changes += [f"{name}: taken off" for name in before if name not in given]
    return Correction(party, cards, changes)


def clashes(group: Group, new: Mapping[date, Cards], played: Mapping[date, Cards]) -> Iterator[str]:
    """New nights that are here under another date, and nights played here that differ."""
    days: dict[_Totals, list[date]] = defaultdict(list)
    for night in load_season(group, Span()).nights:
        cards = [outcome.card for outcome in night.outcomes.values()]
        days[_totals([(c.wins, c.losses, c.buncos) for c in cards])].append(night.day)
    for day, given in sorted({**new, **played}.items()):
        alike = days[_totals([(c.wins or 0, c.losses or 0, c.buncos or 0) for c in given.values()])]
        if day in played and day not in alike:
            yield f"{day} was played here with other figures. To change them, open that night."
        elif day in new and alike and len(given) > 2:
            yield (
                f"{day} has the same figures as {alike[0]}, which is already there. "
                "If they are one night, it will count twice until one is deleted."
            )


def _totals(cards: list[tuple[int, int, int]]) -> _Totals:
    return tuple(sorted(filter(any, cards)))
