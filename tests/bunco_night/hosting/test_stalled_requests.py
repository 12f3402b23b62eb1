"""Phones that drop off the Wi-Fi, as connections that go quiet without hanging up."""

import json
import socket
import sys
import time
from contextlib import ExitStack

import pytest

from bunco_night.hosting.stalls import MAX_UPLOAD_BYTES
from tests.bunco_night.live.phones import Phones
from tests.party_files import party_file
from tests.real_server import RealServer

# A third of the real wait.
SECONDS_OF_SILENCE = 5
IMPATIENT = f"""
from bunco_night import cli
from bunco_night.hosting import stalls
stalls.SECONDS_OF_SILENCE = {SECONDS_OF_SILENCE}
cli.main()
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    impatient = RealServer(tmp_path_factory.mktemp("server"))
    impatient.program = [sys.executable, "-c", IMPATIENT]
    with impatient:
        yield impatient


def connect(server, sent):
    phone = socket.create_connection(("127.0.0.1", server.port), timeout=3 * SECONDS_OF_SILENCE)
    phone.sendall(sent)
    return phone


def post(path, length, kind="application/json"):
    headers = f"Host: 127.0.0.1\r\nContent-Type: {kind}\r\nContent-Length: {length}"
    return f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode()


def is_open(phone):
    phone.setblocking(False)
    try:
        return phone.recv(1) != b""
    except BlockingIOError:
        return True


def is_hung_up_on(phone):
    phone.settimeout(3 * SECONDS_OF_SILENCE)
    try:
        while phone.recv(4096):
            pass
    except ConnectionResetError:
        pass
    return True


def test_stalled_phones_hold_up_no_tap_and_are_dropped_while_a_slow_one_gets_through(server):
    party = server.load(party_file(12))
    with Phones(party) as phones, ExitStack() as connections:
        taps = f"/pad/{phones.pads}/taps/"
        tap = {"round": 1, "table": 1, "seating": phones.seating(1), "seat": 1, "kind": "one"}
        slow_tap = json.dumps([{"key": "slow", **tap}]).encode()
        cut_off_tap = json.dumps([{"key": "cut", **tap}]).encode()
        stalls = [
            b"",
            post(taps, 500)[:30],
            post(taps, 500),
            post(taps, 500) + cut_off_tap,
            post("/admin/login/", 500_000, "multipart/form-data; boundary=b") + b"-" * 100_000,
        ]
        pad = phones.pad(1)
        stalled = [connections.enter_context(connect(server, sent)) for sent in stalls * 20]
        slow = connections.enter_context(connect(server, post(taps, len(slow_tap))))

        phones.tap(1, "mini")
        assert all(map(is_open, stalled))

        for byte in slow_tap:
            time.sleep((SECONDS_OF_SILENCE + 1) / len(slow_tap))
            slow.sendall(bytes([byte]))
        assert slow.recv(4096).startswith(b"HTTP/1.1 200")
        assert all(map(is_hung_up_on, stalled))

        # A stream is silent all along, and stays.
        phones.tap(1, "bunco")
        pad.wait_for("tally", "27")

    entries = party.exported()["rounds"][0]["entries"]
    assert [entry["kind"] for entry in entries] == ["mini", "one", "bunco"]
    assert "Traceback" not in server.log.read_text()


def test_an_upload_over_the_limit_is_refused_before_it_is_sent(server):
    too_large = post("/admin/login/", MAX_UPLOAD_BYTES + 1, "multipart/form-data; boundary=b")
    with connect(server, too_large) as phone, phone.makefile("rb") as reply:
        assert reply.readline().startswith(b"HTTP/1.1 413")
        assert any(b"over the limit of 100 MB" in line for line in reply)
