"""Noting what an import does to each night, and taking the latest import back."""

import json
from typing import Any

from django.db import transaction

from awards.services.winners import discard_draws
from bunco_night.groups.past.corrections import digest_of, members_by_key
from bunco_night.groups.past.relisting import Listed, listed_on, relist
from bunco_night.play.deleting import delete_party, erase_party
from scoring.rules.typed_cards import TypedCard
from tables.models import Group, Invitation, Member, Party
from tables.rules.names import listed
from tables.rules.refusal import Refusal
from tables.services.groups import lock_group
from tables.services.writing import update_party, writes

_SETTINGS = ("options", "ended", "entered_later")
_NONE = "There is no import to undo."


def as_it_stands(party: Party) -> dict[str, Any]:
    """A member is noted by key, so that a new name or a deletion reaches this too."""
    people = [
        [str(member.key) if member else name, card and card.as_stored, playing]
        for member, name, card, playing in listed_on(party)
    ]
    return {"people": people, **{name: getattr(party, name) for name in _SETTINGS}}


def noted(party: Party, before: dict[str, Any] | None = None) -> dict[str, Any]:
    """A night just after an import has added it or, given `before`, changed it."""
    return {"party": party.pk, "cards": _digest_of_cards(party), "before": before}


@transaction.atomic
def undo_import(group: Group, import_id: int | None = None) -> str:
    """`import_id` is the one that the button was beside, so that a second tap undoes no other."""
    lock_group(group)
    latest = group.results_imports.last()
    if latest is None or import_id not in (None, latest.pk):
        raise Refusal("That import has been undone, or is not the latest." if latest else _NONE)
    members, put_away, left = members_by_key(group), [], []
    parties = group.parties.in_bulk([night["party"] for night in latest.nights])
    for night in latest.nights:
        if not (party := parties.get(night["party"])):
            continue
        is_untouched = night["cards"] == _digest_of_cards(party) and not party.rounds.exists()
        if night["before"] and is_untouched:
            _put_back(party, night["before"], members)
        elif night["before"]:
            left.append(str(party.day))
        elif is_untouched and not party.awards.exists():
            erase_party(party)
        else:
            delete_party(party)
            put_away.append(str(party.day))
    _drop_unused(group, latest.new_members)
    latest.delete()
    said = [f"Undid the import of {latest.summary}."]
    if put_away:
        said.append(f"Changed since, and so kept among your deleted parties: {listed(put_away)}.")
    if left:
        said.append(f"Changed since, and so left alone: {listed(left)}.")
    return " ".join(said)


@writes
def _put_back(party: Party, before: dict[str, Any], members: dict[str, Member]) -> None:
    people = {}
    for who, card, playing in before["people"]:
        name = members[who].name if who in members else who
        people[name] = Listed(members.get(who), name, card and TypedCard.from_stored(card), playing)
    if not before["ended"]:
        discard_draws(party)
    relist(party, list(people.values()))
    update_party(party, **{name: before[name] for name in _SETTINGS})


def _drop_unused(group: Group, member_ids: list[int]) -> None:
    hosting = Invitation.objects.exclude(hostess=None).values("hostess")
    unused = group.members.filter(guests=None, replies=None, stands_in=None, old_records=None)
    unused.filter(pk__in=member_ids, address="").exclude(pk__in=hosting).delete()


def _digest_of_cards(party: Party) -> str:
    cards = party.guests.filter(card__isnull=False).values_list("card", flat=True)
    return digest_of(" ".join(sorted(json.dumps(card, sort_keys=True) for card in cards)))
