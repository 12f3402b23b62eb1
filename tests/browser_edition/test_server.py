"""The edition's Python half, run here without a browser or a build, so that it is quick."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[2]
FOLDER = "https://example.org/our%20club"


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    """What `_visit` saw. It has a process to itself, for the edition's settings."""
    environment = {
        "PATH": os.environ["PATH"],
        "BUNCO_DATA_DIR": str(tmp_path_factory.mktemp("device")),
        "BUNCO_PUBLIC_URL": "https://example.org",
        "BUNCO_FOLDER_PATH": "/our club/",
        "BUNCO_STATIC_PATH": "/our%20club/build/static/",
    }
    command = [sys.executable, "-m", __name__]
    done = subprocess.run(command, cwd=CHECKOUT, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout)


def test_the_host_is_at_her_parties_without_signing_in(seen):
    assert "Before your first real party" in seen["parties"]
    assert not re.search("Log out|Password|Hosts", seen["parties"])


def test_every_address_on_a_page_stays_inside_the_folder(seen):
    pages = seen["parties"] + seen["console"] + seen["pad"]
    assert set(re.findall(r'(?:href|src|action|hx-post|hx-get)="(/[^/]*)', pages)) == {
        "/our%20club"
    }


def test_only_a_page_with_no_way_back_is_given_one(seen):
    assert ["way-back" in seen[page] for page in ("parties", "console", "pad")] == [0, 0, 1]


def test_a_stream_sends_what_has_changed_and_no_more(seen):
    first, second = seen["events"]
    assert ("stage" in first["parts"], second["parts"]) == (True, {})


def test_a_change_that_cannot_be_stored_is_not_made(seen):
    assert seen["when full"] == [503, 1]


def _visit():
    dependencies = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"][
        "dependencies"
    ]
    for line in dependencies:
        if "!= 'emscripten'" in line:
            sys.modules[re.match(r"\w+", line)[0].replace("pillow", "PIL")] = None
    from bunco_night.browser_edition.server import Server

    server = Server()
    from tables.models import Party

    def ask(method, path, *headers):
        url = path if "://" in path else f"https://example.org{path}"
        status, sent, body = server.answer(method, url, [("Referer", FOLDER), *headers], b"")
        return ask("GET", dict(sent)["Location"]) if status == 302 else (status, body.decode())

    practice = f"{FOLDER}/admin/tables/party/practice/"
    parties, console = ask("GET", f"{FOLDER}/")[1], ask("POST", practice)[1]
    server.streams.open("a page", re.search('data-stream="(.*?)"', console)[1])
    server.tick()
    return {
        "parties": parties,
        "console": console,
        "pad": ask("GET", re.search('href="([^"]*/pad/.*?)"', console)[1])[1],
        "events": [json.loads(server.streams.event("a page")) for _ in range(2)],
        "when full": [ask("POST", practice, ("Storage-Trouble", "full"))[0], Party.objects.count()],
    }


if __name__ == "__main__":
    print(json.dumps(_visit()))
