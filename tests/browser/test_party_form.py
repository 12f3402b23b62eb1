"""The party form, used untidily."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import PASSWORD, controls, create_first_host, follow, notice, press
from tests.browser.test_fundraiser import faults
from tests.party_files import party_file
from tests.real_server import RealServer

SMALL_PHONE = {"width": 320, "height": 640}


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("form")) as server:
        context = browser.new_context()
        page = context.new_page()
        page.goto(server.welcome_url)
        create_first_host(page)
        cookies = context.storage_state()
        context.close()
        yield server, cookies


@pytest.fixture
def form(site, device):
    server, cookies = site
    return device(f"{server.url}/admin/tables/party/add/", LAPTOP, storage_state=cookies)


def unfold(page, *headings):
    for heading in headings:
        page.locator("summary").get_by_text(heading, exact=True).click()


def sign_in(page):
    page.get_by_label("Username").fill("ann")
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Log in")


def test_a_new_partys_form_shows_twelve_controls_at_most_and_then_only_what_applies(form):
    assert controls(form, "#content") <= 12
    unfold(form, "House rules", "Moving and partners", "The bell", "Awards and prizes")
    put_away = ["Seconds on the clock", "Round prizes down to", "Currency symbol"]
    for label in put_away:
        expect(form.get_by_label(label)).to_be_hidden()
    form.get_by_label("the clock runs out").check()
    form.get_by_label("Buy-in").fill("5")
    for label in put_away:
        expect(form.get_by_label(label)).to_be_visible()
    expect(form.locator(".award:visible")).to_have_count(7)
    form.get_by_label("On paper cards").check()
    expect(form.locator(".award:visible")).to_have_count(6)
    form.set_viewport_size(SMALL_PHONE)
    assert form.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert faults(form) == ""


def test_a_preset_keeps_the_typing_and_an_error_is_open_and_in_view(form):
    unfold(form, "Awards and prizes", "House rules")
    form.get_by_label("Buy-in").fill("5")
    press(form, "Add another award")
    form.keyboard.type("Best hat")
    form.get_by_label("For", exact=True).last.select_option("custom")
    form.get_by_role("button", name="Move up").last.click()
    for row in (0, 1):
        form.get_by_label("Prize", exact=True).nth(row).select_option("rest")
    follow(form, "Wipeout night")
    expect(form.get_by_label("Games")).to_have_value("3")
    press(form, "Save")
    error = form.locator(".errorlist").get_by_text("Only one award can take the rest")
    expect(error).to_be_in_viewport()
    expect(form.get_by_label("Buy-in")).to_have_value("5")
    expect(form.get_by_label("Title").nth(6)).to_have_value("Best hat")
    form.get_by_label("Prize", exact=True).first.select_option("")
    press(form, "Save")
    expect(form.get_by_role("heading", name="Who is coming?")).to_be_visible()


def test_money_is_read_as_it_is_typed(form):
    form.get_by_label("Guests:").fill("Ann\nBea")
    unfold(form, "Awards and prizes")
    for typed, pot in (("$10", "$20.00"), ("5 each", "$10.00"), ("5,50", "$11.00")):
        form.get_by_label("Buy-in").clear()
        form.keyboard.type(f"{typed}\t")
        expect(form.locator("#payouts")).to_contain_text(f"the pot is {pot}")


def test_a_preset_keeps_what_was_typed_in_the_parts_that_it_puts_away(form):
    unfold(form, "House rules", "Moving and partners", "Our own words")
    form.get_by_label("Table names").fill("Den\nPorch")
    form.get_by_label("We call the traveler").fill("fuzzy die")
    for preset in ("Kitchen table", "Classic"):
        follow(form, preset)
        expect(form.locator("[aria-current=true]")).to_contain_text(preset)
    expect(form.get_by_label("Table names")).to_have_value("Den\nPorch")
    expect(form.get_by_label("We call the traveler")).to_have_value("fuzzy die")


def test_half_a_date_is_not_saved_and_leaving_with_changes_asks_first(form):
    address, asked = form.url, []
    form.on("dialog", lambda dialog: (asked.append(dialog.message), dialog.dismiss()))
    form.get_by_label("Date").press("Backspace")
    form.get_by_label("Guests:").fill("Ann")
    press(form, "Save")
    expect(form.get_by_label("Date")).to_be_focused()
    follow(form, "Groups")
    assert (asked, form.url) == (["Leave without saving your changes?"], address)
    form.get_by_label("Date").fill("2027-03-05")
    press(form, "Save")
    expect(form.get_by_role("heading", name="Who is coming?")).to_be_visible()
    assert len(asked) == 1


def test_save_back_save_makes_one_party_and_one_eve(form):
    form.get_by_label("Party name").fill("Twice saved")
    form.get_by_label("Guests:").fill("Ann\nBea")
    press(form, "Save")
    expect(form.get_by_role("heading", name="Twice saved")).to_be_visible()
    console = form.url
    form.go_back()
    expect(form.get_by_label("Guests:")).to_have_value("Ann\nBea")
    press(form, "Save")
    expect(form).to_have_url(console)

    form.goto(form.locator("a[href$='/change/']").first.evaluate("link => link.href"))
    form.get_by_label("Add guests").fill("Eve")
    press(form, "Save")
    expect(form).to_have_url(console)
    form.go_back()
    form.get_by_label("Add guests").fill("Eve")
    press(form, "Save")
    expect(form.get_by_role("heading", name="3 guests")).to_be_visible()


@pytest.mark.parametrize("lost", ["sessionid", None])
def test_a_host_whose_sign_in_lapses_signs_in_and_carries_on(form, lost):
    form.get_by_label("Guests:").fill("Ann\nBea")
    unfold(form, "Awards and prizes")
    form.wait_for_load_state("networkidle")
    form.context.clear_cookies(name=lost)
    form.get_by_label("Buy-in").fill("5")
    form.keyboard.press("Tab")
    sign_in(form)
    expect(form.locator("#payouts")).to_contain_text("the pot is $10.00")
    press(form, "Save")
    expect(form.get_by_role("heading", name="2 guests")).to_be_visible()


def test_save_after_the_sign_in_has_lapsed_loses_nothing(form):
    form.get_by_label("Guests:").fill("Ann\nBea\nCleo")
    with form.expect_response("**/payouts/"):
        form.keyboard.press("Tab")
    form.wait_for_load_state("networkidle")
    form.context.clear_cookies(name="sessionid")
    press(form, "Save")
    sign_in(form)
    expect(form.get_by_role("heading", name="3 guests")).to_be_visible()


def test_a_result_typed_on_a_tables_page_survives_a_missed_bunco(server, device):
    console = device(server.load(party_file(4)).links["host"])
    follow(console, "Head table")
    console.get_by_label("Bea & Dee won").check()
    console.get_by_label("Total for Ann & Cleo").fill("22")
    console.get_by_label("Total for Bea & Dee").fill("30")
    press(console, "Add Ann Bunco")
    expect(console.get_by_role("button", name="Remove Ann Bunco")).to_be_visible()
    press(console, "Save the result")
    expect(notice(console)).to_contain_text("Bea & Dee won, 30 to 22")
