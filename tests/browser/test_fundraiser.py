"""An organizer's evening: the admin, a guest list, the door and a hall's screens."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import button, create_first_host, follow, press
from tests.party_files import party_file
from tests.real_server import RealServer

pytestmark = pytest.mark.slow
EXPORT = "Name;Guest;Qty\r\nZoë Hart;Sue;2\r\nLinda;;1\r\nLinda;;1\r\nTotal;;4\r\n"
# Axe would copy the admin's imported style sheets into the page, which the content policy forbids.
NO_PRELOAD = {"resultTypes": ["violations"], "preload": False}


def faults(page):
    found = []
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        if (result := Axe().run(page, options=NO_PRELOAD)).violations_count:
            found.append(f"{page.url} in {scheme}\n{result.generate_report()}")
    if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
        found.append(f"{page.url} is too wide")
    return "\n".join(found)


@pytest.fixture(scope="module")
def signed_in(browser, tmp_path_factory):
    """A server of its own, since making the first host uses up the welcome link."""
    with RealServer(tmp_path_factory.mktemp("admin")) as server:
        page = browser.new_page()
        page.goto(server.welcome_url)
        create_first_host(page)
        page.wait_for_url("**/admin/**")
        cookies = page.context.storage_state()
        page.close()
        yield f"{server.url}/admin/", cookies


def test_an_organizer_picks_a_preset_sees_the_payouts_and_uploads_her_list(signed_in, device):
    url, cookies = signed_in
    admin = device(url, LAPTOP, storage_state=cookies)
    follow(admin, "New party")
    admin.get_by_label("Party name").fill("Spring Benefit")
    admin.get_by_label("Guests").fill("Ann\nBea")
    admin.get_by_text("House rules").click()
    follow(admin, "Fundraiser")
    expect(admin.get_by_label("Games")).to_have_value("3")
    admin.get_by_text("Awards and prizes").click()
    admin.get_by_label("Buy-in").fill("10")
    admin.get_by_label("Prize", exact=True).first.select_option("amount")
    admin.get_by_label("Gift, amount or percent").first.fill("25")
    admin.keyboard.press("Tab")
    expect(admin.locator("#payouts")).to_contain_text("$5.00 more than the pot")
    assert faults(admin) == ""

    press(admin, "Save and upload a guest list")
    admin.set_viewport_size(PHONE)
    file = {"name": "sales.csv", "mimeType": "text/csv", "buffer": EXPORT.encode("cp1252")}
    admin.get_by_label("Guest list").set_input_files(file)
    expect(admin.get_by_role("alert")).to_contain_text("It is unclear")
    admin.get_by_label("A (Name)").select_option("name")
    admin.get_by_label("Add a guest for each").check()
    expect(admin.locator(".names li")).to_have_text(
        ["Zoë Hart", "Zoë Hart's guest", "Linda", "Linda (2)"]
    )
    assert faults(admin) == ""
    press(admin, "Add 4 guests")
    expect(admin.get_by_role("heading", name="6 guests, 2 tables")).to_be_visible()
    expect(admin.get_by_role("heading", name="Spring Benefit")).to_be_visible()


def test_axe_finds_nothing_on_the_admins_other_pages(signed_in, device):
    url, cookies = signed_in
    admin = device(url, storage_state=cookies)
    press(admin, "Try a practice party")
    admin.get_by_text("More", exact=True).click()
    follow(admin, "Change rules and prizes")
    admin.get_by_label("Party name").fill("")
    admin.get_by_label("Add guests").fill("A" * 81)
    press(admin, "Save")
    expect(admin.get_by_text("limit of 80 characters")).to_be_visible()
    found = [faults(admin), faults(device(url))]
    for page in (admin.url.replace("change", "delete"), url, f"{url}tables/party/upload/"):
        admin.goto(page)
        found.append(faults(admin))
    assert "".join(found) == ""


def test_two_volunteers_see_each_others_check_ins_and_the_host_seats_who_came(server, device):
    party = server.load(party_file(120, seated=False))
    console = device(party.links["host"])
    follow(console, "Check guests in at the door")
    link = console.locator("#door a").get_attribute("href")
    first, second = device(link), device(link)
    for phone in (first, second):
        phone.get_by_label("Find a name").fill("opa")
        expect(phone.get_by_role("listitem")).to_have_count(5)

    press(first, "Opal is here", "Opal paid", "Opal A. is here")
    expect(button(second, "Opal A. is here")).to_have_attribute("aria-pressed", "true")
    expect(second.locator("#count")).to_have_text("2 of 120 here · 1 paid")
    expect(second.get_by_label("Find a name")).to_be_focused()
    expect(first.locator("#last")).to_contain_text("Opal A. is checked in")
    assert faults(first) == ""
    press(first, "Undo")
    expect(button(second, "Opal A. is here")).to_have_attribute("aria-pressed", "false")

    second.get_by_label("Find a name").fill("Wilma")
    press(second, "Add “Wilma” as a walk-in")
    console.goto(party.links["host"])
    press(console, "Seat the 2 who checked in")
    expect(second.get_by_role("listitem")).to_contain_text("Head table, seat")


def test_a_halls_board_turns_its_own_pages_until_it_has_shown_every_table(server, device):
    content = party_file(400)
    content["rounds"][0]["entries"] = [
        {"table": table, "seat": 1, "kind": "one"} for table in range(1, 60)
    ]
    board = device("about:blank", LAPTOP)
    board.clock.install()
    board.goto(server.load(content).links["board"])
    expect(button(board, "Hold this page")).to_be_visible()
    in_view = """tiles => tiles.filter(tile => {
        const page = document.getElementById("pages").getBoundingClientRect();
        const { top, bottom } = tile.getBoundingClientRect();
        return top >= page.top - 1 && bottom <= page.bottom + 1;
    }).map(tile => tile.firstElementChild.textContent)"""
    seen = set()
    for _ in range(3):
        seen.update(board.locator(".tile").evaluate_all(in_view))
        board.clock.run_for(8_000)
    assert len(seen) == 100
    expect(board.get_by_role("heading", name="Head table")).to_be_in_viewport()
    assert faults(board) == ""
