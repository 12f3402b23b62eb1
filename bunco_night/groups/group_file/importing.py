"""Taking in a group's file: as a new group, or into the copy that is already here."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from django.contrib.auth.models import User
from django.db import transaction

from bunco_night.groups.customs import adopt_customs, customs_from_data
from bunco_night.groups.group_file.copies import ReadAhead, note_versions, read_ahead
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.editions import (
    GROUP_DETAILS,
    details_in_words,
    digest,
    group_details,
    is_later,
    note_editions,
)
from bunco_night.groups.group_file.nights import Changes, NightMerger
from bunco_night.groups.group_file.people import merge_people, part_players
from bunco_night.groups.group_file.reading import CheckedGroup
from bunco_night.groups.group_file.schema import GroupItem
from bunco_night.groups.group_file.slips import keeping_slips
from bunco_night.groups.group_file.staging import StagedNights, staging
from bunco_night.groups.kitty import remove_kitty_lines
from bunco_night.hosting.backups import back_up
from tables.models import Group, KittyLine, Member, OldRecord
from tables.models.group import END_OF_THE_ROTA
from tables.rules.members import is_forgotten
from tables.rules.names import counted, listed, name_key, told_apart
from tables.services.groups import check_night_count, lock_group


class Imported(NamedTuple):
    group: Group
    changes: Changes

    def __str__(self) -> str:
        added, updated = self.changes.added, self.changes.updated
        said = [f"Read the file of {self.group}."]
        if added:
            said.append(f"Added {counted(len(added), 'night')}.")
        if updated:
            said.append(f"Brought in {listed([f'“{name}”' for name in updated], len(updated))}.")
        if not added and not updated:
            said.append("No night was added or changed.")
        if details := self.changes.details:
            said.append(f"The file had a later change to {listed(details, len(details))}.")
        return " ".join(said)


def copies_among(groups: Iterable[Group], item: GroupItem) -> list[Group]:
    """Those with the file's key. Failing that, those with its name and mostly its people."""
    groups = list(groups)
    if same := [group for group in groups if group.key == item.key]:
        return same
    namesakes = [group for group in groups if name_key(group.name) == name_key(item.name)]
    return [group for group in namesakes if _has_the_same_people(group, item)]


def import_group(file: CheckedGroup, group: Group | None, owner: User | None = None) -> Imported:
    """With no `group` to take it in, it becomes a new one of the `owner`'s."""
    return import_into(file, lambda: group, owner)


def take_in(file: CheckedGroup, keeper: User, shown: Group | None) -> Imported:
    """Only a host's own groups are looked at, so a file can never reach anybody else's."""

    def likeliest() -> Group | None:
        copies = copies_among(Group.objects.hosted_by(keeper), file.item)
        return min(copies, key=lambda each: (each != shown, each.owner != keeper), default=None)

    return import_into(file, likeliest, keeper)


def import_into(
    file: CheckedGroup, find: Callable[[], Group | None], owner: User | None = None
) -> Imported:
    """All or nothing, with the slow work done first. `find` is asked again under the lock."""
    likely = find()
    ahead = read_ahead(likely) if likely else {}
    with staging(file, likely) as staged, transaction.atomic():
        # There may be no group to lock yet, so copies of a request queue for their host.
        # no_key, or PostgreSQL would hold up whoever has a group's lock and is adding a party.
        User.objects.select_for_update(no_key=True).filter(pk=owner.pk if owner else 0).first()
        group = find() or Group.objects.create(owner=owner, name=file.item.name)
        return Imported(group, _merge(file, group, ahead, staged))


