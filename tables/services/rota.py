"""The queue to host. Whoever takes a turn goes to the back, so a swap costs nobody hers."""

from collections.abc import Sequence

from django.db import transaction

from tables.models import Group, Member
from tables.rules.members import Membership
from tables.services.groups import lock_group


def rota(group: Group) -> list[Member]:
    willing = group.members.filter(membership=Membership.REGULAR, hosts=True)
    return list(willing.order_by("turn", "pk"))


def pass_turn(group: Group, *, taken_by: Member | None, given_back: Member | None = None) -> None:
    """The caller holds the group's lock."""
    if taken_by != given_back:
        _store(
            sorted(rota(group), key=lambda member: (member == taken_by) - (member == given_back))
        )


@transaction.atomic
def host_sooner(member: Member) -> str:
    lock_group(member.group)
    queue = rota(member.group)
    if member not in queue[1:]:
        return f"{member} cannot move any higher."
    place = queue.index(member)
    queue.insert(place - 1, queue.pop(place))
    _store(queue)
    return f"{member} now hosts before {queue[place]}."


def _store(queue: Sequence[Member]) -> None:
    for turn, member in enumerate(queue):
        member.turn = turn
    Member.objects.bulk_update(queue, ["turn"], batch_size=200)
