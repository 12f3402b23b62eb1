"""Taking a night out of its group so that it can be put back, when either of them is deleted."""

from typing import Any

from django.core import serializers

from tables.models import CarriedNight, Guest, Invitation, Member, Party, Reply
from tables.services.matching import match_members
from tables.services.writing import update_party, writes

_Members = dict[int, Member]


@writes
def leave_group(party: Party) -> None:
    """Nothing of the group's then leads to the night, so no query has to pass over it."""
    if party.group is None:
        return
    invitation = Invitation.objects.filter(party=party)
    carried = CarriedNight.objects.filter(party=party)
    planned = [*invitation, *Reply.objects.filter(invitation=party.pk)]
    members = Member.including_former.filter(group=party.group)
    ties = {
        "members": [[member.pk, str(member.key), member.name] for member in members],
        "guests": list(party.guests.exclude(member=None).values_list("pk", "member")),
        "planned": serializers.serialize("json", planned),
        "carried": list(carried.values_list("pk", flat=True)),
    }
    invitation.delete()
    carried.update(party=None)
    party.guests.update(member=None)
    update_party(party, group=None, left_group=party.group, group_ties=ties)


@writes
def return_to_group(party: Party) -> list[Member]:
    """Returns the members who have been renamed, merged or deleted since it left."""
    group, ties = party.left_group, party.group_ties
    if party.group or group is None or group.deleted_at:
        return []
    everybody = Member.including_former.filter(group=group)
    by_key = {key: each for each in everybody for key in (str(each.key), *each.merged_keys)}
    members = {pk: by_key[key] for pk, key, _ in ties["members"] if key in by_key}
    update_party(party, group=group, left_group=None, group_ties={})
    CarriedNight.objects.filter(pk__in=ties["carried"], party=None).update(party=party)
    _plan_again(party, ties["planned"], members)
    for guest, was in ties["guests"]:
        if was in members and not party.guests.filter(member=members[was]).exists():
            Guest.objects.filter(pk=guest).update(member=members[was])
    match_members(party)
    names = {pk: name for pk, _, name in ties["members"]}
    return [member for pk, member in members.items() if member.name != names[pk]]


def _plan_again(party: Party, planned: str, members: _Members) -> None:
    present = {pk: member for pk, member in members.items() if not member.is_former}
    for stored in serializers.deserialize("json", planned, ignorenonexistent=True):
        row: Any = stored.object
        if isinstance(row, Invitation):
            row.hostess = members.get(row.hostess_id or 0)
            row.place = "" if row.hostess and row.hostess.is_former else row.place
            others = Invitation.objects.filter(party__group=party.group, sets_customs=True)
            row.sets_customs &= not others.exists()
            row.save()
        elif row.member_id in present:
            row.member, row.substitute = present[row.member_id], present.get(row.substitute_id)
            # Two members who were merged may both have replied.
            Reply.objects.bulk_create([row], ignore_conflicts=True)
