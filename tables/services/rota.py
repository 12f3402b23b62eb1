"""The queue to host. It is worked out from the nights, so a trade or a cancellation is free."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from django.db import transaction
from django.db.models import F

from tables.models import Group, Invitation, Member
from tables.models.group import END_OF_THE_ROTA
from tables.rules.members import Membership
from tables.rules.rota import Hosting, hosting_order
from tables.services.groups import lock_group, note_change, update_group, update_member


def rota(group: Group) -> list[Member]:
    """Empty for a group with a fixed venue."""
    return list(turns_taken(group))


def turns_taken(group: Group) -> dict[Member, int]:
    """In the order of the rota."""
    stored = Group.objects.get(pk=group.pk)
    if stored.venue:
        return {}
    willing = group.members.filter(membership=Membership.REGULAR, hosts=True).in_bulk()
    hosted, arranged = _nights_hosted(group), stored.rota_arranged_after or date.min
    records = [
        Hosting(
            turns=len(hosted[pk]) + member.turns_credited,
            latest=max([arranged, *hosted[pk]]),
            place=member.turn,
            member_id=pk,
        )
        for pk, member in willing.items()
    ]
    placed = [each for each in records if each.place != END_OF_THE_ROTA]
    newcomers = [each for each in records if each.place == END_OF_THE_ROTA]
    return {willing[each.member_id]: each.turns for each in hosting_order(placed, newcomers)}


def place_newcomers(group: Group) -> None:
    """Before a turn is taken or given back, or they would stay last. Hold the group's lock."""
    turns = turns_taken(group)
    if any(member.turn == END_OF_THE_ROTA for member in turns):
        _arrange(group, list(turns), list(turns.values()))


def forgive_missed_turns(member: Member) -> None:
    """For somebody who is back on the rota. Hold the group's lock."""
    turns = turns_taken(member.group)
    own = turns.pop(member, None)
    if own is not None and (missed := min(turns.values(), default=own) - own) > 0:
        update_member(member, turns_credited=F("turns_credited") + missed)


def pass_turn(group: Group, *, taken_by: Member | None, given_back: Member | None = None) -> None:
    """For other programs: count a turn that no planned night shows. Hold the group's lock."""
    place_newcomers(group)
    for member, turns in ((taken_by, 1), (given_back, -1)):
        if member:
            update_member(member, turns_credited=F("turns_credited") + turns)


@transaction.atomic
def host_sooner(member: Member) -> str:
    lock_group(member.group)
    turns = turns_taken(member.group)
    queue = list(turns)
    if member not in queue[1:]:
        return f"{member} cannot move any higher."
    place = queue.index(member)
    queue.insert(place - 1, queue.pop(place))
    _arrange(member.group, queue, list(turns.values()))
    # Only this is a host's own change to the rota, and it outranks the placing of a newcomer.
    group = Group.objects.get(pk=member.group_id)
    update_group(group, editions=note_change(group, "rota"))
    return f"{member} now hosts before {queue[place]}."


def _arrange(group: Group, queue: Sequence[Member], turns: Sequence[int]) -> None:
    """Store this order, with each member counted as having had that many `turns`."""
    hosted = _nights_hosted(group)
    latest = max((day for days in hosted.values() for day in days), default=None)
    for place, (member, count) in enumerate(zip(queue, turns, strict=True)):
        member.turn, member.turns_credited = place, count - len(hosted[member.pk])
    Member.objects.bulk_update(queue, ["turn", "turns_credited"], batch_size=200)
    update_group(group, rota_arranged_after=latest)


def _nights_hosted(group: Group) -> dict[int, list[date]]:
    hosted = defaultdict(list)
    for night in Invitation.objects.filter(party__group=group).select_related("party"):
        if night.hostess_id:
            hosted[night.hostess_id].append(night.party.day)
    return hosted
