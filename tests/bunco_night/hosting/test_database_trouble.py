"""A tap that cannot be stored is answered with 503, which keeps it in the phone's queue."""

import sqlite3
from contextlib import closing, contextmanager

import msgspec
import pytest
from django.db import connection
from django.urls import reverse

from tests.evening import Evening

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "sqlite", reason="These are SQLite's troubles"),
]


@contextmanager
def pragma(name, value):
    with connection.cursor() as cursor:
        (before,) = cursor.execute(f"PRAGMA {name}").fetchone()
        cursor.execute(f"PRAGMA {name} = {value}")
        yield
        cursor.execute(f"PRAGMA {name} = {before}")


@contextmanager
def full_disk():
    """SQLite reports its own size limit exactly as it does a full disk."""
    connection.connection.execute("VACUUM")
    with pragma("max_page_count", 1):
        yield


@contextmanager
def locked_by_another_program():
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        with pragma("busy_timeout", 10):
            yield


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [(full_disk, "The disk is full"), (locked_by_another_program, "has the database locked")],
)
def test_taps_that_cannot_be_stored_are_told_why_and_count_once_later(client, trouble, cause):
    evening = Evening.of(12)
    queues = [[evening.prepare_tap("Eve", "one") for _ in range(50)] for _ in range(6)]

    def send(queue):
        url = reverse("taps", args=[evening.party.scorekeeper_token])
        return client.post(url, msgspec.json.encode(queue), "application/json")

    with trouble():
        replies = [send(queue) for queue in queues]
    assert replies[-1].status_code == 503
    assert cause in replies[-1].text
    assert evening.totals(2) == (50 * sum(reply.status_code == 200 for reply in replies), 0)

    assert [send(queue).json() for queue in queues] == [{"uncounted": {}}] * 6
    assert evening.totals(2) == (300, 0)


def test_the_health_route_says_whether_the_database_answers(client):
    assert client.get("/health/").status_code == 200
    connection.connection.set_authorizer(lambda *request: sqlite3.SQLITE_DENY)
    try:
        assert client.get("/health/").status_code == 503
    finally:
        connection.connection.set_authorizer(None)
