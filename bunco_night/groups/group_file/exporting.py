"""A group as its file."""

import msgspec
from django.db import transaction

from bunco_night.groups.group_file.copies import ReadAhead, note_versions, read_ahead
from bunco_night.groups.group_file.editions import (
    group_details,
    member_details,
    note_editions,
    times_of,
)
from bunco_night.groups.group_file.schema import GroupItem, KittyItem, MemberItem, RecordItem
from bunco_night.party_file.schema import GROUP_FORMAT
from tables.models import Group, Member
from tables.services.groups import lock_group
from tables.services.rota import place_newcomers


def export_group(group: Group) -> str:
    item = _noted(group, read_ahead(group))
    # Not indented, which would make a night of rolls three times the size.
    return msgspec.json.format(msgspec.json.encode(item), indent=0).decode() + "\n"


@transaction.atomic
def _noted(group: Group, ahead: ReadAhead) -> GroupItem:
    """The group notes what it has handed out, so that it can tell later who changed what."""
    lock_group(group)
    # Until then they queue in the order that this database met them, which another may not share.
    place_newcomers(group)
    note_editions(group)
    return GroupItem(
        format=GROUP_FORMAT,
        key=group.key,
        name=group.name,
        starts=group.starts,
        week=group.week,
        weekday=group.weekday,
        time_zone=group.time_zone,
        venue=group.venue,
        customs=group_details(group)["customs"],
        rota_arranged_after=group.rota_arranged_after,
        edited=times_of(group),
        members=tuple(map(_member, Member.including_former.filter(group=group))),
        kitty=tuple(
            KittyItem(line.key, line.day, line.what, line.amount, line.removed)
            for line in group.kitty_lines.all()
        ),
        records=tuple(
            RecordItem(old.key, old.member.key, old.category, old.figure, old.year, old.removed)
            for old in group.old_records.select_related("member")
        ),
        removed_nights=tuple(group.carried_nights.filter(party=None).values_list("key", flat=True)),
        nights=tuple(copy.item for _, copy in note_versions(group, ahead)),
    )


def _member(member: Member) -> MemberItem:
    return MemberItem(
        key=member.key,
        turn=member.turn,
        turns_credited=member.turns_credited,
        merged_keys=tuple(member.merged_keys),
        edited=times_of(member),
        **member_details(member),
    )
