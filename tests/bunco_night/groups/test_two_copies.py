"""Two hosts change their copies of a group at once, and neither's change is dropped unsaid."""

import io
from datetime import date, time

import pytest
from django.urls import reverse

from bunco_night.groups.group_file.exporting import export_group
from bunco_night.groups.group_file.importing import import_group
from bunco_night.groups.group_file.reading import read_group_file
from bunco_night.groups.group_file.rivals import Choice, disputed, settle_disputes
from bunco_night.groups.planning import cancel_night, change_night, plan_night
from scoring.rules.typed_cards import TypedCard
from scoring.services.paper_cards import finish_on_cards, type_cards
from tables.models import Group, Invitation
from tables.rules.members import Membership
from tables.services.attendance import everyone_is_coming
from tables.services.groups import change_group
from tables.services.guests import mark_paid
from tables.services.members import add_members, change_member, delete_member
from tables.services.replies import record_reply
from tables.services.rota import host_sooner, rota
from tables.services.writing import update_party
from tests.bunco_night.groups.pages import JANUARY, NewClub
from tests.factories import HostFactory

pytestmark = pytest.mark.django_db
MARCH_11, MARCH_12 = date(2061, 3, 11), date(2061, 3, 12)


class Copy:
    """One host's copy. Its `night` is the last that is planned."""

    def __init__(self, group):
        self.pk = group.pk

    @property
    def group(self):
        return Group.objects.get(pk=self.pk)

    @property
    def night(self):
        return Invitation.objects.filter(party__group=self.pk).latest("party__date")

    @property
    def plan(self):
        return self.night.hostess.name, self.night.place

    @property
    def coming(self):
        return sorted(self.night.party.guests.filter(playing=True).values_list("name", flat=True))

    @property
    def days(self):
        return [party.day for party in self.group.parties.in_order_of_play()]

    @property
    def questions(self):
        return disputed(self.group).count()

    def member(self, name):
        return self.group.members.get(name=name)

    def change(self, host=None, **changes):
        night = self.night
        hostess = self.member(host) if host else night.hostess
        stored = {"name": night.party.name, "day": night.party.day, "starts": night.starts}
        change_night(night, **stored | {"hostess": hostess, "place": night.place} | changes)

    def reply(self, name, coming=True, sub=""):
        record_reply(self.night, self.member(name), coming=coming, substitute_name=sub)

    def play(self, wins=4):
        everyone_is_coming(self.night.party)
        party = self.night.party
        type_cards(party, {party.guests.get(name="Carol").pk: TypedCard(wins)})
        finish_on_cards(party)

    def answer(self, choice):
        settle_disputes(self.group, {each.pk: choice for each in disputed(self.group)})

    def take(self, file):
        return import_group(read_group_file(io.BytesIO(file.encode())), self.group)

    def give(self, other):
        return other.take(export_group(self.group))


@pytest.fixture
def a(client):
    return Copy(NewClub(client).group)


@pytest.fixture
def b(a):
    file = read_group_file(io.BytesIO(export_group(a.group).encode()))
    return Copy(import_group(file, None, HostFactory()).group)


@pytest.fixture(params=["in turn", "crossing in the post"])
def swap(request, a, b):
    def swap():
        """Returns every warning."""
        if request.param == "crossing in the post":
            files = export_group(b.group), export_group(a.group)
            taken = [a.take(files[0]), b.take(files[1])]
        else:
            taken = [b.give(a), a.give(b)]
        return " ".join(note for each in taken for note in each.changes.notes)

    return swap


def test_a_reply_here_leaves_a_new_host_and_address_there_standing(a, b, swap):
    b.change("Carol", place="3 Oak Lane")
    a.reply("Donna")
    a.reply("Ellen", coming=False, sub="Wendy")
    assert swap() == ""
    for copy in (a, b):
        assert (copy.plan, copy.coming) == (("Carol", "3 Oak Lane"), ["Donna", "Wendy"])
        assert not copy.questions


