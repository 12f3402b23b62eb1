"""What the console adds for a group's night, and the buttons that go with it."""

from datetime import date
from typing import NamedTuple

from django.utils import timezone

from awards.services.paying_away import set_paid_away
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button
from bunco_night.web.forms import Flag, Number, OneOf, Text
from scoring.services import unseating
from tables.models import Party
from tables.queries.attendance import OneTap, one_tap
from tables.rules.members import Renamed
from tables.services import attendance
from tables.services.renaming import rename_members_guest


class GroupNight(NamedTuple):
    token: str
    one_tap: OneTap
    # Set while seats that were dealt before this day can still be taken back.
    seated_before: date | None


def day_still_to_come(party: Party) -> date | None:
    """For a group's night, whose replies close when it is seated."""
    if party.group is None or party.date is None:
        return None
    return party.date if party.date > timezone.localdate(timezone=party.group.zone) else None


def group_night(scene: Scene, token: str) -> Part:
    party, night, shown = scene.party, scene.night, None
    if party.group_id and not night.begun and not night.finished:
        early = day_still_to_come(party) if unseating.can_unseat(night) else None
        shown = GroupNight(token, one_tap(party), early)
    return Part("group", "console/group_night.html", shown)


@button()
def everyone_is_coming(party: Party) -> str:
    return attendance.everyone_is_coming(party)


@button()
def same_as_last_time(party: Party) -> str:
    return attendance.same_as_last_time(party)


@button(who=Text(), paid=Flag())
def pay_away(party: Party, who: str, paid: bool) -> str:
    return set_paid_away(party, who, paid=paid)


@button()
def unseat(party: Party) -> str:
    return unseating.unseat(party)


@button(guest=Number(), name=Text(), meaning=OneOf(Renamed))
def rename_member(party: Party, guest: int, name: str, meaning: Renamed) -> str:
    return rename_members_guest(party, guest, name, meaning)
