import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tables.services.writing import update_party
from tests.evening import Evening, load
from tests.party_files import party_file
from tests.real_server import MANAGE, RealServer
from tests.released.releases import RELEASES, read, without_new_keys
from tests.released.upgrade import GROUP, after_merging, as_json

PARTY_FILES = [path for release in RELEASES for path in sorted(release.glob("party-*.json"))]
WITH_A_GROUPS_FILE = [release for release in RELEASES if (release / "group.json").exists()]


def upgraded(release, folder):
    (folder / "data").mkdir()
    with closing(sqlite3.connect(folder / "data" / "bunco.sqlite3")) as database:
        database.executescript((release / "bunco.sql").read_text(encoding="utf-8"))
    done = subprocess.run(
        [sys.executable, "-m", "tests.released.upgrade", release],
        cwd=MANAGE.parent,
        env=RealServer(folder).environment
        | {"DJANGO_SETTINGS_MODULE": "bunco_night.settings", "BUNCO_PUBLIC_URL": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_released_database_opens_whole_and_takes_its_groups_file_unasked(release, tmp_path):
    today, expected = upgraded(release, tmp_path), read(release, "expected")

    assert today.pop("pages") == dict.fromkeys(expected.pop("pages"), 200)
    assert set(today["host_pages"].values()) == {200}
    assert list(today["season"]["members"]) == list(expected["season"]["members"])
    for key, released in expected.items():
        assert without_new_keys(today[key], released) == released, key
    for party, file in today["files"].items():
        assert_holds_the_same(file, read(release, f"party-{party}"))

    if release in WITH_A_GROUPS_FILE:
        assert today["said"] == f"Read the file of {GROUP}. No night was added or changed.\n"
        # A new version or time would overrule what the other computer has done since.
        released = read(release, "group")
        assert without_new_keys(today["group"], released) == released


@pytest.mark.django_db
@pytest.mark.parametrize("release", WITH_A_GROUPS_FILE, ids=lambda release: release.name)
def test_a_released_groups_file_gives_a_new_laptop_the_same_season_and_kitty(release):
    expected = read(release, "expected")
    merged = after_merging(release / "group.json")

    season = as_json("season", GROUP, "--json")
    assert without_new_keys(season, expected["season"]) == expected["season"]
    assert merged["kitty"] == expected["kitty"]


def assert_holds_the_same(today, released):
    for key in ("rules", "guests", "rounds", "ledger", "sponsors"):
        assert today.get(key) == released.get(key), key


@pytest.mark.django_db
@pytest.mark.parametrize("path", PARTY_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_party_file_gives_the_same_results(path):
    expected = read(path.parent, "expected")["results"][path.stem.removeprefix("party-")]
    today = Evening(load(path.read_text(encoding="utf-8"))).results

    assert without_new_keys(today, expected) == expected
    assert today["cards"].keys() == expected["cards"].keys()


@pytest.mark.django_db
@pytest.mark.parametrize("path", PARTY_FILES, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_party_file_is_exported_with_no_key_that_it_did_not_use(path):
    text = path.read_text(encoding="utf-8")
    released, today = json.loads(text), Evening(load(text)).exported

    assert today.keys() == released.keys()
    assert_holds_the_same(today, released)


def test_an_upgrade_gives_a_released_roll_off_its_tie_and_lets_a_shown_draw_stand(tmp_path):
    server = RealServer(tmp_path)
    awards = [
        {"category": "most-wins", "ties": "roll-off", "chosen": ["Ann"]},
        {"category": "draw", "chosen": ["Bea"]},
    ]
    table = {"seats": ["Ann", "Bea", "Cleo", "Dee"], "finished": True, "declared": {"winner": 1}}
    party = server.load(party_file(4, awards=awards, rounds=[{"tables": [table]}], ended=True))
    server.output("migrate", "awards", "0001")

    assert party.exported()["awards"][0]["among"] == ["Ann", "Cleo"]
    with closing(sqlite3.connect(tmp_path / "data" / "bunco.sqlite3")) as database:
        assert database.execute("SELECT shown FROM awards_award").fetchall() == [(0,), (1,)]


@pytest.mark.django_db
def test_a_party_stored_before_the_newer_rules_existed_can_be_exported():
    evening = Evening.of(4)
    before = evening.exported
    update_party(evening.party, options=before["rules"])
    assert "scoring" not in evening.party.options
    assert evening.exported == before


def test_results_may_gain_a_key_but_not_lose_or_change_one():
    released = {"awards": [{"each": "5.00"}], "pot": None}
    gained = {"awards": [{"each": "5.00", "note": ""}], "pot": None, "money": None}
    assert without_new_keys(gained, released) == released
    for changed in ({"awards": [{"each": "6.00"}]}, {"awards": [{}]}, {"awards": []}, {"pot": {}}):
        assert without_new_keys(released | changed, released) != released
