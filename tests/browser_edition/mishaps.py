"""What can befall a browser in mid-night. It needs `installers/build web`."""

import json
import shutil
import sqlite3
from base64 import b64encode
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.steps import expect_totals, follow, notice, press, wait_until_sent
from tests.browser_edition.plain_server import BUILT, PlainServer
from tests.party_files import party_file
from tests.released.releases import RELEASES, read

STARTING = {"timeout": 120_000}
# As the first build kept a database.
STORE_A_DATABASE = """async (base64) => {
    const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
    const opening = indexedDB.open(`bunco-night ${new URL(".", location).pathname}`);
    opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("blocks");
        store.put(7, "save");
        for (let n = 0; n * 16384 < bytes.length; n++) {
            store.put(bytes.slice(n * 16384, (n + 1) * 16384), ["bunco.sqlite3", n]);
        }
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
}"""
A_NEW_BUILD_WAITS = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (!registration.waiting) await new Promise((resolve) => setTimeout(resolve, 100));
}"""


def end_the_worker(page):
    session = page.context.new_cdp_session(page)
    session.send("ServiceWorker.enable")
    session.send("ServiceWorker.stopAllWorkers")


def open_pad(tablet, party):
    pad = tablet.open(party.pad_url(2))
    press(pad, "Eve +1")
    wait_until_sent(pad)
    return pad


def test_a_pad_and_an_open_form_carry_on_when_the_browser_ends_the_worker(tablet):
    party = tablet.load(party_file(8))
    pad, form = open_pad(tablet, party), tablet.open("admin/tables/party/add/")
    form.get_by_label("Party name").fill("Typed before")
    end_the_worker(pad)
    press(pad, "Fay +2")
    expect(pad.locator("#starting")).to_be_visible()
    expect(pad.locator("body")).not_to_contain_text("Wi-Fi")
    form.locator("[name=_save]").click()
    expect(form.get_by_role("heading", name="Typed before")).to_be_visible(**STARTING)
    wait_until_sent(pad)
    assert party.entries(pad) == [(1, "one"), (2, "two")]


def test_a_reload_with_no_worker_shows_progress_and_comes_back_to_the_same_page(tablet):
    pad = open_pad(tablet, tablet.load(party_file(8)))
    address = pad.url
    end_the_worker(tablet.context.pages[0])
    pad.reload(wait_until="commit")
    expect(pad.get_by_role("progressbar")).to_be_visible()
    expect(pad.locator(".total b")).to_have_text(["1", "0"], **STARTING)
    assert pad.url == address


def test_two_tabs_keep_one_score_and_either_can_be_closed(tablet):
    party = tablet.load(party_file(8))
    first, second = open_pad(tablet, party), open_pad(tablet, party)
    expect_totals(first, 2, 0)
    party.console.close()
    first.close()
    press(second, "Fay +2")
    wait_until_sent(second)
    second.reload()
    expect_totals(second, 2, 2)


def test_full_storage_says_so_loses_nothing_and_still_gives_up_the_file(new_tablet):
    party = new_tablet.load(party_file(8))
    pad = open_pad(new_tablet, party)
    session, origin = pad.context.new_cdp_session(pad), {"origin": pad.evaluate("origin")}
    session.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    # Chromium goes on for half a minute by the room that it last saw.
    pad.wait_for_timeout(31_000)
    press(pad, "Fay +2")
    expect(notice(pad)).to_contain_text("storage is full", **STARTING)
    expect(pad.locator("#unsent")).to_contain_text("1 unsent")
    assert party.entries(pad) == [(1, "one")]
    press(party.console, "Ring the bell")
    expect(notice(party.console)).to_contain_text("storage is full")

    session.send("Storage.overrideQuotaForOrigin", origin)
    expect(pad.locator("#unsent")).to_have_text("", **STARTING)
    new_tablet.kill()
    new_tablet.switch_on()
    assert party.entries(new_tablet.open()) == [(1, "one"), (2, "two")]


def test_a_new_build_waits_for_the_night_to_end_and_then_has_its_parties(
    site, new_tablet, tmp_path
):
    party = new_tablet.load(party_file(8))
    pad = open_pad(new_tablet, party)
    newer = shutil.copytree(BUILT, tmp_path / "newer")
    old_name = next(newer.glob("*/contents.js")).parent.name
    (newer / old_name).rename(newer / "newer")
    for path in (newer / "worker.js", *newer.glob("**/index.html")):
        path.write_text(path.read_text().replace(old_name, "newer"))
    site.publish(newer)
    pad.evaluate(A_NEW_BUILD_WAITS)
    site.cut_off()

    pad.reload()
    press(pad, "Fay +2")
    wait_until_sent(pad)
    assert old_name in pad.content()
    new_tablet.kill()
    new_tablet.switch_on()
    page = new_tablet.open()
    assert "/newer/static/" in page.content()
    assert party.entries(page) == [(1, "one"), (2, "two")]
    assert page.evaluate("caches.keys()") == [f"{site.url}newer/"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_a_newer_build_opens_an_older_ones_data(site, new_tablet, tmp_path, release):
    with closing(sqlite3.connect(tmp_path / "old.sqlite3")) as database:
        database.executescript((release / "bunco.sql").read_text("utf-8"))
    page = new_tablet.context.new_page()
    page.goto(f"{site.url}manifest.json")
    page.evaluate(STORE_A_DATABASE, b64encode((tmp_path / "old.sqlite3").read_bytes()).decode())

    page = new_tablet.open()
    for pk in read(release, "expected")["results"]:
        with page.expect_download() as download:
            page.locator(f"[href$='/{pk}/download/']").click()
        now, then = json.loads(download.value.path().read_bytes()), read(release, f"party-{pk}")
        assert [guest["name"] for guest in now["guests"]] == [g["name"] for g in then["guests"]]
        assert _rolls(now) == _rolls(then)


def _rolls(party):
    return [len(played.get("entries", [])) for played in party.get("rounds", [])]


def test_another_sites_form_cannot_act_for_the_host(tablet, tmp_path):
    with PlainServer(tmp_path) as other:
        page = tablet.context.new_page()
        page.goto(f"{other.url}licences.txt")
        action = f"{tablet.url}admin/tables/party/practice/"
        form = f"<form method=post action={action}><button>Go</button></form>"
        page.evaluate("form => (document.body.innerHTML = form)", form)
        with page.expect_response(action) as reply:
            press(page, "Go")
    assert reply.value.status == 403


def test_a_browser_that_is_too_old_is_told_so_before_any_download(site, new_tablet):
    page = new_tablet.context.new_page()
    page.add_init_script("delete window.DecompressionStream")
    page.goto(site.url)
    expect(page.get_by_role("status")).to_contain_text("too old")
    assert not any(path.endswith(".bin") for path, _ in site.sent)


def test_a_first_visit_that_is_cut_short_says_so_and_can_be_tried_again(site, new_tablet, tmp_path):
    site.publish(shutil.copytree(BUILT, tmp_path / "cut", ignore=shutil.ignore_patterns("pack*")))
    page = new_tablet.context.new_page()
    page.goto(site.url)
    expect(page.get_by_role("status")).to_contain_text("did not finish", **STARTING)
    site.publish(BUILT)
    follow(page, "Try again")
    expect(page.get_by_role("link", name="New party")).to_be_visible(**STARTING)
