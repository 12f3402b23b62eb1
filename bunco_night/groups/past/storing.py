"""Adding past nights to a group. Unless one was planned, it has cards and nothing else."""

import dataclasses
from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import Any

from django.db import transaction
from django.utils import timezone

from awards.services.ceremony import ALL_AWARDS
from bunco_night.groups.customs import customs_of
from bunco_night.groups.past.corrections import digest_of
from bunco_night.groups.past.preview import Preview, preview, rules_for
from bunco_night.groups.past.reading import Cards, PastResults, spelling_key
from bunco_night.groups.past.relisting import Listed, listed_on, relist, take_over
from bunco_night.groups.past.undoing import as_it_stands, noted
from bunco_night.groups.seasons import finished_nights
from bunco_night.groups.timetable import usual_name
from bunco_night.play.parties import change_rules, create_party
from tables.models import Group, Guest, Member, Party
from tables.models.invitation import has_started
from tables.rules.house_rules import HouseRules
from tables.rules.members import Membership
from tables.rules.names import counted, listed
from tables.rules.options import Scoring
from tables.rules.refusal import Refusal
from tables.services.groups import check_night_count, lock_group
from tables.services.matching import match_members
from tables.services.members import add_members
from tables.services.writing import update_party, writing

A_YEAR = timedelta(365)

# By `spelling_key`.
_Members = Mapping[str, Member]


@transaction.atomic
def add_results(
    group: Group,
    results: PastResults,
    same_as: Mapping[str, str] | None = None,
    *,
    replace: bool = False,
) -> Preview:
    """Returns what was added. `same_as` gives the usual spelling of any name that has another."""
    lock_group(group)
    same_as = same_as or {}
    nights = {day: _respelled(day, cards, same_as) for day, cards in results.nights.items()}
    added = preview(group, results._replace(nights=nights), replace=replace)
    planned = {p.day: p for p in group.parties.in_order_of_play() if p.day in added.new_nights}
    check_night_count(group.parties.count() + len(added.new_nights) - len(planned))
    newcomers = _add_people(group, added)
    members = {spelling_key(m.name): m for m in Member.including_former.filter(group=group)}
    done = [
        _change_night(group, planned[day], cards, members)
        if day in planned
        else _store_night(group, day, cards, members)
        for day, cards in added.new_nights.items()
    ]
    corrections = added.corrections if replace else ()
    done += [_change_night(group, party, cards, members) for party, cards, _ in corrections]
    if done:
        names = {name for cards in results.nights.values() for name in cards}
        meant = {name: members.get(spelling_key(same_as.get(name, name))) for name in names}
        counts = {"new night": len(added.new_nights), "corrected night": len(corrections)}
        group.results_imports.create(
            summary=listed([counted(count, what) for what, count in counts.items() if count]),
            nights=done,
            new_members=[member.pk for member in newcomers],
            spellings={digest_of(name): str(who.key) for name, who in meant.items() if who},
        )
    return added


@transaction.atomic
def start_past_night(group: Group, day: date, members: Sequence[Member]) -> Party:
    """A night that is ready for its cards to be typed: the one that has this date, if any does."""
    lock_group(group)
    if party := group.parties.in_order_of_play().filter(date=day).first():
        if party.finished or (has_started(party) and not party.entered_later):
            raise Refusal(f"{group} already has {party} on that date. Open it to correct a card.")
        with writing(party):
            take_over(party, group)
            change_rules(party, _on_cards(party.rules))
            cards = {each.member: each.card for each in listed_on(party)}
            relist(party, [Listed(member, member.name, cards.get(member)) for member in members])
        return party
    rules = _on_cards(customs_of(group).rules)
    party = create_party(rules, [member.name for member in members], [], **_details(group, day))
    match_members(party)
    return party


def _on_cards(rules: HouseRules) -> HouseRules:
    return dataclasses.replace(rules, scoring=Scoring.CARDS, traveler=())


def _respelled(day: date, cards: Cards, same_as: Mapping[str, str]) -> Cards:
    written: dict[str, str] = {}
    respelled = {}
    for name, card in cards.items():
        usual = same_as.get(name, name)
        if (other := written.setdefault(spelling_key(usual), name)) != name:
            raise Refusal(f"{other} and {name} both played on {day}, so they are two people.")
        respelled[usual] = card
    return respelled


def _add_people(group: Group, added: Preview) -> list[Member]:
    """Nobody joins a rota that exists. In a new group, the last year shows who the regulars are."""
    if not added.new_names:
        return []
    is_new, last = not group.members.exists(), finished_nights(group).last()
    latest = max([*added.new_nights, last.day if last else date.min])
    lately = [cards for day, cards in added.new_nights.items() if latest - day < A_YEAR]
    nights = Counter(name for cards in lately for name in cards)

    def standing(name: str) -> Membership:
        if is_new and nights[name] * 2 >= len(lately):
            return Membership.REGULAR
        return Membership.SUBSTITUTE if nights[name] else Membership.RETIRED

    return [
        member
        for kind in (Membership.REGULAR, Membership.SUBSTITUTE, Membership.RETIRED)
        for member in add_members(group, [n for n in added.new_names if standing(n) is kind], kind)
    ]


def _store_night(group: Group, day: date, cards: Cards, members: _Members) -> dict[str, Any]:
    # Finished from the start, or each of hundreds of nights would make a backup as it ended.
    party = Party(ended=True, finished=True, awards_revealed=ALL_AWARDS, **_details(group, day))
    party.rules = rules_for(cards)
    party.save()
    with writing(party):
        Guest.objects.bulk_create(
            Guest(party=party, member=member, name=name, card=card and card.as_stored)
            for member, name, card, _ in _people(cards, members)
        )
    return noted(party)


def _change_night(group: Group, party: Party, cards: Cards, members: _Members) -> dict[str, Any]:
    with writing(party):
        before = as_it_stands(party)
        if not party.finished:
            take_over(party, group)
        party.rules = dataclasses.replace(_on_cards(party.rules), games=rules_for(cards).games)
        update_party(party, options=party.options, ended=True)
        relist(party, _people(cards, members))
    return noted(party, before)


def _people(cards: Cards, members: _Members) -> list[Listed]:
    known = {name: members.get(spelling_key(name)) for name in cards}
    return [Listed(who, who.name if who else name, cards[name]) for name, who in known.items()]


def _details(group: Group, day: date) -> dict[str, object]:
    now = timezone.now()
    return {
        "name": usual_name(group, day),
        "date": day,
        "group": group,
        "owner": group.owner,
        "entered_later": True,
        # Parties are listed newest first, and twenty old years must not bury the next night.
        "created": min(now, now - (now.date() - day)),
    }
