"""A group's list of people. Each change reaches back through the nights that they played."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import Q, RestrictedError
from django.utils.module_loading import import_string

from tables.models import Group, Guest, Invitation, Member, Party, Reply
from tables.models.invitation import has_started
from tables.queries.groups import member_called as member_called
from tables.rules.limits import MAX_GUESTS
from tables.rules.members import FORGOTTEN_NAME, Membership, is_forgotten
from tables.rules.names import clean_name, name_key, told_apart
from tables.rules.refusal import Refusal
from tables.services.groups import lock_group, update_member
from tables.services.history import rename_in_lines
from tables.services.rota import forgive_missed_turns, place_newcomers
from tables.services.tickets import forget_tickets, hand_on, tickets_of
from tables.services.writing import Reach, changing_only, update_party, writes, writing

STANDING = ("membership", "hosts", "turn", "turns_credited")


@transaction.atomic
def add_members(group: Group, names: Sequence[str], membership: Membership) -> list[Member]:
    """Two of one name in `names` are told apart. A name that the group already has is skipped."""
    lock_group(group)
    taken = list(group.members.values_list("name", flat=True))
    if len(taken) + len(names) > MAX_GUESTS:
        raise Refusal(f"That is over the limit of {MAX_GUESTS:,} people in a group.")
    known = set(map(name_key, taken))
    new = [name for name in map(_clean_member_name, names) if name_key(name) not in known]
    return Member.objects.bulk_create(
        Member(group=group, name=name, membership=membership) for name in told_apart(new, taken)
    )


@transaction.atomic
def change_member(member: Member, name: str, **details: object) -> str:
    """Store the name, and any of `membership`, `hosts` and `address`."""
    _lock_members(member)
    name = _clean_member_name(name)
    if member_called(member.group, name) not in (None, member):
        raise Refusal(
            f"{member.group} already has {name}. "
            "Add an initial or, if they are one person, merge them."
        )
    if name != member.name:
        rename_in_nights(member, name)
    update_member(member, name=name, provisional=False, **details)
    # `member` is still as it was, so this is somebody who may just have rejoined the rota.
    if not member.takes_turns:
        forgive_missed_turns(member)
    move_house(member, str(details.get("address", member.address)))
    return f"Saved {name}."


def move_house(member: Member, address: str) -> None:
    """The nights planned at their home follow. `member` still has the old address."""
    at_home = Invitation.objects.filter(hostess=member, place=member.address, party__finished=False)
    at_home.update(place=address)


@transaction.atomic
def merge_members(spare: Member, kept: Member) -> str:
    """Two spellings of one person become `kept`, who has the nights of both."""
    if spare == kept or spare.group_id != kept.group_id:
        raise Refusal("Choose somebody else in this group.")
    lock_group(spare.group)
    place_newcomers(spare.group)
    _lock_members(spare, kept)
    for party in Party.objects.filter(guests__member=spare).filter(guests__member=kept):
        _list_once(party, spare, kept)
    rename_in_nights(spare, kept.name)
    for party in Party.objects.filter(guests__member=spare):
        with writing(party), changing_only(party, Reach.NAMES):
            party.guests.filter(member=spare).update(member=kept)
    spare.replies.exclude(invitation__replies__member=kept).update(member=kept)
    spare.stands_in.exclude(invitation__replies__substitute=kept).update(substitute=kept)
    Reply.objects.filter(member=kept, substitute=kept).update(substitute=None, coming=True)
    Invitation.objects.filter(hostess=spare).update(hostess=kept)
    spare.old_records.update(member=kept)
    update_member(kept, **_joined_details(spare, kept))
    spare.delete()
    return f"{spare} is now part of {kept}, with all their nights."


@transaction.atomic
def delete_member(member: Member) -> str:
    """Their nights and titles stay, with no name, since other people's results rest on them."""
    _lock_members(member)
    everybody = Member.including_former.filter(group=member.group).values_list("name", flat=True)
    (nameless,) = told_apart([FORGOTTEN_NAME], everybody)
    rename_in_nights(member, nameless)
    # Years of nights hold nothing of theirs but the name, and need no second write.
    noted = member.guests.exclude(listed_as="", note="").values("party")
    with_more = Q(finished=False) | Q(pk__in=noted)
    with_more |= Q(tickets__isnull=False) | Q(ticket_lists__isnull=False)
    for party in Party.objects.filter(with_more, guests__member=member).distinct():
        forget_in_night(party, member)
    member.replies.all().delete()
    member.stands_in.update(substitute=None)
    nights = Invitation.objects.filter(party__group=member.group)
    nights.filter(hostess=member).update(place="")
    housemates = member.group.members.filter(address=member.address).exclude(pk=member.pk)
    if member.address != member.group.venue and not housemates.exists():
        nights.filter(place=member.address).update(place="")
    forgotten = {"address": "", "stays": False, "editions": {}}
    update_member(member, name=nameless, membership=Membership.FORMER, **forgotten)
    import_string(settings.WHAT_FOLLOWS_A_DELETED_MEMBER)(member)
    return f"Deleted {member}. Their past nights now say {nameless}."


