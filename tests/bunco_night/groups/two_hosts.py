"""What two hosts may do, each to the copy of a group on their own laptop."""

import io
from contextlib import suppress
from datetime import date, time, timedelta
from itertools import count

from bunco_night.groups.group_file.exporting import export_group
from bunco_night.groups.group_file.importing import copies_among, import_group
from bunco_night.groups.group_file.reading import read_group_file
from bunco_night.groups.group_file.rivals import Choice, disputes, settle_disputes
from bunco_night.groups.planning import change_night, plan_night
from bunco_night.groups.timetable import planned_nights
from scoring.rules.typed_cards import TypedCard
from scoring.services.paper_cards import finish_on_cards, type_cards
from tables.models import Group, Guest
from tables.rules.refusal import Refusal
from tables.services.groups import change_group
from tables.services.guests import add_guests
from tables.services.members import change_member, delete_member, merge_members
from tables.services.replies import record_reply
from tests.evening import load
from tests.seasons import night_file

NAMES = ["Ann", "Bea", "Cleo", "Dee", "Eve", "Fran", "Gail", "Hana", "Ida", "Jo", "Kit", "Lou"]
FIRST_DAY = date(2020, 1, 2)


def week_of(day):
    """Each night has a week to itself, and is never moved out of it."""
    return (day - FIRST_DAY).days // 7


class Hosts:
    def __init__(self, rng):
        self.rng, self.day, self.numbers = rng, FIRST_DAY, count(1)
        # Every change in order, as its detail, the week and member that it is of, and its value.
        self.changes = []
        # The weeks that were played, and those that a question or a warning has named.
        self.played, self.named = set(), set()
        self.deleted, self.merged = set(), set()

    @property
    def group(self):
        return Group.objects.get()

    def next_day(self):
        self.day += timedelta(7)
        return self.day

    def somebody(self, count=1, among=None):
        members = list(self.group.members.all())[:among]
        if len(members) < count:
            raise Refusal("Too few are left.")
        return self.rng.sample(members, count)

    def a_plan(self):
        if not (nights := planned_nights(self.group)):
            raise Refusal("Nothing is planned.")
        return self.rng.choice(nights[:2])

    def new_time(self):
        return time(*divmod(next(self.numbers), 60))

    def new_address(self):
        return f"{next(self.numbers)} Elm Street"

    def play_with_dice(self):
        load(night_file(self.rng.sample(NAMES, 4), self.next_day(), self.rng, rounds=1))
        self.played.add(week_of(self.day))

    def plan(self):
        plan_night(self.group, self.next_day())

    def plan_what_the_other_has(self):
        weeks = {week_of(party.day) for party in self.group.parties.all()}
        if week_of(self.day) not in weeks | self.played:
            plan_night(self.group, self.day)

    def reply(self):
        night, (member,), coming = self.a_plan(), self.somebody(among=3), self.rng.random() < 0.6
        record_reply(night, member, coming=coming)
        self.changes.append(("reply", week_of(night.party.day), member.key, coming))

    def change_a_plan(self):
        night = self.a_plan()
        week = week_of(night.party.day)
        stored = {"day": night.party.day, "hostess": night.hostess}
        stored |= {"starts": night.starts, "place": night.place}
        others = {"day": FIRST_DAY + timedelta(week * 7 + self.rng.randint(0, 2))}
        others |= {"hostess": self.somebody()[0], "starts": self.new_time()}
        detail, value = self.rng.choice([*others.items(), ("place", self.new_address())])
        if value != stored[detail]:
            change_night(night, night.party.name, **stored | {detail: value})
            self.changes.append((detail, week, None, getattr(value, "key", value)))
            if detail == "hostess":
                self.changes.append(("place", week, None, None))

    def move_house(self):
        (member,), address = self.somebody(among=3), self.new_address()
        change_member(member, member.name, address=address)
        self.changes.append(("address", None, member.key, address))

    def change_the_usual_time(self):
        change_group(self.group, self.group.name, starts=(starts := self.new_time()))
        self.changes.append(("starts", None, None, starts))

    def play_as_planned(self):
        party = self.a_plan().party
        newcomers = {member.name for member in self.somebody(3)} | {self.rng.choice(NAMES)}
        add_guests(party, sorted(newcomers - {guest.name for guest in party.guests.all()}))
        type_cards(party, {guest.pk: self.card() for guest in party.guests.all()})
        self.played.add(week_of(party.day))
        finish_on_cards(party)

    def correct(self):
        guest = self.rng.choice(Guest.objects.filter(party__finished=True))
        type_cards(guest.party, {guest.pk: self.card()})

    def card(self):
        return TypedCard(wins=self.rng.randint(0, 6), buncos=self.rng.randint(0, 3))

    def rename(self):
        change_member(*self.somebody(), self.rng.choice(NAMES) + self.rng.choice(["", " B", " C"]))

    def merge(self):
        merge_members(*(both := self.somebody(2)))
        self.merged |= {member.key for member in both}

    def delete(self):
        (member,) = self.somebody()
        delete_member(member)
        self.deleted.add(member.key)

    def do_something(self):
        nights = [self.play_with_dice, self.plan, self.plan_what_the_other_has]
        nights += [self.play_as_planned, self.correct]
        people = [self.rename, self.merge, self.merge, self.delete]
        details = [self.change_the_usual_time, *[self.move_house] * 2, *[self.reply] * 4]
        with suppress(Refusal):
            self.rng.choice([*nights, *people, *details, *[self.change_a_plan] * 6])()

    def download(self):
        return export_group(self.group)

    def upload(self, file):
        checked = read_group_file(io.BytesIO(file.encode()))
        group = next(iter(copies_among(Group.objects.all(), checked.item)), None)
        changes = import_group(checked, group).changes
        said = " ".join(changes.notes)
        self.named |= {week_of(p.day) for p in self.group.parties.all() if str(p.day) in said}
        return changes

    def answer_questions(self):
        """At random, but never by throwing away the only copy that was played."""
        for dispute in disputes(self.group):
            self.named.add(week_of(dispute.theirs.day))
            played = {Choice.MINE: dispute.played_here, Choice.THEIRS: dispute.theirs.played}
            choice = self.rng.choice([each for each in played if played[each]] or list(played))
            settle_disputes(self.group, {dispute.carried.pk: choice})
