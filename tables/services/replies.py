"""Answers to an invitation. Each one changes the night's guest list as it arrives."""

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from tables.models import Invitation, Member, Party
from tables.models.access import new_token
from tables.queries.groups import member_called
from tables.rules.editions import moment_after
from tables.rules.members import Membership
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.groups import lock_group, update_member
from tables.services.guests import add_guests, mark_guest, remove_guest
from tables.services.matching import drop_slips
from tables.services.members import add_members
from tables.services.writing import writing


@transaction.atomic
def record_reply(
    invitation: Invitation,
    member: Member,
    *,
    coming: bool,
    substitute_name: str = "",
    role: Role = Role.HOST,
) -> str:
    """A later answer replaces an earlier one, along with any substitute that it named."""
    lock_group(member.group)
    with writing(invitation.party):
        said = _store_reply(invitation, member, coming, substitute_name, role)
    drop_slips(member.group_id)
    return said


@transaction.atomic
def record_no(invitation: Invitation, member: Member) -> str:
    """Unlike a new reply, this leaves alone a substitute who has been named."""
    lock_group(member.group)
    sent = Member.objects.filter(stands_in__invitation=invitation, stands_in__member=member).first()
    if sent and not invitation.party.guests.filter(member=member, playing=True).exists():
        return f"{sent} is coming in place of {member}."
    return record_reply(invitation, member, coming=False)


@transaction.atomic
def record_neither(invitation: Invitation, member: Member, role: Role) -> str:
    """A no from a member, and from their substitute, who may have said yes as well."""
    lock_group(member.group)
    sent = Member.objects.filter(stands_in__invitation=invitation, stands_in__member=member).first()
    if sent:
        record_reply(invitation, sent, coming=False, role=role)
    return record_reply(invitation, member, coming=False, role=role)


def _store_reply(
    invitation: Invitation, member: Member, coming: bool, substitute_name: str, role: Role
) -> str:
    party, replies = invitation.party, invitation.replies
    if not member.group.members.filter(pk=member.pk, group=party.group_id or 0).exists():
        raise Refusal(f"{member} is not in this group.")
    invitation.check_open()
    stood_down = list(Member.objects.filter(stands_in__in=replies.filter(member=member)))
    named = not coming and substitute_name
    substitute = _substitute(invitation, member, substitute_name) if named else None
    earlier = replies.filter(member=member).values_list("at", flat=True).first() or 0
    given = {
        "coming": coming,
        "substitute": substitute,
        "at": moment_after(earlier, timezone.now()),
    }
    replies.update_or_create(member=member, defaults=given)
    if not coming:
        replies.filter(substitute=member).update(substitute=None)
    # Those who leave go first, since a singles table may have no seat to spare.
    for person in filter(None, [*([] if coming else [member]), *stood_down, substitute]):
        expected = replies.filter(Q(member=person, coming=True) | Q(substitute=person)).exists()
        _set_listed(party, person, expected, role)
    if coming:
        _set_listed(party, member, True, role)
    if substitute:
        return f"{substitute} is coming in place of {member}."
    return f"{member} is {'coming' if coming else 'not coming'}."


def replace_rsvp_link(invitation: Invitation) -> str:
    Invitation.objects.filter(pk=invitation.pk).update(token=new_token())
    return "Replaced the RSVP link. The old one no longer works."


def _substitute(invitation: Invitation, member: Member, typed: str) -> Member:
    name = clean_name(typed)
    found = member_called(member.group, name)
    if found is None:
        (new,) = add_members(member.group, [name], Membership.SUBSTITUTE)
        update_member(new, provisional=True)
        return new
    if found == member:
        raise Refusal(f"{member} cannot be their own substitute.")
    if found.is_regular:
        raise Refusal(
            f"{found} is a member, and gives their own answer. "
            f"If your substitute is another {found}, add a surname."
        )
    if other := invitation.replies.filter(substitute=found).exclude(member=member).first():
        raise Refusal(f"{found} is already coming in place of {other.member}.")
    if invitation.replies.filter(member=found, coming=False).exists():
        raise Refusal(f"{found} has said no, and can change that under their own name.")
    return found


def _set_listed(party: Party, member: Member, coming: bool, role: Role) -> None:
    guest = party.guests.filter(member=member).first()
    if guest is None:
        if coming:
            add_guests(party, [member.name], role=role)
    elif coming or guest.paid:
        # Somebody who has paid stays on the list, so that the money is not forgotten.
        mark_guest(party, guest.pk, playing=coming)
    else:
        remove_guest(party, guest.pk)