def _merge(file: CheckedGroup, group: Group, ahead: ReadAhead, staged: StagedNights) -> Changes:
    item = file.item
    lock_group(group)
    is_new = not group.members.exists() and not group.parties.exists()
    if not is_new:
        note_editions(group)
    before, noted = details_in_words(group), note_versions(group, ahead)
    seen = {version for carried, _ in noted for version in carried.versions}
    unseen = [night for night in file.nights if night.item.versions[-1] not in seen]
    parted = part_players(group, item.members, unseen)
    notes = [f"{each.name} played beside the member they were merged with." for each in parted]
    notes += merge_people(group, item.members)
    ours = group_details(Group.objects.get(pk=group.pk))
    with keeping_slips(group):
        changes = NightMerger(group, file, {str(each.key) for each in parted}, noted).merge(staged)
        check_night_count(group.parties.count())
        _merge_lines(group, item)
        _merge_settings(group, item, ours["customs"])
    changes.notes += notes
    if not is_new:
        now = details_in_words(group)
        changes.details = [now[k][0] for k in now if k in before and now[k][1] != before[k][1]]
    if changes.added or changes.updated:
        transaction.on_commit(lambda: back_up("party-finished"), robust=True)
    return changes


def _has_the_same_people(group: Group, item: GroupItem) -> bool:
    here = {name_key(member.name) for member in group.members.all()}
    there = {name_key(member.name) for member in item.members}
    return len(here & there) * 2 >= min(len(here), len(there))


def _merge_settings(group: Group, item: GroupItem, our_customs: dict[str, object]) -> None:
    group.refresh_from_db()
    placed = [each for each in item.members if each.turn != END_OF_THE_ROTA]
    turns = sorted((m.key, m.turn, m.turns_credited) for m in placed if not is_forgotten(m.name))
    theirs = {detail: getattr(item, detail) for detail in (*GROUP_DETAILS, "customs")}
    # Shaped as ours are, so that both computers break a tie the same way.
    rota = (item.rota_arranged_after, turns) if turns else None
    theirs |= {"pattern": (item.week, item.weekday), "rota": rota}
    later = {each for each, value in theirs.items() if is_later(group, each, value, item.edited)}
    for detail in later.intersection(GROUP_DETAILS):
        setattr(group, detail, theirs[detail])
    if "pattern" in later:
        group.week, group.weekday = item.week, item.weekday
    if "rota" in later:
        group.rota_arranged_after = item.rota_arranged_after
        _adopt_turns(group, item)
    others = Group.objects.filter(owner=group.owner).exclude(pk=group.pk)
    (group.name,) = told_apart([group.name], others.values_list("name", flat=True))
    group.key = item.key
    group.save()
    # A night that was brought in may be the one whose rules are the group's.
    customs = item.customs if "customs" in later else our_customs
    if customs and group_details(group)["customs"] != customs:
        adopt_customs(group, customs_from_data(customs))
    elif customs:
        Group.objects.filter(pk=group.pk).update(customs=customs)
    group.refresh_from_db()
    now = group_details(group)
    group.editions |= {detail: [item.edited[detail], digest(now[detail])] for detail in later}
    group.save(update_fields=["editions"])


def _adopt_turns(group: Group, item: GroupItem) -> None:
    """Anybody whom the file's rota lacks joins it as a newcomer."""
    directory = Directory(group)
    for member in directory.members:
        member.turn, member.turns_credited = END_OF_THE_ROTA, 0
    for each in sorted(item.members, key=lambda each: -each.turn):
        if found := directory.find(each.key):
            found.turn, found.turns_credited = each.turn, each.turns_credited
    Member.including_former.bulk_update(directory.members, ["turn", "turns_credited"], 200)


def _merge_lines(group: Group, item: GroupItem) -> None:
    """Kitty lines and old records are only ever added or removed, and removed is for good."""
    known = set(group.kitty_lines.values_list("key", flat=True))
    KittyLine.objects.bulk_create(
        KittyLine(group=group, key=line.key, day=line.day, what=line.what, amount=line.amount)
        for line in item.kitty
        if line.key not in known
    )
    removed = [line.key for line in item.kitty if line.removed]
    remove_kitty_lines(group.kitty_lines.filter(key__in=removed))
    known, directory = set(group.old_records.values_list("key", flat=True)), Directory(group)
    OldRecord.objects.bulk_create(
        OldRecord(
            group=group,
            key=old.key,
            member=holder,
            category=old.category,
            figure=old.figure,
            year=old.year,
        )
        for old in item.records
        if old.key not in known and (holder := directory.find(old.member))
    )
    removed = [old.key for old in item.records if old.removed]
    group.old_records.filter(key__in=removed).update(removed=True)