def test_a_reply_here_leaves_a_change_to_the_nights_own_form_standing(a, b, swap):
    update_party(b.night.party, table_names=["Top", "Bottom"])
    a.reply("Donna")
    swap()
    for copy in (a, b):
        assert (copy.night.party.table_names, copy.coming) == (["Top", "Bottom"], ["Donna"])


def test_each_detail_of_a_night_and_each_reply_takes_its_later_change(a, b, swap):
    a.change(starts=time(18))
    b.change(day=date(2061, 1, 20), starts=time(20))
    a.change(day=date(2061, 1, 14))
    a.reply("Donna")
    b.reply("Donna", coming=False)
    b.reply("Ellen", coming=False)
    everyone_is_coming(a.night.party)
    swap()
    for copy in (a, b):
        assert (copy.days, copy.night.starts) == ([date(2061, 1, 14)], time(20))
        assert copy.coming == ["Alice", "Betty", "Carol"]


def test_respelling_a_name_does_not_make_an_older_address_the_later(a, b, swap):
    change_member(a.member("Alice"), "Alice", address="1 Elm St")
    change_group(a.group, "Elm Street", starts=time(18))
    change_member(b.member("Alice"), "Alice", address="3 Oak Lane")
    change_group(b.group, "Elm Street", starts=time(20))
    change_member(a.member("Alice"), "Alyce", address="1 Elm St")
    change_group(a.group, "Elm St", starts=time(18))
    swap()
    for copy in (a, b):
        assert (copy.member("Alyce").address, copy.group.starts) == ("3 Oak Lane", time(20))
        assert (copy.plan, copy.questions) == (("Alyce", "3 Oak Lane"), 0)


def test_a_night_given_to_somebody_who_has_moved_house_is_at_the_new_one(a, b, swap):
    change_member(b.member("Carol"), "Carol", address="3 Oak Lane")
    a.change("Carol")
    swap()
    assert a.plan == b.plan == ("Carol", "3 Oak Lane")


def test_a_host_from_one_copy_at_an_address_from_the_other_is_pointed_out(a, b, swap):
    a.change("Carol")
    b.change(place="Alice's cottage")
    assert "Check where January Bunco" in swap()


def test_a_newcomer_here_does_not_undo_a_move_up_the_rota_there(a, b, swap):
    host_sooner(b.member("Donna"))
    add_members(a.group, ["Fay"], Membership.REGULAR)
    swap()
    for copy in (a, b):
        assert [member.name for member in rota(copy.group)][:3] == ["Betty", "Donna", "Carol"]


def test_whoever_is_overtaken_is_told_which_details_came_in(a, b):
    change_member(b.member("Carol"), "Carol", address="3 Oak Lane")
    change_group(b.group, "Elm Street", starts=time(20))
    assert "Carol's address and the group's start time" in str(b.give(a))


def test_a_plan_that_changed_after_the_other_copy_played_it_is_named(a, b, swap):
    a.play()
    b.change("Carol", day=date(2061, 1, 20))
    assert "was played without a change to its date" in swap()
    for copy in (a, b):
        assert (copy.days, copy.night.hostess.name) == ([JANUARY], "Carol")


@pytest.mark.parametrize("moved_to", [MARCH_12, date(2061, 3, 25)])
def test_a_night_that_both_planned_and_one_moved_and_played_is_asked_about(a, b, swap, moved_to):
    for copy in (a, b):
        plan_night(copy.group, MARCH_11)
    b.change(day=moved_to)
    b.play()
    swap()
    assert (a.days, a.questions) == ([JANUARY, MARCH_11], 1)
    a.answer(Choice.THEIRS)
    swap()
    for copy in (a, b):
        assert (copy.days, copy.questions) == ([JANUARY, moved_to], 0)


@pytest.mark.parametrize(("day", "nights", "questions"), [(14, 2, 1), (18, 3, 0)])
def test_two_plans_a_few_days_apart_are_asked_about(a, b, day, nights, questions):
    plan_night(a.group, MARCH_11)
    plan_night(b.group, date(2061, 3, day))
    b.give(a)
    assert (len(a.days), a.questions) == (nights, questions)


