"""Awkward names and garbled requests, on every route that a link opens."""

import csv
import json
from random import Random

import pytest
from django.utils.html import escape

from tests.routes import LINKED, Linked
from tests.stored import every_row, nothing_changes

pytestmark = pytest.mark.django_db
NAMES = ["Jo <3 <b>", "O'Neil", "=Dee", "Nguyễn", "王芳", '"><i>', "{{ 7|add:7 }}", "&amp;"]
FIELDS = """
round table seat winner total guest award count seen namesakes member substitute place seating key
kind name names when moves role mark again correcting confirmed playing paid ring coming
""".split()  # noqa: SIM905
GARBLED = ["", " ", "0", "-1", "1.5", "²", "٣", "9" * 15, "9" * 40, "\0", "<b>", "1-", "x" * 5000]


def test_awkward_names_stay_text_on_every_page_before_and_after_the_awards(client):
    evening = Linked.of(
        NAMES,
        name="<u>Party",
        group="<u>Group",
        table_names=["<u>Table"],
        currency="<u>",
        awards=[{"category": "most-wins", "title": "<u>Title", "prize": {"gift": "<u>Gift"}}],
    )
    evening.tap(NAMES[0], "bunco")
    pages = [client.get(evening.url(route), follow=True) for route in LINKED]
    evening.finish_early()
    pages += [client.get(evening.url(route), follow=True) for route in LINKED]

    html = [page for page in pages if page["Content-Type"].startswith("text/html")]
    for page in html:
        for markup in ("<3 <b>", '"><i>', "<u>"):
            assert markup not in page.text, page.request["PATH_INFO"]
    sheet = client.get(f"/console/{evening.party.host_token}/print/awards/").text
    assert all(escape(name) in sheet for name in NAMES)


def test_a_name_in_a_notice_stays_text(client):
    evening = Linked.of()
    url = f"/console/{evening.party.host_token}/do/rename-guest/"
    notice = client.post(url, {"guest": evening.id("Ann"), "name": NAMES[0]}).text
    assert "Renamed Ann to Jo &lt;3 &lt;b&gt;." in notice


def test_a_name_is_inert_in_the_spreadsheet(client):
    sheet = client.get(f"/console/{Linked.of(NAMES).party.host_token}/results.csv")
    _, *rows = csv.reader(sheet.content.decode("utf-8-sig").splitlines())
    assert {row[0] for row in rows} == {*NAMES, "'=Dee"} - {"=Dee"}


@pytest.mark.parametrize(
    ("stage", "garbled"), [("unseated", 0.2), ("playing", 0.2), ("playing", 1), ("finished", 0.2)]
)
def test_a_garbled_request_is_answered_and_a_refused_one_changes_nothing(client, stage, garbled):
    rng = Random(stage)
    evening = Linked.of(7, seated=stage != "unseated")
    if stage == "finished":
        evening.finish_early()
    plausible = ["1", "1", "2", "yes", "now", "bunco", "1-2", str(evening.id("Bea"))]
    rows = every_row()
    for url in map(evening.url, LINKED):
        data = {key: rng.choice(GARBLED if rng.random() < garbled else plausible) for key in FIELDS}
        assert client.get(url, data).status_code < 500, (url, data)
        status = client.post(url, data).status_code
        assert status < 500, (url, data)
        before, rows = rows, every_row()
        # Opening the signs notes the address that they carry.
        assert status < 400 or rows == before or "/signs/" in url, (url, data)


@pytest.mark.parametrize(
    "change",
    [
        {"key": ""},
        {"key": "a\0"},
        {"round": 0},
        {"table": 10**20},
        {"seat": "1"},
        {"seating": "Ann"},
        {"kind": "jackpot"},
        {"undoes": "x" * 33},
        {"dice": "111"},
    ],
)
def test_one_garbled_tap_refuses_its_whole_queue(client, change):
    evening = Linked.of()
    good, bad = (vars(evening.prepare_tap("Ann", "one")) for _ in range(2))
    url = f"/pad/{evening.party.scorekeeper_token}/taps/"
    with nothing_changes():
        reply = client.post(url, json.dumps([good, bad | change]), content_type="application/json")
    assert reply.status_code == 409


@pytest.mark.parametrize("body", [b"", b"{}", b"[1]", b"\xff", b"[" * 9999], ids=range(5))
def test_a_queue_that_is_not_a_list_of_taps_is_refused(client, body):
    url = f"/pad/{Linked.of().party.scorekeeper_token}/taps/"
    reply = client.post(url, body, content_type="application/json")
    assert "Those taps could not be read" in reply.text
