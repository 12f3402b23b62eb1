"""A host who has never opened a terminal."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP
from tests.browser.steps import follow, press
from tests.browser.test_first_night import COUNT_EFFORT
from tests.double_click import Laptop, by_name
from tests.party_files import party_file
from tests.real_server import SECONDS_TO_START

pytestmark = pytest.mark.slow


@pytest.fixture
def laptop(tmp_path):
    with Laptop(tmp_path) as ready:
        yield ready


def test_the_first_double_click_is_one_form_and_three_clicks_from_a_seated_round(laptop, device):
    host = device("about:blank", LAPTOP)
    host.add_init_script(COUNT_EFFORT)
    host.goto(by_name(laptop.double_click()))
    follow(host, "New party")
    host.get_by_label("Party name").fill("March Bunco")
    host.get_by_label("Guests:").fill("\n".join(made_up_names(12)))
    press(host, "Save", "Seat the guests")
    expect(host.get_by_role("heading", name="Round 1 of 6")).to_be_visible()
    assert int(host.evaluate("localStorage.submit")) == 1
    assert int(host.evaluate("localStorage.click")) <= 3

    host.get_by_text("More", exact=True).click()
    follow(host, "All your parties")
    follow(host, "Stop Bunco Night")
    press(host, "Stop Bunco Night")
    expect(host.get_by_role("heading", name="Bunco Night has stopped")).to_be_visible()
    assert laptop.process.wait(SECONDS_TO_START) == 0
    assert len(list(laptop.data.glob("backups/*-stopped.sqlite3"))) == 1


def test_a_backup_is_restored_from_the_page_and_the_restore_can_be_taken_back(laptop, device):
    laptop.output("rehearse", "--guests", 4, "--rules", '{"targets": [1]}')
    laptop.load(party_file(4))
    host = device(by_name(laptop.double_click()), LAPTOP)
    newer_party = host.get_by_role("link", name="March Bunco")
    expect(newer_party).to_be_visible()

    for occasion, parties in (("when a party finished", 0), ("before another backup", 1)):
        follow(host, "Password and backups")
        assert Axe().run(host).violations_count == 0
        follow(host, occasion)
        press(host, "Restore this backup")
        expect(host.get_by_text("The backup is restored.")).to_be_visible(timeout=60_000)
        expect(newer_party).to_have_count(parties)
