import os
import socket
import stat
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

import pytest

from tests.double_click import Laptop, port_of
from tests.real_server import SECONDS_TO_START, ServedParty

ONE_ROUND = ("rehearse", "--guests", 4, "--rules", '{"targets": [1]}')


@pytest.fixture
def laptop(tmp_path):
    with Laptop(tmp_path) as ready:
        yield ready


def page_at(link, posted=None):
    with build_opener(ProxyHandler({}), HTTPCookieProcessor()).open(link, posted) as reply:
        return reply.read().decode()


@pytest.mark.slow
def test_a_busy_port_is_stepped_round_and_double_clicking_twice_starts_one_server(laptop):
    with socket.create_server(("127.0.0.1", laptop.port)):
        clicks = [laptop.launch(), laptop.launch()]
        links = [laptop.default_browser.next_link() for _ in clicks]

        assert port_of(links[0]) == port_of(links[1]) != laptop.port
        assert all("New party" in page_at(link) for link in links)
    assert stat.S_IMODE((laptop.data / "tickets").stat().st_mode) == 0o700
    assert laptop.launch("--stop").wait(SECONDS_TO_START) == 0
    assert [click.wait(SECONDS_TO_START) for click in clicks] == [0, 0]
    log = (laptop.data / "bunco-night.log").read_text()
    assert log.count("Started on 127.0.0.1") == 1
    assert "Traceback" not in log

    # The signs were printed for that port.
    del laptop.environment["BUNCO_PORT"]
    assert port_of(laptop.double_click()) == port_of(links[0])


@pytest.mark.slow
def test_a_double_click_opens_a_server_that_was_started_in_a_terminal(laptop):
    laptop.start()
    laptop.started.append(laptop.process)
    in_a_terminal = laptop.process
    link = laptop.double_click()
    assert port_of(link) == laptop.port
    assert "New party" in page_at(link)
    assert laptop.process.wait(SECONDS_TO_START) == 0
    in_a_terminal.terminate()


def test_a_double_click_opens_the_browser_where_an_https_proxy_stands_in_front(laptop):
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        public = f"https://127.0.0.1:{proxy.getsockname()[1]}"
        laptop.environment["BUNCO_PUBLIC_URL"] = public
        assert laptop.double_click().startswith(public)


@pytest.mark.slow
def test_an_emptied_database_is_restored_from_its_backup_only_when_the_host_agrees(laptop):
    laptop.output(*ONE_ROUND)
    os.truncate(laptop.data / "bunco.sqlite3", 0)

    offer = laptop.double_click()
    assert "Restore that backup" in page_at(offer)
    assert (laptop.data / "bunco.sqlite3").stat().st_size == 0
    page_at(offer, b"")

    assert "New party" in page_at(laptop.default_browser.next_link())
    assert ServedParty(laptop, 1).results()["finished"]


@pytest.mark.parametrize(
    ("variable", "value", "said", "is_logged"),
    [
        ("BUNCO_DATA_DIR", __file__, "Cannot use the data folder", False),
        ("BUNCO_PUBLIC_URL", "bunco.test", "BUNCO_PUBLIC_URL must look like", True),
        ("BUNCO_PORT", "eighty", "BUNCO_PORT must be from 1 to 65535", True),
    ],
)
def test_a_failed_start_says_why_in_the_browser(laptop, variable, value, said, is_logged):
    laptop.environment[variable] = value
    assert said in page_at(laptop.double_click())
    assert laptop.process.wait(SECONDS_TO_START) == 1
    if is_logged:
        assert said in (laptop.data / "bunco-night.log").read_text()
