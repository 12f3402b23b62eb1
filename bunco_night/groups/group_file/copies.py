"""One copy of a night, here or in a file, and what it holds whatever its people are now called."""

import secrets
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any
from uuid import UUID

import msgspec
from django.utils import timezone
from msgspec.structs import replace

from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.editions import digest
from bunco_night.groups.group_file.schema import (
    MOST_VERSIONS,
    InvitationItem,
    NightItem,
    ReplyItem,
)
from bunco_night.party_file.exporting import export_party
from bunco_night.party_file.marks import (
    drop_unused_later_keys,
    drop_what_is_beside_the_play,
    rename_guests,
)
from bunco_night.party_file.schema import GuestItem, PartyItem
from bunco_night.party_file.shapes import read_as
from tables.models import CarriedNight, Group, Guest, Invitation, Party, Reply
from tables.rules.names import name_key


@dataclass(frozen=True)
class Copy:
    item: NightItem
    party: PartyItem

    @cached_property
    def played(self) -> bool:
        """At all. Seats alone are only a plan."""
        rounds = self.party.rounds
        scored = any(r.entries or any(table.finished for table in r.tables) for r in rounds)
        return scored or any(guest.card for guest in self.party.guests)

    @property
    def fingerprint(self) -> str:
        """Once a night is played, its replies no longer matter."""
        plan: object = None
        if invitation := self.item.invitation:
            plan = invitation.edited if self.played else replace(invitation, sets_customs=False)
        return digest([self.party.name, self.play_by_position, plan or None])

    @cached_property
    def play_by_position(self) -> msgspec.Raw:
        places = [str(place) for place in range(len(self.party.guests))]
        return msgspec.Raw(msgspec.json.encode(self._play(places), order="sorted"))

    def people(self, directory: Directory) -> list[str]:
        """Its guests, and then its host."""
        host = self.item.invitation.hostess if self.item.invitation else None
        return [directory.present_key(key) for key in (*self.item.members, host)]

    def played_as(self, other: "Copy", directory: Directory) -> bool:
        ours, theirs = self._labels(directory), other._labels(directory)
        if ours == theirs:
            return self.play_by_position == other.play_by_position
        return self._play(ours) == other._play(theirs)

    def setup(self, directory: Directory) -> str:
        """A digest of all in a plan that has no time of its own. A reply does not move it."""
        labels, invitation = self._labels(directory), self.item.invitation
        replies = invitation.replies if invitation else ()
        sent = [reply.member if reply.coming else reply.substitute for reply in replies]
        guests = dict(zip(labels, self.party.guests, strict=True))
        listed = {label for label, guest in guests.items() if guest.playing is not False}
        by_hand = listed ^ set(map(directory.present_key, filter(None, sent)))
        bare = {k: replace(g, name="", playing=None, stays=False) for k, g in guests.items()}
        marked = {label: guest for label, guest in bare.items() if guest != GuestItem(name="")}
        rest = self._play(labels) | {"date": None, "guests": marked}
        return digest([rest, sorted(by_hand), invitation and invitation.games])

    def _labels(self, directory: Directory) -> list[str]:
        guests = zip(self.people(directory), self.party.guests, strict=False)
        return [key or guest.name for key, guest in guests]

    def _play(self, labels: Sequence[str]) -> dict[str, Any]:
        names = [name_key(guest.name) for guest in self.party.guests]
        label_of = dict(zip(names, labels, strict=True))
        play: dict[str, Any] = msgspec.to_builtins(replace(self.party, history=()))
        drop_what_is_beside_the_play(play, PartyItem)
        drop_unused_later_keys(play, PartyItem)
        rename_guests(play, PartyItem, lambda name: label_of.get(name_key(name)))
        return play | {"name": None, "guests": sorted(play["guests"], key=itemgetter("name"))}


# By a party's id and revision.
ReadAhead = dict[tuple[int, int], Copy]


def read_ahead(group: Group) -> ReadAhead:
    """The slow part of `note_versions`, done before the lock, when it holds up nobody."""
    ahead = {}
    for party in group.parties.in_order_of_play():
        # It may have been deleted since the list was read.
        with suppress(Party.DoesNotExist):
            copy = _read(party)
            # Worked out now, the copy remembers it.
            _ = copy.play_by_position
            ahead[party.pk, party.revision] = copy
    return ahead


