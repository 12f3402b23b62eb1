import shutil
import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from bunco_night.hosting.backups import BACKUPS_KEPT, back_up
from tests.evening import Evening
from tests.party_files import party_file
from tests.real_server import RealServer, ServedParty

pytestmark = pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has pg_dump")


@pytest.fixture
def backups(settings, tmp_path, transactional_db):
    settings.DATA_DIR = tmp_path
    return tmp_path / "backups"


def test_a_party_is_backed_up_when_it_finishes_and_the_copy_restores(backups, tmp_path_factory):
    evening = Evening.of(12, rules={"targets": [1, 2]})
    evening.play_round()
    assert not backups.exists()
    evening.play_round()

    (copy,) = backups.iterdir()
    elsewhere = RealServer(tmp_path_factory.mktemp("restored"))
    (elsewhere.folder / "data").mkdir()
    shutil.copy(copy, elsewhere.folder / "data" / "bunco.sqlite3")
    assert ServedParty(elsewhere, evening.party.pk).exported() == evening.exported


def test_only_the_latest_backups_of_each_occasion_are_kept(backups):
    upgrade = back_up("before-migration")
    finishes = [back_up("party-finished") for _ in range(BACKUPS_KEPT + 2)]
    assert set(backups.iterdir()) == {upgrade, *finishes[2:]}


def test_a_backup_that_fails_does_not_undo_the_last_result(backups, caplog):
    backups.write_text("A file where the folder should be")
    evening = Evening.of(4, rules={"targets": [1]})
    evening.play_round()
    assert evening.night.finished
    assert "File exists" in caplog.text


@pytest.mark.slow
def test_the_database_is_backed_up_before_it_is_migrated(tmp_path):
    laptop = RealServer(tmp_path)
    party = laptop.load(party_file(4))
    backups = tmp_path / "data" / "backups"
    assert not backups.exists()
    laptop.output("migrate", "sessions", "zero")
    shutil.rmtree(backups)

    assert len(party.results()["cards"]) == 4

    (copy,) = backups.glob("*-before-migration.sqlite3")
    with closing(sqlite3.connect(copy)) as before:
        assert before.execute("SELECT name FROM tables_party").fetchall() == [("March Bunco",)]
        assert ("django_session",) not in before.execute("SELECT name FROM sqlite_master")
