"""From bytes to a group that is known to be good, without touching the database."""

import io
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from typing import IO, NamedTuple
from uuid import UUID
from zoneinfo import available_timezones

import msgspec
from django.utils import timezone

from awards.rules.plans import check_plans
from awards.rules.pot import check_money
from awards.rules.season_honors import RECORDS
from bunco_night.groups.customs import StoredCustoms
from bunco_night.groups.group_file.copies import Copy
from bunco_night.groups.group_file.schema import MOST_LINES, GroupItem, MemberItem, NightItem
from bunco_night.party_file.outline import Outline
from bunco_night.party_file.places import at, choice
from bunco_night.party_file.reading import (
    CheckedParty,
    check_currency,
    json_object_in,
    read_party_file,
)
from bunco_night.party_file.schema import FORMAT, GROUP_FORMAT
from bunco_night.party_file.shapes import read_as
from tables.rules.limits import MAX_GROUP_NIGHTS, MAX_GUESTS
from tables.rules.members import Membership, is_forgotten
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal
from tables.rules.schedule import Week

LIMITS = {
    "members": MAX_GUESTS,
    "nights": MAX_GROUP_NIGHTS,
    "kitty": MOST_LINES,
    "records": MOST_LINES,
    "removed_nights": MOST_LINES,
}
# Those that every system can show in any time zone.
YEARS_MADE = range(1900, 3000)


@dataclass(frozen=True)
class CheckedNight(Copy):
    checked: CheckedParty

    @property
    def day(self) -> date:
        return self.checked.date or timezone.localdate(self.item.created)

    @property
    def players(self) -> set[int]:
        """The positions, in its guest list, of those with a seat, a roll or a typed card."""
        rounds = self.checked.rounds
        seated = {guest for played in rounds for guest in played.places}
        rolls = (roll for played in rounds for tally in played.tallies for roll in tally.rolls)
        left = {roll.left_by for roll in rolls if roll.left_by}
        typed = {position for position, guest in enumerate(self.party.guests, 1) if guest.card}
        return seated | left | typed

    def __str__(self) -> str:
        return f"{self.party.name}, {self.day}"


class CheckedGroup(NamedTuple):
    item: GroupItem
    nights: list[CheckedNight]


def read_group_file(file: IO[bytes]) -> CheckedGroup:
    data, outline = json_object_in(file, "a group's file")
    _check_outline(outline)
    with at("This group's file is damaged"):
        item = read_as(data, GroupItem)
    _check_settings(item)
    for number, member in enumerate(item.members, 1):
        with at(f"members {number}"):
            _check_member(member)
    for name in ("members", "nights", "kitty", "records"):
        with at(name):
            _check_distinct(each.key for each in getattr(item, name))
    people = {member.key for member in item.members}
    _check_lines(item, people)
    nights = []
    for number, night in enumerate(item.nights, 1):
        with at(f"nights {number}"):
            _check_people(night, people)
            nights.append(read_night(night))
    return CheckedGroup(item, nights)


def read_night(item: NightItem) -> CheckedNight:
    checked = read_party_file(io.BytesIO(item.party))
    if len(item.members) != len(checked.item.guests):
        raise Refusal("members must have one entry for each of the party's guests.")
    if item.created.year not in YEARS_MADE or checked.item.practice:
        raise Refusal("It is a practice party, or the year that it was created cannot be right.")
    night = CheckedNight(item, checked.item, checked)
    if night.fingerprint != item.fingerprint:
        # It was edited by hand, so it descends from no version that any copy knows.
        item.versions = (night.fingerprint,)
    return night


def _check_outline(outline: Outline) -> None:
    with at("format"):
        found = read_as(outline.get("format", b'""'), str).strip().lower()
    if found == FORMAT:
        raise Refusal("This is one party's file, not a group's. Bring it in as a party.")
    if found != GROUP_FORMAT:
        raise Refusal(f"This is not a group's file: its format is not {GROUP_FORMAT!r}.")
    for key, most in LIMITS.items():
        with at(key):
            if (count := len(read_as(outline.get(key, b"[]"), list[msgspec.Raw]))) > most:
                raise Refusal(f"{count:,} is over the limit of {most:,} in a group.")


def _check_settings(item: GroupItem) -> None:
    with at("name"):
        item.name = clean_name(item.name)
    with at("venue"):
        _check_place(item.venue)
    with at("week"):
        item.week = item.week and choice(Week, item.week).value
    if item.time_zone and item.time_zone not in available_timezones():
        raise Refusal(f"time_zone: {item.time_zone!r} is not a time zone.")
    if item.customs:
        with at("customs"):
            customs = read_as(msgspec.json.encode(item.customs), StoredCustoms)
            check_plans(customs.awards)
            check_currency(customs.currency)
            gifts = [plan.prize.gift for plan in customs.awards if plan.prize and plan.prize.gift]
            for name in (*customs.table_names, *gifts, *(plan.title for plan in customs.awards)):
                clean_name(name)
            item.customs = customs.as_data


def _check_member(member: MemberItem) -> None:
    member.name = clean_name(member.name)
    _check_place(member.address)
    if is_forgotten(member.name) != (member.membership is Membership.FORMER):
        raise Refusal("Former members, and only they, are called Former member.")


def _check_lines(item: GroupItem, people: set[UUID]) -> None:
    for number, line in enumerate(item.kitty, 1):
        with at(f"kitty {number}"):
            line.what = clean_name(line.what)
            check_money("The amount", line.amount.copy_abs())
    for number, record in enumerate(item.records, 1):
        with at(f"records {number}"):
            _check_known([record.member], people)
            if record.category not in [contest.category for contest in RECORDS]:
                raise Refusal(f"{record.category[:40]!r} is not a kind of record.")


def _check_people(night: NightItem, people: set[UUID]) -> None:
    _check_known(night.members, people)
    if invitation := night.invitation:
        _check_place(invitation.place)
        named = [key for reply in invitation.replies for key in (reply.member, reply.substitute)]
        _check_known([invitation.hostess, *named], people)


def _check_known(keys: Iterable[UUID | None], people: set[UUID]) -> None:
    for key in keys:
        if key and key not in people:
            raise Refusal(f"No member has the key {key}.")


def _check_distinct(keys: Iterable[UUID]) -> None:
    for key, count in Counter(keys).most_common(1):
        if count > 1:
            raise Refusal(f"The key {key} is repeated.")


def _check_place(text: str) -> None:
    if "\0" in text:
        raise Refusal("The address has a control character in it.")
