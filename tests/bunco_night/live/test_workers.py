"""Two servers on one database, as two machines or two workers would be."""

import os
from urllib.parse import urlsplit

import pytest
from django.db import connection

from tests.bunco_night.live.phones import Phones
from tests.party_files import party_file
from tests.real_server import RealServer, ServedParty

pytestmark = pytest.mark.django_db(transaction=True)


def database_url():
    name = connection.settings_dict["NAME"]
    if connection.vendor == "sqlite":
        return f"sqlite:///{name}"
    return urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()


@pytest.fixture
def two_sides(tmp_path_factory):
    def server(*flags):
        return RealServer(tmp_path_factory.mktemp("server"), *flags, DATABASE_URL=database_url())

    with server() as one, server("--workers", "2") as other:
        party = one.load(party_file(12))
        with Phones(party) as here, Phones(ServedParty(other, party.id)) as there:
            yield here, there


def test_a_tap_and_the_bell_reach_phones_on_the_other_server(two_sides):
    here, there = two_sides
    pads = [there.pad(1) for _ in range(6)]
    key = here.tap(1, "bunco")
    for pad in pads:
        pad.wait_for("bell", "has rung")
        pad.wait_for("tally", key)


def test_open_pages_carry_on_after_the_database_drops_every_connection(two_sides):
    if connection.vendor != "postgresql":
        pytest.skip("SQLite has no connections to drop")
    here, there = two_sides
    pads = [here.pad(1), there.pad(1)]
    here.tap(1, "one")
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT count(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()"
        )
        assert cursor.fetchone()[0] >= 4

    here.tap(1, "bunco")

    for pad in pads:
        pad.wait_for("bell", "has rung")
    assert there.request("/health/").status == 200
