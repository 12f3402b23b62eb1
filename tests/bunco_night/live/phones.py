"""A party's pages over real connections, without a browser."""

import json
import time
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlencode

from tests.evening import KEYS
from tests.real_server import seating_on, token_in

SECONDS_TO_WAIT = 30


class Page:
    """An open stream, and what its page would be showing."""

    def __init__(self, response):
        self.response, self.parts = response, {}

    def next_event(self):
        """The parts in it, or None once the server has ended the stream."""
        while line := self.response.readline():
            if line.startswith(b"data: "):
                parts = json.loads(line.removeprefix(b"data: "))["parts"]
                self.parts.update(parts)
                return parts
        return None

    def wait_for(self, part, text):
        """Returns every part that arrived on the way."""
        arrived, deadline = set(), time.monotonic() + SECONDS_TO_WAIT
        while part not in self.parts or text not in self.parts[part]:
            assert time.monotonic() < deadline, f"{part} never showed {text}"
            arrived |= self.next_event().keys()
        return arrived

    def ends(self):
        deadline = time.monotonic() + SECONDS_TO_WAIT
        while time.monotonic() < deadline:
            if self.next_event() is None:
                return True
        return False


class Phones(ExitStack):
    def __init__(self, party):
        super().__init__()
        self.port = party.server.port
        self.host, self.guests = token_in(party.links["host"]), token_in(party.links["guests"])
        self.pads = token_in(party.links["tables"][0])

    def request(self, path, body=None, **headers):
        connection = HTTPConnection("127.0.0.1", self.port, timeout=SECONDS_TO_WAIT)
        self.enter_context(closing(connection))
        connection.request("GET" if body is None else "POST", path, body, headers)
        return self.enter_context(connection.getresponse())

    def open(self, screen, token, number=0):
        response = self.request(f"/live/{screen}/{token}/{number}/")
        assert response.status == 200
        return Page(response)

    def pad(self, table):
        page = self.open("pad", self.pads, table)
        page.wait_for("tally", "total")
        return page

    def seating(self, table):
        return seating_on(self.request(f"/pad/{self.pads}/{table}/").read().decode())

    def tap(self, table, kind):
        where = {"round": 1, "table": table, "seating": self.seating(table), "seat": 1}
        key = next(KEYS)
        taps = json.dumps([{"key": key, **where, "kind": kind}])
        assert json.load(self.request(f"/pad/{self.pads}/taps/", taps)) == {"uncounted": {}}
        return key

    def press(self, action, **fields):
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        reply = self.request(f"/console/{self.host}/do/{action}/", urlencode(fields), **form)
        assert reply.status == 200
