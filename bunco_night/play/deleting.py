"""A deleted party or group is only put away, until its host says that it is for good."""

from django.db import transaction
from django.utils import timezone

from scoring.models import Clock
from tables.models import Group, Party
from tables.rules.names import told_apart
from tables.rules.refusal import Refusal
from tables.services.group_ties import leave_group, return_to_group
from tables.services.members import forget_in_night, rename_in_night
from tables.services.writing import update_party, writes


@writes
def delete_party(party: Party) -> None:
    Clock.objects.filter(round__party=party).update(ends_at=None)
    leave_group(party)
    update_party(party, deleted_at=timezone.now())


@writes
def bring_back_party(party: Party) -> None:
    update_party(party, deleted_at=None)
    for member in return_to_group(party):
        everybody = list(member.group.members.values_list("name", flat=True))
        rename_in_night(party, member, member.name, everybody)
        if member.is_former:
            forget_in_night(party, member)


@transaction.atomic
def bring_back_group(group: Group) -> None:
    """With its nights, unless they have since been deleted or have joined another group."""
    others = Group.objects.filter(owner=group.owner).exclude(pk=group.pk)
    if twin := others.filter(key=group.key).first():
        raise Refusal(f"{twin} is here again, from its file. Delete that one first.")
    (name,) = told_apart([group.name], others.values_list("name", flat=True))
    Group.including_deleted.filter(pk=group.pk).update(deleted_at=None, name=name)
    for party in Party.objects.filter(left_group=group).order_by("pk"):
        bring_back_party(party)


@writes
def erase_party(party: Party) -> None:
    party.delete()


@transaction.atomic
def erase_group(group: Group) -> None:
    for party in Party.including_hidden.filter(left_group=group).order_by("pk"):
        update_party(party, left_group=None, group_ties={})
    group.delete()
