"""One step in a fresh process, on the database that the environment names. Prints JSON.

Time and memory are counted from the end of start-up, which would otherwise hide how they grow.
"""

import io
import json
import os
import re
import sys
from pathlib import Path
from time import perf_counter

import django
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.benchmarks.crowds import KEYS
from tests.real_server import seating_on


def megabytes(pid, figure="VmHWM"):
    """A process's peak resident memory, or with VmRSS its present one."""
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{figure}:\s+(\d+)", status)[1]) / 1024


def command(*arguments):
    output = io.StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def page(url):
    reply = Client(HTTP_HOST="127.0.0.1").get(url)
    assert reply.status_code == 200
    return reply.text


def tap_queries(pad_url, round_number):
    """The queries of a tap at a table, and of reading the night again after it."""
    *base, table = pad_url.rstrip("/").split("/")
    tap = {"round": int(round_number), "table": int(table), "seat": 1, "kind": "one"}
    tap["seating"] = seating_on(page(pad_url))
    for _ in range(2):
        taps = [{**tap, "key": f"q{next(KEYS)}"}]
        with CaptureQueriesContext(connection) as queries:
            client = Client(HTTP_HOST="127.0.0.1")
            reply = client.post("/".join([*base, "taps/"]), taps, "application/json")
        assert reply.json() == {"uncounted": {}}
    return len(queries)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "bunco_night.settings"
    django.setup()
    command("migrate")
    page("/")
    step, *arguments = sys.argv[1:]
    start, before = perf_counter(), megabytes("self", "VmRSS")
    answer = {"command": command, "page": page, "tap": tap_queries}[step](*arguments)
    seconds, grown = perf_counter() - start, megabytes("self") - before
    print(json.dumps({"answer": answer, "seconds": seconds, "megabytes": grown}))
