"""Which of two copies has the later value of a detail, such as a member's address.

A row's `editions` hold each detail's time, and its digest at the last file. Services note the time
of a change. A digest that has moved without one is given a time here.
"""

from collections.abc import Mapping
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

import msgspec
from django.utils import timezone

from bunco_night.groups.customs import customs_as_data, customs_of
from bunco_night.groups.group_file.schema import Edited
from tables.models import Group, Invitation, Member
from tables.models.group import END_OF_THE_ROTA
from tables.models.group import GROUP_DETAILS as GROUP_DETAILS
from tables.models.group import MEMBER_DETAILS as MEMBER_DETAILS
from tables.rules.editions import UNDIGESTED, moment_after

_LONG_AGO = datetime.fromtimestamp(0, UTC)
_IN_WORDS = {
    "name": "name",
    "membership": "standing",
    "hosts": "turn to host",
    "stays": "staying at one table",
    "address": "address",
    "starts": "start time",
    "time_zone": "time zone",
    "venue": "venue",
    "pattern": "day",
    "customs": "rules and prizes",
    "rota": "rota",
}


def digest(value: object) -> str:
    return sha256(msgspec.json.encode(value, order="sorted")).hexdigest()[:20]


def member_details(member: Member) -> dict[str, Any]:
    return {detail: getattr(member, detail) for detail in MEMBER_DETAILS}


def group_details(group: Group) -> dict[str, Any]:
    placed = group.members.exclude(turn=END_OF_THE_ROTA).order_by("key")
    turns = list(placed.values_list("key", "turn", "turns_credited"))
    setter = Invitation.objects.filter(party__group=group, sets_customs=True)
    has_customs = group.customs or setter.exists()
    return {
        **{detail: getattr(group, detail) for detail in GROUP_DETAILS},
        "pattern": group.pattern,
        "customs": customs_as_data(customs_of(group)) if has_customs else {},
        "rota": (group.rota_arranged_after, turns) if turns else None,
    }


def details_in_words(group: Group) -> dict[tuple[int | None, str], tuple[str, object]]:
    """What a host would call each detail, and its value. By the member's id, and its name."""
    rows = [(each.pk, f"{each}'s", member_details(each)) for each in group.members.all()]
    return {
        (pk, detail): (f"{whose} {_IN_WORDS[detail]}", value)
        for pk, whose, details in [*rows, (None, "the group's", group_details(group))]
        for detail, value in details.items()
        if detail in _IN_WORDS
    }


def note_editions(group: Group) -> None:
    """Of the group and all its members. Hold the group's lock."""
    group.refresh_from_db()
    details = group_details(group)
    # The night that sets the group's customs can change them without touching the group's row.
    customs = group.changed if details["customs"] == group.customs else timezone.now()
    _note(group, details, customs=customs, rota=_LONG_AGO)
    group.save(update_fields=["editions"])
    members = list(Member.including_former.filter(group=group))
    for member in members:
        _note(member, member_details(member))
    Member.including_former.bulk_update(members, ["editions"], batch_size=200)


def times_of(row: Group | Member) -> Edited:
    return {detail: time for detail, (time, _) in row.editions.items() if time}


def is_later(row: Group | Member, detail: str, theirs: object, edited: Edited) -> bool:
    """The digest breaks a tie, the same way on both computers."""
    time = edited.get(detail, 0)
    return bool(time) and [time, digest(theirs)] > row.editions.get(detail, [0, ""])


def _note(row: Group | Member, details: Mapping[str, Any], **known_by: datetime) -> None:
    """`known_by` has the time for a detail that the row's own last change says nothing about."""
    blank = type(row)()
    for detail, value in details.items():
        time, known = row.editions.get(detail, (0, None))
        never_set = known is None and (value or None) == (getattr(blank, detail, None) or None)
        if not never_set and known not in (digest(value), UNDIGESTED):
            time = moment_after(time, known_by.get(detail, row.changed))
        row.editions[detail] = [time, digest(value)]
