"""Bringing a file's members together with a group's: who is who, and what has become of them."""

from collections.abc import Iterable, Sequence
from uuid import UUID

from django.db import transaction

from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.editions import MEMBER_DETAILS, digest, is_later
from bunco_night.groups.group_file.reading import CheckedNight
from bunco_night.groups.group_file.schema import MemberItem
from tables.models import Group, Member
from tables.rules.limits import MAX_GUESTS
from tables.rules.members import FORGOTTEN_NAME, Membership
from tables.rules.names import name_key, told_apart, unnumbered
from tables.rules.refusal import Refusal
from tables.services.members import (
    Renaming,
    delete_member,
    merge_members,
    move_house,
    rename_throughout,
)


def part_players(
    group: Group, items: Sequence[MemberItem], unseen: Iterable[CheckedNight]
) -> list[MemberItem]:
    """Undo each merge of two who turn out to have played on one night. Returns those set apart."""
    directory, by_key, parted = Directory(group), {item.key: item for item in items}, {}
    for night in unseen:
        seen: set[Member] = set()
        for key in sorted(_players(night), key=lambda key: directory.present_key(key) != str(key)):
            member = directory.find(key)
            if member and member in seen and key not in parted:
                parted[key] = by_key[key]
                _set_apart(member, by_key[key])
            elif member:
                seen.add(member)
    return list(parted.values())


def merge_people(group: Group, items: Sequence[MemberItem]) -> list[str]:
    """Returns a note for each merge that could not be made here."""
    notes = _merge_spellings(group, items)
    still_themselves = _introduce(group, items)
    directory = Directory(group)
    if len(directory.members) > MAX_GUESTS:
        raise Refusal(f"That is over the limit of {MAX_GUESTS:,} people in a group.")
    names = {member: member.name for member in directory.members}
    for item in items:
        member = directory.find(item.key)
        assert member, "Everybody has been introduced"
        deleted_there = item.membership is Membership.FORMER
        if deleted_there and not member.is_former:
            delete_member(member)
            member.refresh_from_db(from_queryset=Member.including_former.all())
            names[member] = member.name
        if item.key in still_themselves and member.is_former == deleted_there:
            names[member] = _adopt_details(member, item) or names[member]
    _rename(group, names)
    return notes


def _players(night: CheckedNight) -> set[UUID]:
    return {key for position in night.players if (key := night.item.members[position - 1])}


def _set_apart(member: Member, item: MemberItem) -> None:
    member.merged_keys = [key for key in member.merged_keys if UUID(key) not in item.keys]
    member.save(update_fields=["merged_keys"])
    if member.is_former:
        forgotten = {"name": FORGOTTEN_NAME, "membership": Membership.FORMER}
        Member.objects.create(group_id=member.group_id, key=item.key, **forgotten)
    else:
        Member.objects.create(group_id=member.group_id, key=item.key, name=item.name)


def _merge_spellings(group: Group, items: Sequence[MemberItem]) -> list[str]:
    notes, directory = [], Directory(group)
    for item in items:
        same = list(dict.fromkeys(filter(None, map(directory.find, item.keys))))
        for spare in same[1:]:
            try:
                _merge(spare, same[0])
            except Refusal as refusal:
                notes.append(f"Not merged as in the file: {refusal}")
            directory = Directory(group)
    return notes


@transaction.atomic
def _merge(spare: Member, kept: Member) -> None:
    """Somebody who was deleted under either spelling is deleted under both."""
    both = Member.including_former.filter(pk__in=[spare.pk, kept.pk])
    was_deleted = both.filter(membership=Membership.FORMER).update(membership=Membership.RETIRED)
    editions = Member.including_former.get(pk=kept.pk).editions
    merge_members(spare, kept)
    # The merge was made in the other copy, whose file says when.
    both.update(editions=editions)
    if was_deleted:
        delete_member(kept)


def _introduce(group: Group, items: Sequence[MemberItem]) -> set[UUID]:
    """Give every key a member. Returns the keys of those not merged into somebody else here."""
    directory, still_themselves = Directory(group), set()
    in_file = {directory.find(key) for item in items for key in item.keys}
    # Both copies may have met the same newcomer.
    only_here = {
        name_key(member.name): member
        for member in directory.members
        if member not in in_file and not member.is_former
    }
    for item in items:
        known = next(filter(None, map(directory.find, item.keys)), None)
        member = known or only_here.pop(name_key(item.name), None)
        if member is None:
            details = {detail: getattr(item, detail) for detail in MEMBER_DETAILS}
            member = Member(group=group, key=item.key, **details)
            member.editions = {detail: [0, digest(value)] for detail, value in details.items()}
        if member.key in item.keys or not directory.find(item.key):
            still_themselves.add(item.key)
        learnt = [str(key) for key in item.keys if key != member.key and not directory.find(key)]
        if learnt or not member.pk:
            member.merged_keys = [*member.merged_keys, *learnt]
            member.save()
    return still_themselves


def _adopt_details(member: Member, item: MemberItem) -> str | None:
    """Returns the name, if the file's is the later. That is stored once all are known."""
    later = {
        detail: getattr(item, detail)
        for detail in (["name"] if member.is_former else MEMBER_DETAILS)
        if is_later(member, detail, getattr(item, detail), item.edited)
    }
    member.editions |= {each: [item.edited[each], digest(value)] for each, value in later.items()}
    name: str | None = later.pop("name", None)
    if "address" in later:
        move_house(member, later["address"])
    Member.including_former.filter(pk=member.pk).update(editions=member.editions, **later)
    return name


def _rename(group: Group, wanted: dict[Member, str]) -> None:
    """Where two want one name, whoever had it first keeps it, on both computers."""
    given: dict[str, Member] = {}
    in_turn = sorted(wanted, key=lambda member: (member.editions.get("name", [0])[0], member.key))
    for member in in_turn:
        if given.setdefault(name_key(wanted[member]), member) != member:
            (wanted[member],) = told_apart([unnumbered(wanted[member])], wanted.values())
            given[name_key(wanted[member])] = member
    changing = [member for member in in_turn if wanted[member] != member.name]
    # Two who trade names must not share one on the way.
    in_the_way = [each for each in changing if given.get(name_key(each.name), each) != each]
    steps = [(each, each.key.hex) for each in in_the_way]
    renamings = []
    for member, name in [*steps, *((each, wanted[each]) for each in changing)]:
        renamings.append(Renaming(member.pk, member.name, name))
        member.name = name
    rename_throughout(group, renamings)
    Member.including_former.bulk_update(changing, ["name"], batch_size=200)