@writes
def forget_in_night(party: Party, member: Member) -> None:
    """All but their card."""
    party.guests.filter(member=member).exclude(listed_as="", note="").update(listed_as="", note="")
    forget_tickets(party, [guest.pk for guest in party.guests.filter(member=member)])
    if not has_started(party):
        party.guests.filter(member=member).delete()


def _joined_details(spare: Member, kept: Member) -> dict[str, object]:
    """The standing and the turn are the regular's, or of two regulars the one who joined first."""
    spare_is_senior = spare.is_regular and (not kept.is_regular or spare.pk < kept.pk)
    senior = spare if spare_is_senior else kept
    return {
        **{field: getattr(senior, field) for field in STANDING},
        "address": kept.address or spare.address,
        "stays": kept.stays or spare.stays,
        "merged_keys": [*kept.merged_keys, *spare.merged_keys, str(spare.key)],
        "provisional": False,
    }


def _clean_member_name(text: str) -> str:
    name = clean_name(text)
    if is_forgotten(name):
        raise Refusal(f"{name} is what a deleted member is called. Choose another name.")
    return name


def _lock_members(*members: Member) -> None:
    lock_group(members[0].group)
    for member in members:
        try:
            member.refresh_from_db(from_queryset=Member.objects.all())
        except Member.DoesNotExist:
            raise Refusal(f"{member} is no longer in this group.") from None


@writes
def _list_once(party: Party, spare: Member, kept: Member) -> None:
    """Where both names are on one list, the one that never had a seat goes."""
    both = list(party.guests.filter(member__in=[spare, kept]))
    marks = {mark: any(getattr(guest, mark) for guest in both) for mark in ("paid", "playing")}
    amounts = [guest.amount for guest in both if guest.amount is not None]
    for guest in reversed(both):
        theirs = tickets_of(party, guest.pk)
        if _remove_unless_played(guest):
            remaining = party.guests.filter(member__in=[spare, kept])
            remaining.update(**marks)
            remaining.filter(amount=None).update(amount=max(amounts, default=None))
            hand_on(party, theirs, remaining.first())
            return
    raise Refusal(
        f"{spare} and {kept} both played at {party}, {party.day:%B %Y}, so they are two people."
    )


def _remove_unless_played(guest: Guest) -> bool:
    if guest.card is not None:
        return False
    try:
        guest.delete()
    except RestrictedError:
        # They have a seat, or rolled from one before they left.
        return False
    return True


class Renaming(NamedTuple):
    member: int
    old: str
    new: str


def rename_in_nights(member: Member, name: str) -> None:
    """On their cards, and in the history of every night, even one that they dropped out of."""
    rename_throughout(member.group, [Renaming(member.pk, member.name, name)])


def rename_throughout(group: Group, renamings: Sequence[Renaming]) -> None:
    """In order, with one write a night however many there are."""
    everybody = [
        *group.members.values_list("name", flat=True),
        *(each.new for each in renamings),
    ]
    for party in group.parties.order_by("pk") if renamings else ():
        _rename_all(party, renamings, everybody)


@writes
def rename_in_night(party: Party, member: Member, name: str, everybody: Sequence[str]) -> None:
    _rename_all(party, [Renaming(member.pk, member.name, name)], everybody)


@writes
def _rename_all(party: Party, renamings: Sequence[Renaming], everybody: Sequence[str]) -> None:
    guests, history = list(party.guests.only("party", "member", "name")), list(party.changes.all())
    for _, old, new in renamings:
        if old in party.paid_away:
            update_party(party, paid_away=[new if n == old else n for n in party.paid_away])
    with changing_only(party, Reach.NAMES):
        for member, old, new in renamings:
            own = [guest for guest in guests if guest.member_id == member]
            others = [guest.name for guest in guests if guest.member_id != member]
            spellings = {old, *(guest.name for guest in own)} - {*others}
            for guest in own:
                (guest.name,) = told_apart([new], others)
                others.append(guest.name)
                guest.save(update_fields=["name"])
            for line in rename_in_lines(history, spellings, new, [*others, *everybody]):
                line.save(update_fields=["happened", "text"])
