import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.steps import create_first_host, follow, press
from tests.real_server import RealServer
from tests.seasons import GROUP, results_rows
from tests.workbooks import workbook

pytestmark = pytest.mark.slow
MEMBERS = made_up_names(12)


def signed_in(device, server):
    page = device(server.welcome_url)
    create_first_host(page)
    page.goto(f"{server.url}/groups/")
    return page


def download_the_group(page, path):
    follow(page, "The group's file")
    with page.expect_download() as download:
        follow(page, "Download the file")
    download.value.save_as(path)


def expect_to_be_usable(page):
    assert Axe().run(page).violations_count == 0
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_keeper_brings_in_a_year_hands_february_over_and_prints_the_awards(
    device, new_server, tmp_path
):
    # From February 2020 to January 2021, with one slip in a name.
    headings, *rows = results_rows(13, first_year=2020)
    rows = rows[12:]
    next(row for row in rows if row[1] == "Ann")[1] = "Anne"
    (tmp_path / "year.xlsx").write_bytes(workbook(Scores=[["Our Bunco"], headings, *rows]))

    keeper = signed_in(device, new_server)
    follow(keeper, "Start a group")
    keeper.get_by_label("The group's name").fill(GROUP)
    keeper.get_by_label("Members").fill("\n".join(MEMBERS))
    keeper.get_by_label("Your next night").fill("2021-02-11")
    keeper.locator("main [type=submit]").click()
    rsvp = keeper.get_by_label("RSVP link").input_value()
    follow(keeper, "Nights")
    follow(keeper, "Past results")
    keeper.get_by_label("Your spreadsheet").set_input_files(tmp_path / "year.xlsx")
    press(keeper, "See what it holds")
    keeper.get_by_label("The same as Ann").check()
    expect_to_be_usable(keeper)
    press(keeper, "Add 12 nights")
    download_the_group(keeper, tmp_path / "there.json")
    expect_to_be_usable(keeper)

    (tmp_path / "other").mkdir()
    with RealServer(tmp_path / "other") as other_laptop:
        host = signed_in(device, other_laptop)
        follow(host, "Upload a group's file")
        host.get_by_label("The group's file").set_input_files(tmp_path / "there.json")
        press(host, "Upload")
        group_page = host.url
        follow(host, "Change rules and prizes")
        host.get_by_label("On paper cards").check()
        host.locator("[name=_save]").first.click()
        host.goto(group_page)
        follow(host, "See who is coming")
        press(host, "Everyone is coming")
        expect(host.locator("#head-count")).to_contain_text("12 coming")
        follow(host, "Run the night")
        follow(host, "Type the cards")
        expect(host.get_by_label("Ann Wins")).to_be_focused()
        for wins, buncos in [(6, 0), (0, 9), *[(3, 0)] * 10]:
            host.keyboard.type(f"{wins}\n{buncos}\n")
        host.get_by_label("Bea has the traveler").check()
        press(host, "Finish the night")
        expect(host.get_by_role("button", name="Show awards")).to_be_visible()
        host.goto(group_page)
        download_the_group(host, tmp_path / "back.json")

    keeper.get_by_label("The group's file").set_input_files(tmp_path / "back.json")
    press(keeper, "Upload")
    expect(keeper.get_by_text("Brought in “February Bunco, 2021-02-11”")).to_be_visible()
    follow(keeper, "Season")
    expect(keeper.get_by_text("All time · 13 nights")).to_be_visible()
    expect_to_be_usable(keeper)
    follow(keeper, "Print the year-end awards")
    expect(keeper.get_by_text(f"{GROUP} · 2021 · 2 nights")).to_be_visible()
    expect(keeper.locator(".award").filter(has_text="Hot Dice")).to_contain_text("Bea")
    assert keeper.pdf().startswith(b"%PDF")
    assert keeper.goto(rsvp).ok
