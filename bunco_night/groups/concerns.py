"""What looks wrong with a planned night. Each is pointed out, and none is refused."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bunco_night.groups.timetable import planned_nights, today_for
from tables.models import Group, Invitation, Member, Party
from tables.rules.members import Membership
from tables.services.rota import turns_taken


class Concern(NamedTuple):
    text: str
    # Who could host instead, where that would settle it.
    stand_in: Member | None = None
    follows_a_reply: bool = False
    # The night that they would host, if it is another.
    instead: Party | None = None


def concerns_of(group: Group) -> dict[int, list[Concern]]:
    """By party id, for each night that has not been seated."""
    nights, turns = planned_nights(group), turns_taken(group)
    return {
        night.pk: [*_about_the_date(night), *_about_the_host(night, nights, turns)]
        for night in nights
    }


def _about_the_date(night: Invitation) -> Iterator[Concern]:
    party, day = night.party, night.party.day
    if day < today_for(night.group):
        yield Concern(f"{day:%B} {day.day}, {day.year} has gone by. Check the date, and its year.")
    same_day = night.group.parties.filter(date=day, practice=False).exclude(pk=party.pk)
    if other := same_day.first():
        yield Concern(f"Another night, {other}, is on the same date.")


def _about_the_host(
    night: Invitation, planned: Sequence[Invitation], turns: dict[Member, int]
) -> Iterator[Concern]:
    host = night.hostess
    if host is None:
        return
    stand_in = _stand_in(night, turns)
    also = [other for other in planned if other != night and other.hostess == host]
    if host.is_former:
        yield Concern("This night needs a host: the one planned has been deleted.", stand_in)
    elif host.membership == Membership.RETIRED:
        yield Concern(f"This night needs a host: {host} is no longer playing.", stand_in)
    elif night.replies.filter(member=host, coming=False).exists():
        yield Concern(f"{host} is down to host, but cannot come.", stand_in, follows_a_reply=True)
    elif also and stand_in and turns.get(host, 0) > turns[stand_in] + 1:
        # After half a trade, giving away the night that was just changed would only undo it.
        untraded = min(night, also[0], key=lambda each: each.edited.get("hostess", 0))
        said = f"{host} is also down to host {also[0].party}."
        yield Concern(said, _stand_in(untraded, turns), instead=untraded.party)


def _stand_in(night: Invitation, turns: dict[Member, int]) -> Member | None:
    away = set(night.replies.filter(coming=False).values_list("member", flat=True))
    return next((each for each in turns if each != night.hostess and each.pk not in away), None)
