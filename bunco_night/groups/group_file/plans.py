"""The details of a night that each have their own time: when, where and who is coming."""

from typing import Any, NamedTuple

from bunco_night.groups.group_file.copies import Copy
from bunco_night.groups.group_file.directory import Directory

IN_WORDS = {
    "name": "name",
    "day": "date",
    "starts": "start time",
    "hostess": "host",
    "place": "address",
}


class Detail(NamedTuple):
    # 0 if no host has changed it, or if it was changed with no time noted.
    time: int
    value: Any


Details = dict[str, Detail]


def plan_of(copy: Copy, directory: Directory) -> Details:
    values: dict[str, object] = {"name": copy.party.name, "day": copy.party.date}
    if invitation := copy.item.invitation:
        host = directory.find(invitation.hostess)
        values |= {"starts": invitation.starts, "hostess": host, "place": invitation.place}
    edited = invitation.edited if invitation else {}
    return {name: Detail(edited.get(name, 0), value) for name, value in values.items()}


def replies_of(copy: Copy, directory: Directory) -> Details:
    """By the member's present key. They no longer matter once the night is played."""
    replies = copy.item.invitation.replies if copy.item.invitation and not copy.played else ()
    return {
        str(member.key): Detail(reply.at, (reply.coming, directory.current(reply.substitute)))
        for reply in sorted(replies, key=lambda reply: reply.at)
        if (member := directory.current(reply.member))
    }


def differing(one: Details, other: Details) -> list[str]:
    return [name for name in one if name in other and one[name].value != other[name].value]


def later_in(one: Details, other: Details) -> list[str]:
    return [name for name in one if name not in other or one[name].time > other[name].time]


def cannot_be_told(ours: Copy, theirs: Copy, directory: Directory) -> bool:
    """Whether they differ in a detail, and neither's is known to be the later."""
    one, other = plan_of(ours, directory), plan_of(theirs, directory)
    if any(one[name].time == other[name].time for name in differing(one, other)):
        return True
    # One reply can change another, as when a substitute says no. That one has the later time.
    one, other = replies_of(ours, directory), replies_of(theirs, directory)
    return any(one[key].time == other[key].time == 0 for key in differing(one, other))