def test_a_night_that_both_planned_stays_one_night_when_it_is_moved_later(a, b, swap):
    for copy in (a, b):
        plan_night(copy.group, MARCH_11)
    swap()
    b.change(day=date(2061, 6, 1))
    swap()
    assert a.days == b.days == [JANUARY, date(2061, 6, 1)]


@pytest.mark.parametrize(("choice", "names"), [("mine", ["Here"]), ("theirs", ["There"])])
def test_two_changes_to_a_nights_form_wait_for_a_choice_that_keeps_every_reply(
    a, b, client, choice, names
):
    for copy, table, name in [(a, "Here", "Donna"), (b, "There", "Ellen")]:
        update_party(copy.night.party, table_names=[table])
        copy.reply(name)
    b.change("Carol")
    b.give(a)
    url = reverse("choose-nights", args=[a.pk])
    assert all(words in client.get(url).text for words in ("Here: Alice", "In the file: Carol"))
    client.post(url, {"night": disputed(a.group).get().pk, "choice": choice})
    a.give(b)
    for copy in (a, b):
        assert (copy.night.party.table_names, copy.coming) == (names, ["Donna", "Ellen"])


def test_a_plan_that_an_older_version_changed_without_a_time_is_asked_about(a, b):
    Invitation.objects.filter(pk=b.night.pk).update(starts=time(20))
    a.reply("Donna")
    b.give(a)
    assert a.questions == 1


def test_a_substitute_known_only_from_a_waiting_question_comes_with_the_answer(a, b):
    for copy, name in [(a, "Donna"), (b, "Ellen")]:
        copy.reply(name)
        mark_paid(copy.night.party, None, paid=True)
    b.reply("Betty", coming=False, sub="Wendy")
    b.give(a)
    a.answer(Choice.MINE)
    assert a.coming == ["Donna", "Ellen", "Wendy"]


def test_a_cancelled_night_costs_the_next_one_no_substitute(a, b):
    cancel_night(b.night)
    plan_night(b.group, MARCH_11)
    b.reply("Betty", coming=False, sub="Wendy")
    b.give(a)
    assert (a.days, a.night.replies.get().substitute.name) == ([MARCH_11], "Wendy")


@pytest.mark.parametrize("deleted_first", [False, True])
def test_a_question_waits_when_a_member_is_deleted_and_no_longer_names_them(a, b, deleted_first):
    change_member(b.member("Alice"), "Alice", address="1 Elm St")
    b.reply("Betty")
    a.play(2)
    b.play(4)
    steps = [lambda: b.give(a), lambda: delete_member(a.member("Alice"))]
    for step in reversed(steps) if deleted_first else steps:
        step()
    (stored,) = disputed(a.group).values_list("rival", flat=True)
    assert "Alice" not in stored
    assert 'Elm St"' not in stored
    a.answer(Choice.THEIRS)
    assert a.night.party.guests.get(name="Carol").card["wins"] == 4
    assert a.night.party.guests.get(name="Former member").member.is_former


def test_a_question_outlasts_an_older_file_and_a_third_hosts(a, b):
    a.play(2)
    third = Copy(Group.objects.create(name="Elm Street"))
    a.give(third)
    b.play(3)
    older = export_group(b.group)
    for copy, wins in [(b, 4), (third, 5)]:
        party = copy.night.party
        type_cards(party, {party.guests.get(name="Carol").pk: TypedCard(wins)})
    b.give(a)
    a.take(older)
    third.give(a)
    a.answer(Choice.THEIRS)
    assert a.night.party.guests.get(name="Carol").card["wins"] == 4


def test_two_who_trade_names_keep_their_own_cards_on_old_nights_and_new(a, b):
    a.play(2)
    a.give(b)
    plan_night(b.group, MARCH_11)
    b.play(4)
    for old, new in [("Carol", "Somebody"), ("Betty", "Carol"), ("Somebody", "Betty")]:
        change_member(a.member(old), new)
    b.give(a)
    a.give(b)
    for copy in (a, b):
        bettys = copy.member("Betty").guests.order_by("party__date")
        assert [(each.name, each.card["wins"]) for each in bettys] == [("Betty", 2), ("Betty", 4)]
