from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from tables.models import Group, Member, Party
from tables.models.access import new_token
from tables.models.group import GROUP_DETAILS, MEMBER_DETAILS
from tables.queries.groups import group_to_join
from tables.queries.groups import groups_called as groups_called
from tables.rules.editions import UNDIGESTED, moment_after
from tables.rules.limits import MAX_GROUP_NIGHTS
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal
from tables.services.group_ties import leave_group
from tables.services.matching import match_again as match_again
from tables.services.matching import match_members as match_members
from tables.services.writing import update_party, writes


def lock_group(group: Group) -> None:
    """Wait for the group's other writers. Take this before the lock on any of its parties."""
    # no_key, so that a party's writer who is adding a member is not kept waiting in turn.
    locked = Group.objects.select_for_update(no_key=True).filter(pk=group.pk)
    if not locked.values_list("pk"):
        raise Refusal(f"{group} has been deleted.")


def check_night_count(count: int) -> None:
    if count > MAX_GROUP_NIGHTS:
        raise Refusal(f"That is over the limit of {MAX_GROUP_NIGHTS:,} nights in a group.")


def update_group(group: Group, **fields: object) -> None:
    """Field by field, noting when, so that the later of two copies can be told."""
    details = {field: field for field in GROUP_DETAILS} | {"week": "pattern", "weekday": "pattern"}
    _update(Group.objects.filter(pk=group.pk), fields, details)


def update_member(member: Member, **fields: object) -> None:
    _update(Member.objects.filter(pk=member.pk), fields, {field: field for field in MEMBER_DETAILS})


def note_change(row: Group | Member, *details: str) -> dict[str, list[object]]:
    """The row's `editions`, with these details changed as of now."""
    for detail in details:
        earlier, _ = row.editions.get(detail, (0, None))
        row.editions[detail] = [moment_after(earlier, timezone.now()), UNDIGESTED]
    return dict(row.editions)


def _update(
    rows: QuerySet[Group] | QuerySet[Member], fields: dict[str, object], details: dict[str, str]
) -> None:
    """`details` says which detail each field is a part of."""
    if row := rows.first():
        moved = [f for f in fields.keys() & details.keys() if fields[f] != getattr(row, f)]
        editions = note_change(row, *{details[field] for field in moved})
        rows.update(**{"changed": timezone.now(), "editions": editions} | fields)


@writes
def join_group(party: Party, group_name: str) -> Group:
    """Join the party to its owner's group of this name, which is created if need be."""
    name = clean_name(group_name)
    group = group_to_join(party.owner, name) or Group.objects.create(owner=party.owner, name=name)
    update_party(party, group=group)
    match_members(party)
    return group


@transaction.atomic
def create_group(group: Group) -> None:
    group.name = _free_name(group, group.name)
    group.save(force_insert=True)


@transaction.atomic
def change_group(group: Group, name: str, **details: object) -> None:
    """Store its name, and any of `week`, `weekday`, `starts`, `time_zone` and `venue`."""
    lock_group(group)
    update_group(group, name=_free_name(group, name), **details)


def replace_season_link(group: Group) -> str:
    Group.objects.filter(pk=group.pk).update(season_token=new_token())
    return "Replaced the season link. The old one no longer works."


@transaction.atomic
def delete_group(group: Group) -> str:
    """Its nights stay, as parties of their own, until it is brought back."""
    lock_group(group)
    for party in group.parties.order_by("pk"):
        leave_group(party)
    Group.objects.filter(pk=group.pk).update(deleted_at=timezone.now())
    return f"Deleted {group}. Its nights are still among your parties."


def _free_name(group: Group, typed: str) -> str:
    name = clean_name(typed)
    if any(other != group for other in groups_called(name, owner=group.owner)):
        raise Refusal(f"You already have a group called {name}.")
    return name
