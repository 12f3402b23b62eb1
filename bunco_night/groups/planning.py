"""Starting a group, and planning, changing and cancelling its nights."""

from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone

from bunco_night.groups.customs import Customs as Customs
from bunco_night.groups.customs import adopt_customs, give_customs, preset_customs
from bunco_night.groups.customs import customs_of as customs_of
from bunco_night.groups.timetable import has_usual_name, meeting_date, usual_name
from bunco_night.groups.timetable import pattern_of as pattern_of
from bunco_night.groups.timetable import suggested_date as suggested_date
from bunco_night.groups.timetable import today_for as today_for
from bunco_night.play.parties import create_party
from bunco_night.play.presets import Preset
from tables.models import CancelledNight, Group, Invitation, Member, Party
from tables.queries.groups import group_to_join, groups_called
from tables.rules.editions import moment_after
from tables.rules.members import Membership
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal
from tables.rules.schedule import usual_pattern
from tables.services.groups import create_group, lock_group, update_member
from tables.services.matching import drop_slips, match_members
from tables.services.members import add_members
from tables.services.rota import place_newcomers, rota
from tables.services.writing import update_party, writes, writing


@transaction.atomic
def start_group(
    group: Group,
    names: Sequence[str],
    first_night: date,
    preset: Preset,
    buy_in: Decimal | None,
    substitutes: Sequence[str] = (),
) -> Invitation:
    """It meets monthly, unless `group.week` is set."""
    monthly = usual_pattern([first_night])
    group.week, group.weekday = group.week or monthly.week, monthly.weekday
    create_group(group)
    add_people(group, names, Membership.REGULAR, substitutes)
    return plan_night(group, first_night, preset_customs(preset, buy_in, len(names)))


@transaction.atomic
def add_people(
    group: Group, names: Sequence[str], membership: Membership, substitutes: Sequence[str]
) -> list[str]:
    """Returns the names that were new."""
    added = add_members(group, names, membership)
    added += add_members(group, substitutes, Membership.SUBSTITUTE)
    return [member.name for member in added]


@writes
def keep_as_group(
    party: Party,
    name: str,
    time_zone: str = "",
    week: str = "",
    starts: time | None = None,
    venue: str = "",
    host: User | None = None,
) -> Group:
    """A one-off party's guests become a new group, or join the one that has this name.

    `host` is who asks, since a party that was made at the command line has no owner.
    """
    if party.practice:
        raise Refusal("A practice party has made-up guests, so it cannot become a group.")
    if party.group:
        return party.group
    theirs = groups_called(name, pk__in=Group.objects.hosted_by(host)) if host else []
    group = group_to_join(host or party.owner, name) or next(iter(theirs), None)
    if group is None:
        group = Group(owner=party.owner, name=name, time_zone=time_zone, week=week, venue=venue)
        group.weekday, group.starts = party.day.weekday() if week else None, starts or group.starts
        create_group(group)
    update_party(party, group=group)
    match_members(party)
    return group


@transaction.atomic
def plan_night(group: Group, day: date, customs: Customs | None = None) -> Invitation:
    """A fresh party with nobody on its list yet. Asking twice for one day makes it once."""
    lock_group(group)
    group.refresh_from_db()
    if planned := Invitation.objects.filter(party__group=group, party__date=day).first():
        return planned
    customs = customs or customs_of(group)
    party = create_party(
        customs.rules, [], [], name=usual_name(group, day), date=day, owner=group.owner, group=group
    )
    give_customs(party, customs)
    place_newcomers(group)
    hostess = next(iter(rota(group)), None)
    invitation = Invitation.objects.create(
        party=party,
        starts=group.starts,
        hostess=hostess,
        place=hostess.address if hostess else group.venue,
        games=customs.rules.games,
        moved_from=day,
    )
    adopt_customs(group, customs, set_by=invitation)
    return invitation


@transaction.atomic
def change_night(
    invitation: Invitation,
    name: str,
    day: date,
    starts: time,
    hostess: Member | None,
    place: str,
    place_is_home: bool = False,
) -> None:
    """A name that was only the usual one follows the date, and an untouched place the hostess."""
    party, group = invitation.party, invitation.group
    lock_group(group)
    invitation.refresh_from_db()
    party.refresh_from_db()
    was = invitation.hostess
    if name == party.name and has_usual_name(party):
        name = usual_name(group, day)
    if hostess and place and place_is_home:
        update_member(hostess, address=place)
    elif not place or (was and hostess != was and place in (was.address, invitation.place)):
        place = group.venue or (hostess.address if hostess else "")
    place_newcomers(group)
    name = clean_name(name)
    moved = {
        "name": name != party.name,
        "day": day != party.day,
        "starts": starts != invitation.starts,
        "hostess": hostess != was,
        "place": place != invitation.place or hostess != was,
    }
    edited = invitation.edited
    for detail in filter(moved.get, moved):
        edited[detail] = moment_after(edited.get(detail, 0), timezone.now())
    planned_for = meeting_date(group, invitation.moved_from or party.day, day)
    Invitation.objects.filter(party=party).update(
        starts=starts, hostess=hostess, place=place, moved_from=planned_for, edited=edited
    )
    update_party(party, name=name, date=day)


def give_night_to(invitation: Invitation, hostess: Member) -> str:
    party = invitation.party
    change_night(invitation, party.name, party.day, invitation.starts, hostess, invitation.place)
    return f"{hostess} hosts {party}."


@transaction.atomic
def cancel_night(invitation: Invitation) -> str:
    party, group = invitation.party, invitation.group
    lock_group(group)
    with writing(party):
        if invitation.closed:
            raise Refusal(f"{party} has been seated. To remove it, delete it from your parties.")
        stored = Invitation.objects.get(pk=party.pk)
        if stored.sets_customs or not Group.objects.get(pk=group.pk).customs:
            adopt_customs(group, customs_of(group))
        CancelledNight.objects.create(
            group=group, token=stored.token, name=party.name, day=party.day
        )
        party.delete()
    drop_slips(group.pk)
    return f"Cancelled {party}. Remember to tell the others."
