"""A host who has never seen it."""

import pytest
from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP
from tests.browser.steps import bell, button, controls, create_first_host, follow, names_on, press
from tests.party_files import party_file

pytestmark = pytest.mark.slow
COUNT_EFFORT = """
    for (const kind of ["click", "submit"]) {
        const count = () => (localStorage[kind] = Number(localStorage[kind] ?? 0) + 1);
        addEventListener(kind, count, true);
    }
"""
# Reserved for documentation. It only ever appears in a header.
PHONES_ADDRESS = "192.0.2.7"


def test_a_first_launch_is_seated_within_three_forms_and_six_clicks(new_server, device):
    host = device("about:blank", LAPTOP)
    host.add_init_script(COUNT_EFFORT)
    host.goto(new_server.welcome_url)
    create_first_host(host)
    follow(host, "New party")
    host.get_by_label("Party name").fill("March Bunco")
    host.get_by_label("Guests:").fill("\n".join(made_up_names(11)))
    press(host, "Save", "Seat the guests")
    expect(host.get_by_role("heading", name="Round 1 of 6")).to_be_visible()
    assert int(host.evaluate("localStorage.submit")) <= 3
    assert int(host.evaluate("localStorage.click")) <= 6


def test_the_console_explains_until_a_phone_has_reached_the_laptop(new_server, device):
    links = new_server.load(party_file(4)).links
    console = device(links["host"], LAPTOP)
    console.get_by_text("No phone has connected yet").click()
    for cause in ("another network", "firewall", "Guest Wi-Fi", "hotspot", "paper"):
        expect(console.locator("#connection-help").get_by_text(cause).first).to_be_visible()
    # Every test runs on loopback, so this phone arrives as it would through a proxy.
    phone = device(links["tables"][0], extra_http_headers={"X-Forwarded-For": PHONES_ADDRESS})
    press(phone, "Ann +1")
    expect(console.get_by_text("A phone has reached this laptop")).to_be_visible()


def test_a_practice_party_plays_along_and_is_deleted_in_one_click(new_server, device):
    host = device(new_server.welcome_url, LAPTOP)
    create_first_host(host)
    press(host, "Try a practice party")
    expect(button(host, "Delete this practice")).to_be_visible()
    assert controls(host) <= 18
    with host.context.expect_page() as opened:
        follow(host, "Try the score pad")
    pad = opened.value
    expect(button(pad, "Finish")).to_be_visible()
    press(pad, f"{names_on(pad)[0]} Bunco")
    expect(bell(pad)).to_be_visible()
    press(pad, "Finish")
    expect(button(pad, "Start round 2")).to_be_visible(timeout=60_000)
    press(host, "Delete this practice")
    expect(button(host, "Try a practice party")).to_be_visible()
    expect(host.get_by_role("link", name="Practice party")).to_have_count(0)
    expect(pad.locator("#signal")).to_contain_text("deleted")
