"""Keeping the people whom a group would forget as slips, until a file's nights have named them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from uuid import UUID

from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.schema import NightItem
from tables.models import Group, Member
from tables.queries.groups import member_called
from tables.rules.members import Membership
from tables.services.matching import drop_slips


@contextmanager
def keeping_slips(group: Group) -> Iterator[None]:
    """A reply or a cancellation drops every slip, even one whose night is yet to be stored."""
    slips = list(group.members.filter(provisional=True).values_list("pk", flat=True))
    group.members.filter(pk__in=slips).update(provisional=False)
    yield
    group.members.filter(pk__in=slips).update(provisional=True)
    drop_slips(group.pk)


def bring_back_slips(group: Group, night: NightItem, names: Mapping[UUID, str]) -> None:
    """Those who were dropped while only a question mentioned them."""
    replies = night.invitation.replies if night.invitation else ()
    keys = {*night.members, *(key for each in replies for key in (each.member, each.substitute))}
    directory = Directory(group)
    for key in keys:
        if key is None or directory.find(key):
            continue
        if met_since := member_called(group, names[key]):
            met_since.merged_keys = [*met_since.merged_keys, str(key)]
            met_since.save(update_fields=["merged_keys"])
        else:
            standing = {"membership": Membership.SUBSTITUTE, "provisional": True}
            Member.objects.create(group=group, key=key, name=names[key], **standing)
