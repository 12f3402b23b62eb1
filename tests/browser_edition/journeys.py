"""Two whole nights on the built files, with the network cut. It needs `installers/build web`."""

import json
from contextlib import contextmanager

import pytest
from selenium.webdriver.remote.file_detector import UselessFileDetector

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP
from tests.browser.steps import PASSWORD
from tests.browser_edition.plain_server import PlainServer
from tests.engines.device import wait_until
from tests.engines.drivers import chromium, webkit
from tests.real_server import RealServer

SIZES = {"tablet": (1024, 768), "phone": (390, 844)}
MOST_BYTES_DOWNLOADED = 15_000_000
# The round just played goes by itself after a few seconds, and its button with it.
ROUND = """
    document.getElementById("next-round")?.click();
    return document.querySelector(".made-on [name=round]")?.value;
"""
# In one go, since the keys may be redrawn at any time.
FIRST_PAIRS = """
    return [...document.querySelectorAll("[data-wins='1']")].map((key) => key.textContent.trim());
"""


@pytest.fixture(params=[chromium, webkit])
def engine(request):
    return request.param


@pytest.fixture(params=SIZES)
def device(request, engine, tmp_path):
    """At the list of parties, after a first visit. From then on there is no server."""
    with PlainServer(tmp_path) as site, engine(site, *SIZES[request.param]) as device:
        device.open(site.url)
        wait_until(lambda: "New party" in device.text("a"), "the first start", seconds=180)
        site.cut_off()
        assert sum(size for _, size in site.sent) <= MOST_BYTES_DOWNLOADED
        device.open(site.url)
        yield device


def address_of(device, link):
    return wait_until(lambda: device.control(link).get_property("href"), link)


def new_party(device, guests, scoring):
    device.press("New party")
    device.type("Party name", "Zoë's Bunco")
    device.type("Guests", "\n".join(made_up_names(guests)))
    device.press(scoring, "Save")


def download(device, link, path):
    """Each browser's home is somewhere in the same folder as `path`."""
    before = set(path.parent.rglob("*.json"))
    device.press(link)

    def saved():
        new = set(path.parent.rglob("*.json")) - before
        return next((file for file in new if b'"bunco-night' in file.read_bytes()), None)

    wait_until(saved, "the download").rename(path)


def upload(device, box, path):
    # Otherwise Selenium would copy the file to the browser's machine, which is this one.
    device.driver.file_detector = UselessFileDetector()
    device.control(box).send_keys(str(path))
    device.press("Upload")


def type_cards(device, cards):
    device.press("Type the cards", "Ann Wins")
    device.keys("".join(f"{wins}\n{buncos}\n" for wins, buncos in cards))
    device.expect("#saved", "Saved")
    device.press("Dee has the traveler", "Finish the night")
    device.control("Show awards")


def win_every_table(device, number):
    wait_until(lambda: device.driver.execute_script(ROUND) == str(number), f"round {number}")
    tables = device.driver.execute_script(FIRST_PAIRS)
    device.press(*tables)
    return len(tables)


def test_thirteen_guests_play_just_the_winners_to_printed_awards(device, tmp_path):
    device.expect(".home-screen", "Before your first real party")
    device.look_at("parties")
    new_party(device, 13, "Just the winners")
    device.press("Seat the guests")
    # A driver would stay with the old tab.
    device.open(address_of(device, "Score every table on this screen"))
    device.press("Ann Bunco")
    device.look_at("room")
    results = sum(win_every_table(device, number) for number in range(1, 7))
    device.expect_exactly("#unsent", "")

    device.press("← Console", "Show awards")
    device.expect(".last-saved", "has never been saved")
    download(device, "Save the file", tmp_path / "party.json")
    device.expect(".last-saved", "was last saved on")
    device.look_at("finished")
    # Without the #now that opens the printer's dialog, which no driver can close.
    device.open(address_of(device, "Print the awards").removesuffix("#now"))
    device.expect(".paper .award", "most Buncos")
    device.look_at("awards")

    party = json.loads((tmp_path / "party.json").read_text("utf-8"))
    tables = [table for played in party["rounds"] for table in played["tables"]]
    assert (party["name"], len(party["guests"])) == ("Zoë's Bunco", 13)
    assert sum("finished" in table for table in tables) == results
    assert [entry["kind"] for entry in party["rounds"][0]["entries"]] == ["bunco"]


@contextmanager
def a_laptop(engine, folder):
    folder.mkdir()
    with RealServer(folder) as server, engine(server, **LAPTOP) as laptop:
        laptop.open(server.welcome_url)
        laptop.type("Username", "ann")
        laptop.type("Password At least", PASSWORD)
        laptop.type("Password again", PASSWORD)
        laptop.press("Create my account")
        laptop.expect("body", "Your parties")
        yield laptop


def test_a_paper_night_joins_a_group_whose_file_goes_to_a_laptop_and_back(device, engine, tmp_path):
    new_party(device, 4, "On paper cards")
    type_cards(device, [(5, 0), (3, 4), (3, 0), (1, 1)])
    device.press("Show awards", "Plan the next night")
    device.type("The group's name", "Elm Street")
    device.press("Make it a group", "The group's file")
    download(device, "Download the file", tmp_path / "there.json")

    with a_laptop(engine, tmp_path / "laptop") as laptop:
        laptop.press("Groups", "Upload a group's file")
        upload(laptop, "The group's file", tmp_path / "there.json")
        laptop.expect("main", "Zoë's Bunco")
        group_page = laptop.driver.current_url
        laptop.press("Plan the next night", "Everyone is coming")
        laptop.expect("#head-count", "4 coming")
        laptop.press("Run the night")
        type_cards(laptop, [(4, 2), (4, 0), (2, 0), (2, 0)])
        laptop.open(group_page)
        laptop.press("The group's file")
        download(laptop, "Download the file", tmp_path / "back.json")

    upload(device, "The group's file", tmp_path / "back.json")
    device.expect("main", "Added 1 night")
    device.look_at("group")
    device.press("Season")
    device.expect("main", "2 nights")
    device.look_at("season")