def copy_of(carried: CarriedNight) -> Copy:
    assert carried.party, "A night that was removed has no copy"
    copy = _read(carried.party)
    _complete([(carried, copy)])
    return copy


def note_versions(group: Group, ahead: ReadAhead | None = None) -> list[tuple[CarriedNight, Copy]]:
    """Give a new version to each night that has changed since the last file. Hold the lock."""
    directory, noted = Directory(group), []
    known = {carried.party_id: carried for carried in group.carried_nights.all()}
    for party in group.parties.in_order_of_play().select_for_update():
        carried = known.get(party.pk) or CarriedNight(group=group)
        carried.party = party
        noted.append((carried, (ahead or {}).get((party.pk, party.revision)) or _read(party)))
    _complete(noted)
    for carried, copy in noted:
        note_version(carried, copy, directory)
    return noted


def note_version(carried: CarriedNight, copy: Copy, directory: Directory) -> None:
    people = [directory.present_key(key) for key in carried.people]
    if (copy.fingerprint, copy.people(directory)) != (carried.fingerprint, people):
        settle(carried, copy, directory, [*carried.versions, new_version(copy, directory)])


def settle(carried: CarriedNight, copy: Copy, directory: Directory, versions: list[str]) -> None:
    """Say that the last of these versions is the night as `copy` has it."""
    earlier = [version for version in dict.fromkeys(versions) if version != versions[-1]]
    carried.versions = [*earlier, versions[-1]][-MOST_VERSIONS:]
    carried.fingerprint, carried.people = copy.fingerprint, copy.people(directory)
    carried.save()
    copy.item.versions, copy.item.fingerprint = tuple(carried.versions), carried.fingerprint


def new_version(copy: Copy | None = None, directory: Directory | None = None) -> str:
    """A plan's ends with its setup, so that two descendants can tell which of them changed that."""
    setup = f"+{copy.setup(directory)}" if copy and directory and not copy.played else ""
    return f"{timezone.now():%Y%m%d}-{secrets.token_hex(6)}{setup}"


def shared_setup(one: Copy, other: Copy) -> str:
    """That of the plan from which both descend. Empty where that cannot be told."""
    latest = {
        next((v for v in reversed(a.item.versions) if v in b.item.versions), "").partition("+")[2]
        for a, b in ((one, other), (other, one))
    }
    return latest.pop() if len(latest) == 1 else ""


def _read(party: Party) -> Copy:
    """All that cannot change without the party's revision."""
    file = export_party(party).rstrip().encode()
    item = NightItem(
        key=UUID(int=0),
        versions=(),
        fingerprint="",
        created=party.created,
        members=(),
        party=msgspec.Raw(file),
        finished=party.finished,
        awards_revealed=party.awards_revealed,
        entered_later=party.entered_later,
    )
    return Copy(item, read_as(file, PartyItem))


def _complete(nights: Sequence[tuple[CarriedNight, Copy]]) -> None:
    """Add what belongs to the group, in a number of queries that does not grow with the nights."""
    parties, members = [carried.party_id for carried, _ in nights], defaultdict(list)
    for party, key in Guest.objects.filter(party__in=parties).values_list("party", "member__key"):
        members[party].append(key)
    invitations = _invitations(parties)
    for carried, copy in nights:
        item, party = copy.item, carried.party_id or 0
        item.key, item.versions = carried.key, tuple(carried.versions)
        item.fingerprint = carried.fingerprint
        item.members, item.invitation = tuple(members[party]), invitations.get(party)


def _invitations(parties: Sequence[int | None]) -> dict[int, InvitationItem]:
    replies = defaultdict(list)
    rows = Reply.objects.filter(invitation__in=parties).order_by("member__key")
    columns = ("invitation", "member__key", "coming", "substitute__key", "at")
    for party, *reply in rows.values_list(*columns):
        replies[party].append(ReplyItem(*reply))
    return {
        invitation.pk: InvitationItem(
            starts=invitation.starts,
            games=invitation.games,
            hostess=invitation.hostess.key if invitation.hostess else None,
            place=invitation.place,
            moved_from=invitation.moved_from,
            sets_customs=invitation.sets_customs,
            replies=tuple(replies[invitation.pk]),
            edited=invitation.edited,
        )
        for invitation in Invitation.objects.filter(party__in=parties).select_related("hostess")
    }
