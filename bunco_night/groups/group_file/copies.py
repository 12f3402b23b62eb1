"""One copy of a night, here or in a file, and what it holds whatever its people are now called."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

import msgspec
from django.utils import timezone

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
from bunco_night.party_file.schema import PartyItem
from bunco_night.party_file.shapes import read_as
from tables.models import CarriedNight, Group, Invitation, Party
from tables.rules.names import name_key


@dataclass(frozen=True)
class Copy:
    item: NightItem
    party: PartyItem

    @property
    def played(self) -> bool:
        """At all. Seats alone are only a plan."""
        rounds = self.party.rounds
        scored = any(r.entries or any(table.finished for table in r.tables) for r in rounds)
        return scored or any(guest.card for guest in self.party.guests)

    @property
    def fingerprint(self) -> str:
        """Once a night is played, its replies no longer matter."""
        places = [str(place) for place in range(len(self.party.guests))]
        invitation = None if self.played else self.item.invitation
        plan = invitation and msgspec.structs.replace(invitation, sets_customs=False)
        return digest([self.party.name, self._play(places), plan])

    def people(self, directory: Directory) -> list[str]:
        """Its guests, and then its host."""
        host = self.item.invitation.hostess if self.item.invitation else None
        return [directory.present_key(key) for key in (*self.item.members, host)]

    def played_as(self, other: "Copy", directory: Directory) -> bool:
        return self._play(self._labels(directory)) == other._play(other._labels(directory))

    def _labels(self, directory: Directory) -> list[str]:
        guests = zip(self.people(directory), self.party.guests, strict=False)
        return [key or guest.name for key, guest in guests]

    def _play(self, labels: Sequence[str]) -> dict[str, Any]:
        names = [name_key(guest.name) for guest in self.party.guests]
        label_of = dict(zip(names, labels, strict=True))
        play: dict[str, Any] = msgspec.to_builtins(msgspec.structs.replace(self.party, history=()))
        drop_what_is_beside_the_play(play, PartyItem)
        drop_unused_later_keys(play, PartyItem)
        rename_guests(play, PartyItem, lambda name: label_of.get(name_key(name)))
        return play | {"name": None, "guests": sorted(play["guests"], key=itemgetter("name"))}


def copy_of(carried: CarriedNight) -> Copy:
    party = carried.party
    assert party, "A night that was removed has no copy"
    file = export_party(party).rstrip().encode()
    item = NightItem(
        key=carried.key,
        versions=tuple(carried.versions),
        fingerprint=carried.fingerprint,
        created=party.created,
        members=tuple(party.guests.values_list("member__key", flat=True)),
        party=msgspec.Raw(file),
        finished=party.finished,
        awards_revealed=party.awards_revealed,
        entered_later=party.entered_later,
        invitation=_invitation_to(party),
    )
    return Copy(item, read_as(file, PartyItem))


def note_versions(group: Group) -> list[tuple[CarriedNight, Copy]]:
    """Give a new version to each night that has changed since the last file. Hold the lock."""
    directory, noted = Directory(group), []
    known = {carried.party_id: carried for carried in group.carried_nights.all()}
    for party in group.parties.in_order_of_play().select_for_update():
        carried = known.get(party.pk) or CarriedNight(group=group)
        carried.party = party
        copy = copy_of(carried)
        people = [directory.present_key(key) for key in carried.people]
        if (copy.fingerprint, copy.people(directory)) != (carried.fingerprint, people):
            settle(carried, copy, directory, [*carried.versions, new_version()])
        noted.append((carried, copy))
    return noted


def settle(carried: CarriedNight, copy: Copy, directory: Directory, versions: list[str]) -> None:
    """Say that the last of these versions is the night as `copy` has it."""
    carried.versions = list(reversed(dict.fromkeys(reversed(versions))))[-MOST_VERSIONS:]
    carried.fingerprint, carried.people = copy.fingerprint, copy.people(directory)
    carried.save()
    copy.item.versions, copy.item.fingerprint = tuple(carried.versions), carried.fingerprint


def new_version() -> str:
    return f"{timezone.now():%Y%m%d}-{secrets.token_hex(6)}"


def _invitation_to(party: Party) -> InvitationItem | None:
    invitation = Invitation.objects.filter(party=party).select_related("hostess").first()
    if invitation is None:
        return None
    replies = invitation.replies.order_by("member__key")
    return InvitationItem(
        starts=invitation.starts,
        games=invitation.games,
        hostess=invitation.hostess.key if invitation.hostess else None,
        place=invitation.place,
        moved_from=invitation.moved_from,
        sets_customs=invitation.sets_customs,
        replies=tuple(
            ReplyItem(*reply)
            for reply in replies.values_list("member__key", "coming", "substitute__key")
        ),
    )
