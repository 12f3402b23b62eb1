"""Storing a file's night: as a new one, or in the place of one whose links then go on working."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from django.utils import timezone

from awards.services.winners import pin_roll_offs
from bunco_night.groups.group_file.copies import copy_of, settle
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.reading import CheckedNight
from bunco_night.groups.group_file.respelling import Names as Names
from bunco_night.groups.group_file.respelling import new_names, respelled
from bunco_night.groups.group_file.schema import InvitationItem, NightItem
from bunco_night.party_file.replacing import replace_play
from tables.models import CarriedNight, Guest, Invitation, Member, Party, Reply
from tables.rules.refusal import Refusal
from tables.services.replies import record_reply
from tables.services.writing import update_party, writes, writing

_STORED_AS_GIVEN = ("starts", "place", "games", "moved_from", "edited")


class Ties(NamedTuple):
    """Which member each guest is, by position in the night's list."""

    members: dict[int, Member]
    # Those who have no place on the list here.
    spare: list[int]


def store_night(
    carried: CarriedNight, night: CheckedNight, names: Names, directory: Directory
) -> None:
    """`names` is what the file calls each member."""
    group, item = carried.group, night.item
    night = respelled(night, names, new_names(names, directory))
    party = carried.party or new_party(item, group=group, owner=group.owner)
    with writing(party):
        replace_play(party, night.checked)
        update_party(party, **progress_of(item))
        _tie_guests(party, ties_of(night, directory))
        pin_roll_offs(party)
    if item.invitation:
        store_invitation(party, item.invitation, directory)
    carried.party, carried.key = party, item.key
    settle(carried, copy_of(carried), directory, [*carried.versions, *item.versions])


def new_party(item: NightItem, **fields: object) -> Party:
    # A party's `identity` rests on this moment, and must not be that of another copy.
    created = item.created.replace(microsecond=timezone.now().microsecond)
    return Party.objects.create(created=created, **fields)


def progress_of(item: NightItem) -> dict[str, object]:
    """Stored as finished, or each of hundreds of nights would make a backup as it ended."""
    return {name: getattr(item, name) for name in ("finished", "awards_revealed", "entered_later")}


def ties_of(night: CheckedNight, directory: Directory) -> Ties:
    """Of two on the list who are one member here, the one who played is that member."""
    players, tied, spare = night.players, {}, []
    listed = enumerate(map(directory.find, night.item.members), 1)
    for position, member in sorted(listed, key=lambda pair: pair[0] not in players):
        deleted_before_play = member and member.is_former and not players
        if position not in players and (deleted_before_play or member in tied):
            spare.append(position)
        elif member and member not in tied:
            tied[member] = position
    return Ties({position: member for member, position in tied.items()}, spare)


def store_invitation(party: Party, item: InvitationItem, directory: Directory) -> None:
    """In the place of any that it has, whose link goes on working."""
    old = Invitation.objects.filter(party=party)
    kept: Mapping[str, object] = old.values("token", "sets_customs").first() or {}
    old.delete()
    add_invitations({party: item}, directory, **kept)


def add_invitations(
    items: Mapping[Party, InvitationItem], directory: Directory, **kept: object
) -> None:
    """To nights of one group that have none."""
    invitations, replies = [], []
    for party, item in items.items():
        host = directory.find(item.hostess)
        same = {name: getattr(item, name) for name in _STORED_AS_GIVEN}
        invitations.append(Invitation(party=party, hostess=host, **same, **kept))
        for reply in item.replies:
            if member := directory.current(reply.member):
                sent = directory.current(reply.substitute)
                given = {"coming": reply.coming, "substitute": sent, "at": reply.at}
                replies.append(Reply(invitation_id=party.pk, member=member, **given))
    Invitation.objects.bulk_create(invitations)
    # Two who have been merged here may both have replied there.
    Reply.objects.bulk_create(replies, ignore_conflicts=True)
    for party in [party for party, item in items.items() if item.sets_customs][:1]:
        if not Invitation.objects.filter(party__group=party.group_id, sets_customs=True).exists():
            Invitation.objects.filter(pk=party.pk).update(sets_customs=True)


def add_missing_replies(invitation: Invitation, item: InvitationItem, directory: Directory) -> None:
    """For other programs. `carry_replies` also takes later ones, and says what it could not."""
    for reply in item.replies:
        member, sent = directory.current(reply.member), directory.current(reply.substitute)
        if member and not invitation.replies.filter(member=member).exists():
            with suppress(Refusal):
                name = sent.name if sent else ""
                record_reply(invitation, member, coming=reply.coming, substitute_name=name)


@writes
def _tie_guests(party: Party, ties: Ties) -> None:
    guests = list(party.guests.all())
    for position, member in ties.members.items():
        guests[position - 1].member = member
    Guest.objects.bulk_update(guests, ["member"], batch_size=200)
    party.guests.filter(pk__in=[guests[position - 1].pk for position in ties.spare]).delete()
