"""Telling which of a group's members each guest on a night's list is."""

from django.utils import timezone

from tables.models import Guest, Invitation, Member, Party, Reply
from tables.queries.attendance import unlisted_members
from tables.queries.groups import is_a_new_face
from tables.rules.members import Membership, is_forgotten
from tables.rules.names import name_key, told_apart
from tables.services.writing import update_party, writes


@writes
def match_members(party: Party) -> None:
    """Tie each new guest to the group's member of that name. A new name becomes a new member."""
    if party.group is None or party.practice:
        return
    untied = party.guests.filter(member=None, computer=False)
    guests = [guest for guest in untied if not is_forgotten(guest.name)]
    absent = _unlisted_by_name(party)
    strangers = [guest.name for guest in guests if name_key(guest.name) not in absent]
    # The regulars were all invited to a planned night, so a new face there is filling in.
    planned = party.entered_later or Invitation.objects.filter(party=party).exists()
    membership = Membership.SUBSTITUTE if planned else Membership.REGULAR
    # A member who is here under another name tonight still has their own in the group.
    names = told_apart(strangers, party.group.members.values_list("name", flat=True))
    joined = Member.objects.bulk_create(
        Member(group=party.group, name=name, membership=membership, provisional=planned)
        for name in names
    )
    members = absent | dict(zip(map(name_key, strangers), joined, strict=True))
    for guest in guests:
        guest.member = members[name_key(guest.name)]
    Guest.objects.bulk_update(guests, ["member"], batch_size=200)
    _share_who_stays(party, [guest.pk for guest in guests])
    _credit_those_who_came_after_all(party, guests)


@writes
def match_again(party: Party, guest_id: int) -> None:
    """After a guest is renamed. A member with a past stays theirs, unless they now name another."""
    guest = party.guests.get(pk=guest_id)
    if guest.member and (is_a_new_face(guest) or name_key(guest.name) in _unlisted_by_name(party)):
        untie_guest(party, guest_id)


@writes
def untie_guest(party: Party, guest_id: int) -> None:
    """Match a guest afresh, by the name that they now have."""
    member = Member.objects.filter(guests=guest_id).first()
    party.guests.filter(pk=guest_id).update(member=None)
    sent_by = (
        Reply.objects.filter(invitation=party.pk, substitute=member).first() if member else None
    )
    if member and member.provisional:
        member.replies.filter(invitation=party.pk).delete()
    if sent_by:
        Reply.objects.filter(pk=sent_by.pk).update(substitute=None)
    drop_slips(party.group_id)
    match_members(party)
    if sent_by:
        _send_instead(sent_by, party.guests.get(pk=guest_id).member)


def drop_slips(group_id: int | None) -> None:
    """Forget each name that a reply or a list brought in, and that nothing mentions any more."""
    hosting = Invitation.objects.exclude(hostess=None).values("hostess")
    unused = Member.objects.filter(provisional=True, guests=None, replies=None, stands_in=None)
    if group_id:
        unused.filter(group=group_id).exclude(pk__in=hosting).delete()


def _send_instead(reply: Reply, substitute: Member | None) -> None:
    replies = Reply.objects.filter(invitation=reply.invitation_id)
    if substitute and not substitute.is_regular and not replies.filter(substitute=substitute):
        replies.filter(pk=reply.pk).update(substitute=substitute)


def _share_who_stays(party: Party, newly_tied: list[int]) -> None:
    """The group remembers who stays put, and tells each night that is still to be played."""
    guests = party.guests.filter(pk__in=newly_tied)
    newly_staying = Member.objects.filter(guests__in=guests.filter(stays=True), stays=False)
    newly_staying.update(stays=True, changed=timezone.now())
    if not party.finished:
        guests.filter(member__stays=True, stays=False).update(stays=True)


def _credit_those_who_came_after_all(party: Party, newly_tied: list[Guest]) -> None:
    came = {
        g.member.name: g.pk for g in newly_tied if g.member and g.member.name in party.paid_away
    }
    if came:
        party.guests.filter(pk__in=came.values()).update(paid=True)
        update_party(party, paid_away=[name for name in party.paid_away if name not in came])


def _unlisted_by_name(party: Party) -> dict[str, Member]:
    return {name_key(member.name): member for member in unlisted_members(party)}
