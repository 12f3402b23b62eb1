"""Storing a file's new nights ahead of the rest, so that its one transaction is short.

SQLite has one writer at a time. Each night is therefore stored by itself, where nobody can see it,
and the file's transaction only makes it the group's. One that is not wanted is deleted again.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import NamedTuple
from uuid import UUID

from django.db import connection, transaction
from django.db.models import Q
from django.utils import timezone

from awards.services.winners import pin_roll_offs
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.editions import is_later
from bunco_night.groups.group_file.reading import CheckedGroup, CheckedNight
from bunco_night.groups.group_file.respelling import Names, mentioned, new_names, respelled
from bunco_night.groups.group_file.storing import (
    add_invitations,
    new_party,
    progress_of,
    store_night,
    ties_of,
)
from bunco_night.party_file.importing import details_of, store_play
from tables.models import CarriedNight, Group, Party
from tables.services.groups import check_night_count
from tables.services.writing import writing

# By then, the upload that stored a night must have been cut off.
_ABANDONED_AFTER = timedelta(hours=6)
# In seconds. A writer who is kept waiting by SQLite tries again at least this often.
_LONGEST_TURN = 0.11


class _Staged(NamedTuple):
    party: Party
    guests: list[int]
    # Those that it was given in place of the file's.
    names: Names


StagedNights = dict[UUID, _Staged]


@contextmanager
def staging(file: CheckedGroup, group: Group | None) -> Iterator[StagedNights]:
    """By key, the nights that look new to `group`. A wrong guess costs only time."""
    staged: StagedNights = {}
    names = {member.key: member.name for member in file.item.members}
    new = _likely_names(file, names, group) if group else {}
    try:
        for night in _likely_new(file, group) if group else file.nights:
            spelt = respelled(night, names, new)
            with _taking_turns():
                staged[night.item.key] = _stage(spelt, mentioned(night, names, new))
        yield staged
    finally:
        ours = Q(pk__in=[each.party.pk for each in staged.values()], staged_at__isnull=False)
        abandoned = Q(staged_at__lt=timezone.now() - _ABANDONED_AFTER)
        for party in Party.including_hidden.filter(ours | abandoned):
            with _taking_turns(), writing(party):
                party.delete()


def add_nights(
    group: Group,
    nights: Sequence[CheckedNight],
    staged: StagedNights,
    names: Names,
    directory: Directory,
) -> None:
    """Nights that the group has never had. Hold its lock."""
    new, carried, invitations, ties = new_names(names, directory), [], {}, []
    for night in nights:
        item, ready, tied = night.item, staged.get(night.item.key), ties_of(night, directory)
        if not ready or ready.names != mentioned(night, names, new) or tied.spare:
            store_night(CarriedNight(group=group), night, names, directory)
            continue
        ready.party.group = group
        ties += [(member.pk, ready.guests[place - 1]) for place, member in tied.members.items()]
        held = {"fingerprint": night.fingerprint, "people": night.people(directory)}
        versions = list(item.versions)
        carried.append(
            CarriedNight(group=group, party=ready.party, key=item.key, versions=versions, **held)
        )
        if item.invitation:
            invitations[ready.party] = item.invitation
    _bring_out(group, [each.party_id for each in carried], ties)
    CarriedNight.objects.bulk_create(carried)
    add_invitations(invitations, directory)


def _likely_new(file: CheckedGroup, group: Group) -> list[CheckedNight]:
    keys = set(group.carried_nights.values_list("key", flat=True))
    days = [party.day for party in group.parties.in_order_of_play()]
    nights = [
        night for night in file.nights if night.item.key not in keys and night.day not in days
    ]
    check_night_count(len(days) + len(nights) - len(file.item.removed_nights))
    return nights


def _likely_names(file: CheckedGroup, names: Names, group: Group) -> Names:
    directory = Directory(group)
    for item in file.item.members:
        member = directory.current(item.key)
        if member and member.key in item.keys and is_later(member, "name", item.name, item.edited):
            member.name = item.name
    return new_names(names, directory)


@transaction.atomic
def _stage(night: CheckedNight, names: Names) -> _Staged:
    fields = details_of(night.checked) | progress_of(night.item)
    party = new_party(night.item, staged_at=timezone.now(), **fields)
    with writing(party):
        store_play(party, night.checked)
        if any(plan.chosen for plan in night.checked.plans):
            pin_roll_offs(party)
    return _Staged(party, list(party.guests.values_list("pk", flat=True)), names)


def _bring_out(group: Group, parties: list[int | None], ties: list[tuple[int, int]]) -> None:
    """Not a write to each, which would replay it. Nobody has seen them, and no card changes."""
    staged = Party.including_hidden.filter(pk__in=parties)
    staged.update(staged_at=None, group=group, owner=group.owner)
    with connection.cursor() as cursor:
        cursor.executemany("UPDATE tables_guest SET member_id = %s WHERE id = %s", ties)


@contextmanager
def _taking_turns() -> Iterator[None]:
    """SQLite keeps no queue, so a tap gets in only if the database is left free for a while."""
    started = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min((time.monotonic() - started) / 2, _LONGEST_TURN))
