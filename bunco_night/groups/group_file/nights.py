"""Bringing a file's nights together with a group's, so that none is lost or doubled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from uuid import UUID, uuid4

from bunco_night.groups.group_file.combining import carry_plan, carry_replies
from bunco_night.groups.group_file.copies import Copy, copy_of, new_version, settle
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.reading import CheckedGroup, CheckedNight
from bunco_night.groups.group_file.respelling import at_present_address
from bunco_night.groups.group_file.rivals import ask, drop_answered
from bunco_night.groups.group_file.staging import StagedNights, add_nights
from bunco_night.groups.group_file.steps import Step, step_for
from bunco_night.groups.group_file.storing import store_invitation, store_night
from bunco_night.groups.planning import cancel_night
from tables.models import CarriedNight, Group, Invitation, Party
from tables.models.invitation import has_started
from tables.rules.members import is_forgotten
from tables.services.writing import update_party, writing

# Two dates this close are more likely one meeting than two, even in a group that meets weekly.
_CLOSE = timedelta(3)


@dataclass
class Changes:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    # Of members and of the group, in words.
    details: list[str] = field(default_factory=list)


class NightMerger:
    def __init__(
        self,
        group: Group,
        file: CheckedGroup,
        parted: set[str],
        noted: Sequence[tuple[CarriedNight, Copy]] = (),
    ) -> None:
        self.group, self.file, self.parted = group, file, parted
        self.directory, self.changes = Directory(group), Changes()
        self.names = {member.key: member.name for member in file.item.members}
        # Merging the people has changed only the names in these, which no comparison reads.
        self.played = {carried.pk: copy for carried, copy in noted if copy.played}
        self.in_file = {night.item.key: night for night in file.nights}
        self.by_key = {each.key: each for each in group.carried_nights.select_related("party")}
        self._share_keys()
        self.unmatched: dict[date, list[CarriedNight]] = defaultdict(list)
        for carried in self.by_key.values():
            theirs = self.in_file.get(carried.key)
            if carried.party and not (theirs and (theirs.played or not carried.party.finished)):
                self.unmatched[carried.party.day].append(carried)

    def merge(self, staged: StagedNights | None = None) -> Changes:
        self._remove(self.file.item.removed_nights)
        members = [each for each in self.file.item.members if not is_forgotten(each.name)]
        addresses, strangers = {each.key: each.address for each in members}, []
        nights = [at_present_address(each, addresses, self.directory) for each in self.file.nights]
        # Where one date has both, the played night is the one that matters to match.
        for night in sorted(nights, key=lambda night: not night.played):
            known = self.by_key.get(night.item.key)
            if known and known.party:
                self._compare(self._as_played_here(known, night), night)
            elif known and (not night.played or night.item.versions[-1] in known.versions[:-1]):
                continue
            elif twin := self._on_the_same_date(night):
                self.group.carried_nights.filter(key=night.item.key, party=None).delete()
                self._retire_plan(twin, night)
                self._compare(twin, night)
            elif known and night.item.versions[-1] in known.versions:
                self._ask(known, night)
            elif known:
                store_night(known, night, self.names, self.directory)
                self.changes.added.append(str(night))
            else:
                strangers.append(night)
        new = self._without_look_alikes(strangers)
        add_nights(self.group, new, staged or {}, self.names, self.directory)
        self.changes.added += map(str, new)
        drop_answered(self.group)
        return self.changes

    def _share_keys(self) -> None:
        """When two files cross, each copy of a night that both planned takes the other's key."""
        ours = [each for key, each in self.by_key.items() if key not in self.in_file]
        by_version = {version: carried for carried in ours for version in carried.versions}
        for key in self.in_file.keys() - self.by_key.keys():
            same = next(filter(None, map(by_version.get, self.in_file[key].item.versions)), None)
            if same and same.key not in self.in_file:
                self.by_key[key], same.key = self.by_key.pop(same.key), key
                same.save(update_fields=["key"])

    def _without_look_alikes(self, strangers: Sequence[CheckedNight]) -> list[CheckedNight]:
        """Ask about each that may be one of ours on another date. Returns the others."""
        invitations = Invitation.objects.filter(party__group=self.group).exclude(moved_from=None)
        planned_for = dict(invitations.values_list("party", "moved_from"))
        ours = {
            carried: party
            for that_day in self.unmatched.values()
            for carried in that_day
            if (party := carried.party) and party.date and carried.key not in self.in_file
        }
        new = []
        for night in strangers:
            alike = (c for c, p in ours.items() if _may_be(p, planned_for.get(p.pk), night))
            if carried := next(alike, None):
                del ours[carried]
                self._ask(carried, night)
            else:
                new.append(night)
        return new

    def _on_the_same_date(
        self, night: CheckedNight, *, only_finished: bool = False
    ) -> CarriedNight | None:
        """Our night on that date under another key: each copy may have made it by itself."""
        that_day = self.unmatched[night.day]
        ranked = [
            (party.finished != night.item.finished, party.name != night.party.name, place)
            for place, carried in enumerate(that_day)
            if (party := carried.party)
            and (party.date or party.name == night.party.name)
            and (party.finished or not only_finished)
            and (night.played or carried.key not in self.in_file)
        ]
        return that_day.pop(min(ranked)[-1]) if ranked else None

    def _as_played_here(self, carried: CarriedNight, night: CheckedNight) -> CarriedNight:
        """This copy may have left the plan as it was, and entered the results beside it."""
        if night.played and carried.party and not carried.party.finished:
            twin = self._on_the_same_date(night, only_finished=True)
            if twin and twin.key not in self.in_file:
                twin.key, carried.key = carried.key, uuid4()
                CarriedNight.objects.bulk_update([twin, carried], ["key"])
                return twin
        return carried

    def _retire_plan(self, twin: CarriedNight, night: CheckedNight) -> None:
        """The other copy entered results beside this plan, so they take the plan's place."""
        if twin.key in self.in_file:
            self.by_key[twin.key] = CarriedNight.objects.create(group=self.group, key=twin.key)
            twin.key = night.item.key
            twin.save(update_fields=["key"])

    def _compare(self, carried: CarriedNight, night: CheckedNight) -> None:
        ours = self.played.get(carried.pk) or copy_of(carried)
        step = step_for(ours, night, self.directory, self.parted)
        if step is Step.TAKE:
            overtaken = None if ours.item.versions[-1] in night.item.versions else copy_of(carried)
            store_night(carried, night, self.names, self.directory)
            self.changes.updated.append(str(night))
            if overtaken:
                self._combine(carried, night, overtaken)
        elif step is Step.ASK:
            self._ask(carried, night)
        elif step is not Step.NOTHING:
            self._keep(carried, ours, night, step)

    def _keep(self, carried: CarriedNight, ours: Copy, night: CheckedNight, step: Step) -> None:
        party, theirs, directory, now = carried.party, night.item, self.directory, ours
        assert party
        if theirs.invitation and not ours.item.invitation:
            store_invitation(party, theirs.invitation, directory)
            now = copy_of(carried)
        elif step is not Step.AGREE:
            self._combine(carried, ours, night)
            now = copy_of(carried)
            if now.fingerprint != ours.fingerprint:
                self.changes.updated.append(str(night))
        if step is not Step.OVERRULE and (theirs.awards_revealed or 0) > party.ceremony.revealed:
            update_party(party, awards_revealed=theirs.awards_revealed)
        versions = [*theirs.versions, *carried.versions]
        if step is not Step.AGREE:
            versions.append(new_version(now, directory))
        if now is not ours or carried.key != theirs.key or set(versions) != set(carried.versions):
            carried.key = theirs.key
            settle(carried, now, directory, versions)

    def _combine(self, carried: CarriedNight, stands: Copy, other: Copy) -> None:
        assert carried.party
        for carry in (carry_plan, carry_replies):
            self.changes.notes += carry(carried.party, stands, other, self.directory)

    def _ask(self, carried: CarriedNight, night: CheckedNight) -> None:
        if not ask(carried, night, self.names, self.directory):
            self.changes.notes.append(
                f"{night} was left out, since a question about that night is still waiting. "
                "Answer it, and then upload this file again."
            )

    def _remove(self, keys: Sequence[UUID]) -> None:
        """A plan that was called off goes. A night that has begun here never does."""
        unheard_of = dict.fromkeys(key for key in keys if key not in self.by_key)
        CarriedNight.objects.bulk_create(CarriedNight(group=self.group, key=k) for k in unheard_of)
        for carried in filter(None, map(self.by_key.get, dict.fromkeys(keys))):
            party = carried.party
            if party and has_started(party):
                self.changes.notes.append(
                    f"{party}, {party.day} was removed from the other copy. It stays in this one."
                )
            elif party:
                self.changes.notes.append(f"{party}, {party.day} was cancelled.")
                _call_off(party)
                carried.party, carried.rival = None, ""
                carried.save()


def _may_be(party: Party, planned_for: date | None, night: CheckedNight) -> bool:
    """Both were first planned for one date, or one is only a plan and the dates are close."""
    theirs = night.item.invitation and night.item.invitation.moved_from
    if (planned_for or party.day) == (theirs or night.checked.date):
        return True
    return not (party.finished and night.item.finished) and abs(party.day - night.day) <= _CLOSE


def _call_off(party: Party) -> None:
    if invitation := Invitation.objects.filter(party=party).first():
        cancel_night(invitation)
    else:
        with writing(party):
            party.delete()
