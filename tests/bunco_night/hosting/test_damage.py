"""Commands on a laptop whose disk is full, or whose database has been damaged."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bunco_night.hosting.backups import backups
from bunco_night.hosting.database import DISK_FULL
from bunco_night.hosting.trouble import trouble_as_refusal
from tables.rules.refusal import Refusal
from tests.real_server import MANAGE, RealServer, ServedParty


@pytest.fixture(scope="module")
def after_a_party(tmp_path_factory):
    laptop = RealServer(tmp_path_factory.mktemp("laptop"))
    laptop.output("rehearse", "--guests", 4, "--rules", '{"targets": [1]}')
    return laptop.folder / "data"


@pytest.fixture
def laptop(after_a_party, tmp_path):
    shutil.copytree(after_a_party, tmp_path / "data")
    laptop = RealServer(tmp_path)
    laptop.database = tmp_path / "data" / "bunco.sqlite3"
    laptop.serve = ["serve", "--host", "127.0.0.1", "--port", str(laptop.port), "--no-browser"]
    return laptop


def refusal(done):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.parametrize(
    ("bytes_left", "command"),
    [
        (0, ["results", 1]),
        (0, ["migrate"]),
        (8192, ["changepassword", "host"]),
        (10_000, ["createsuperuser"]),
    ],
)
def test_a_database_cut_short_is_left_alone_and_the_latest_backup_offered(
    laptop, bytes_left, command
):
    os.truncate(laptop.database, bytes_left)
    said = refusal(laptop.run(*command))
    assert "is damaged. The latest backup is from" in said
    assert "bunco-night restore" in said
    assert laptop.database.stat().st_size == bytes_left


@pytest.mark.slow
def test_damage_deep_in_the_file_stops_the_server_until_a_sound_backup_is_restored(laptop):
    whole = laptop.database.read_bytes()
    damaged = whole[:-8192] + b"\xff" * 8192
    laptop.database.write_bytes(damaged)
    folder = laptop.database.parent / "backups"
    (folder / "2099-01-01-000000-000000-party-finished.sqlite3").write_bytes(whole[:4096])
    assert "bunco-night restore" in refusal(laptop.run(*laptop.serve))

    laptop.output("restore")

    assert [path.read_bytes() for path in folder.glob("*-damaged/bunco.sqlite3")] == [damaged]
    with laptop:
        assert ServedParty(laptop, 1).results()["finished"]
        assert "Stop it, then restore" in refusal(laptop.run("restore"))


def test_a_damaged_database_without_a_backup_says_how_to_start_afresh(laptop):
    shutil.rmtree(laptop.database.parent / "backups")
    laptop.database.write_text("Not a database")
    assert "To start afresh" in refusal(laptop.run("results", 1))


@pytest.mark.slow
def test_a_database_that_has_gone_is_missed_and_an_empty_backup_is_passed_over(laptop):
    (backup,) = laptop.database.parent.glob("backups/*.sqlite3")
    empty = shutil.copy(backup, backup.with_name("2099-01-01-000000-000000-stopped.sqlite3"))
    with closing(sqlite3.connect(empty)) as database, database:
        database.execute("DELETE FROM tables_party")
    laptop.database.unlink()
    assert "is missing. The latest backup is from" in refusal(laptop.run("results", 1))
    assert backup.name in laptop.output("restore")
    assert ServedParty(laptop, 1).results()["finished"]


def test_a_backup_names_its_parties(laptop, settings):
    settings.DATA_DIR = laptop.database.parent
    assert [backup.holds for backup in backups()] == ["Rehearsal"]


def test_a_file_that_is_no_backup_replaces_nothing(laptop):
    before = laptop.database.read_bytes()
    assert "is not a backup" in refusal(laptop.run("restore", __file__))
    assert laptop.database.read_bytes() == before


def test_a_server_with_no_room_to_write_says_so_and_leaves_the_links_working(laptop):
    # What the first release left behind on a full disk.
    (laptop.database.parent / "listening").touch()
    no_room = ["sh", "-c", 'ulimit -f 0 && exec "$@"', "sh", sys.executable, MANAGE, *laptop.serve]
    done = subprocess.run(no_room, env=laptop.environment, capture_output=True, text=True)
    assert "free space" in refusal(done)
    del laptop.environment["BUNCO_PUBLIC_URL"]
    assert ":8000/console/" in laptop.output("links", 1)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has /dev/full")
def test_any_file_that_meets_a_full_disk_gives_the_remedy():
    full_disk = os.open("/dev/full", os.O_WRONLY)
    with pytest.raises(Refusal, match=DISK_FULL), trouble_as_refusal():
        os.write(full_disk, b"8000")
    os.close(full_disk)


def test_a_secret_key_may_start_with_a_dollar_sign(tmp_path):
    laptop = RealServer(tmp_path, BUNCO_SECRET_KEY="$dollars and dice")
    assert "SECRET_KEY = '$dollars and dice'" in laptop.output("diffsettings")
