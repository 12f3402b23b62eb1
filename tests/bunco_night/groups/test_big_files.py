"""SQLite has one writer, so a group's file must never keep a transaction open for long."""

import io
from contextlib import closing, contextmanager
from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.utils import timezone

from awards.services.outcomes import kept_outcomes
from bunco_night.groups.group_file.exporting import export_group
from bunco_night.groups.group_file.importing import import_group
from bunco_night.groups.group_file.reading import read_group_file
from tables.models import Group, Guest, Party
from tables.services.members import change_member, delete_member
from tests.evening import Evening
from tests.laptops import Laptop
from tests.seasons import load_months

pytestmark = pytest.mark.django_db


def file_of(months):
    return export_group(load_months(months, players=4, rounds=1, group=f"{months} months"))


def take_in(file, group=None):
    return import_group(read_group_file(io.BytesIO(file.encode())), group).group


@contextmanager
def transactions():
    """The statements of each."""
    found = []

    def watch(execute, sql, *others):
        if sql.startswith("BEGIN"):
            found.append([])
        elif connection.in_atomic_block:
            found[-1].append(sql)
        return execute(sql, *others)

    with connection.execute_wrapper(watch):
        yield found


def test_more_nights_make_no_transaction_longer_coming_in_or_going_out():
    def longest(file):
        with closing(Laptop()) as laptop, laptop.in_use():
            with transactions() as uploading:
                group = take_in(file)
            with transactions() as downloading:
                export_group(group)
            with transactions() as again:
                take_in(file, group)
            assert len(kept_outcomes(list(group.parties.all()))) == group.parties.count()
        return [max(map(len, each)) for each in (uploading[-1:], downloading, again)]

    assert longest(file_of(8)) == longest(file_of(4))


@pytest.mark.parametrize("failing_at", ["scoring_entry", "tables_carriednight", "tables_kittyline"])
def test_a_file_that_fails_partway_leaves_nothing_and_is_never_seen(failing_at):
    file, seen = file_of(3), []

    def fill_the_disk(execute, sql, *others):
        if sql.startswith("BEGIN"):
            seen.append(Party.objects.count())
        elif len(seen) > 1 and failing_at in sql and not sql.startswith("DELETE") and not failed:
            failed.append(sql)
            raise OperationalError("database or disk is full")
        return execute(sql, *others)

    with closing(Laptop()) as laptop, laptop.in_use():
        failed = []
        with connection.execute_wrapper(fill_the_disk), pytest.raises(OperationalError):
            take_in(file)
        assert set(seen) == {0}
        assert not Group.objects.exists()
        assert not Guest.objects.exists()


def test_nights_left_by_an_upload_that_was_cut_off_go_with_a_later_one():
    file = file_of(1)
    for name, hours in [("Cut off", 7), ("Still coming in", 0)]:
        Party.objects.create(name=name, staged_at=timezone.now() - timedelta(hours=hours))
    take_in(file)
    assert Party.including_hidden.exclude(staged_at=None).get().name == "Still coming in"


@pytest.mark.parametrize("change", [lambda member: change_member(member, "Zed"), delete_member])
def test_a_new_name_reaches_every_night_without_replaying_any(change):
    group = load_months(2, players=4, rounds=1)
    member = group.parties.first().guests.first().member
    statements = []

    def watch(execute, sql, *others):
        statements.append(sql)
        return execute(sql, *others)

    with connection.execute_wrapper(watch):
        change(member)
    parties = list(group.parties.all())
    assert not [sql for sql in statements if '"outcomes" = ' in sql]
    assert len(kept_outcomes(parties)) == 2
    member.refresh_from_db()
    assert member.name in [guest["name"] for guest in Evening(parties[0]).exported["guests"]]
