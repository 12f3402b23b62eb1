"""A night on paper cards, at a laptop's keyboard and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP
from tests.browser.steps import cut, follow, press
from tests.paper_nights import blank_cards, paper_file

COUNT_TAPS = """
addEventListener("click", () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true);
"""


def test_twelve_cards_take_two_numbers_each_and_five_taps_to_the_printed_awards(server, device):
    party = server.load(blank_cards())
    console = device(party.links["host"], LAPTOP)
    console.context.add_init_script(COUNT_TAPS)
    console.reload()

    follow(console, "Type the cards")
    expect(console.get_by_label("Ann Wins")).to_be_focused()
    for wins, buncos in [(13, 0), (9, 4), (5, 1), *[(9, 0)] * 9]:
        console.keyboard.type(f"{wins}\n{buncos}\n")
    expect(console.get_by_label("Ann Losses")).to_have_attribute("placeholder", "5")
    console.get_by_label("Dee has the traveler").check()
    press(console, "Finish the night", "Show awards")
    follow(console, "Print the awards")

    expect(console.locator(".award").filter(has_text="most Buncos")).to_contain_text("Bea")
    console.wait_for_function("() => sessionStorage.printed")
    assert int(console.evaluate("sessionStorage.taps")) <= 5
    won = {award["category"]: award["winners"] for award in party.results()["awards"]}
    assert (won["most-wins"], won["most-losses"], won["traveler"]) == (["Ann"], ["Cleo"], ["Dee"])
    assert not re.search("QR|phone|Points", console.inner_text("body"))


def test_typing_survives_lost_wifi_a_reload_and_a_second_tab(server, device):
    party = server.load(blank_cards(4))
    url = party.links["host"] + "cards/"
    grid, stale = device(url), device(url)
    grid.route("**/save/", cut)
    grid.get_by_label("Ann Wins").fill("12")
    expect(grid.locator("#notice")).to_contain_text("No answer")
    grid.unroute("**/save/")
    expect(grid.locator("#saved")).to_have_text("Saved")
    grid.reload()
    expect(grid.get_by_label("Ann Wins")).to_have_value("12")

    stale.get_by_label("Bea Wins").fill("6")
    press(stale, "Finish the night", "Finish anyway")
    expect(stale.get_by_role("button", name="Show awards")).to_be_visible()
    cards = party.results()["cards"]
    assert (cards["Ann"]["wins"], cards["Bea"]["losses"]) == (12, 12)


def test_finish_can_be_tapped_again_when_it_waited_for_a_save_and_then_got_lost(server, device):
    party = server.load(blank_cards(4))
    grid, held = device(party.links["host"] + "cards/"), []
    grid.route("**/save/", lambda route: cut(route) if held else held.append(route))
    with grid.expect_request("**/save/"):
        grid.get_by_label("Ann Wins").fill("12")
    press(grid, "Finish the night")
    held[0].continue_()
    expect(grid.locator("#notice")).to_contain_text("No answer")

    grid.unroute("**/save/")
    press(grid, "Finish the night", "Finish anyway")
    expect(grid.get_by_role("button", name="Show awards")).to_be_visible()


@pytest.mark.slow
def test_a_card_handed_in_appears_in_the_open_grid_and_one_box_of_it_is_changed(server, device):
    awards = [{"category": "most-wins"}, {"category": "most-minis"}]
    party = server.load(blank_cards(4) | {"awards": awards})
    grid = device(party.links["host"] + "cards/")
    phone = device(party.links["everyone"])
    follow(phone, "Cleo")
    follow(phone, "Type in my card")
    phone.get_by_label("Wins").fill("4")
    phone.get_by_label("Buncos").fill("2")
    press(phone, "Hand in my card")
    expect(grid.get_by_label("Cleo Wins")).to_have_value("4")

    grid.get_by_label("Cleo Buncos").fill("4")
    grid.keyboard.press("Enter")
    expect(grid.get_by_label("Dee Wins")).to_be_focused()
    expect(grid.locator("#saved")).to_have_text("Saved")
    card = party.results()["cards"]["Cleo"]
    assert (card["wins"], card["losses"], card["buncos"]) == (4, 14, 4)


def test_a_halls_grid_finds_a_name_typed_with_its_own_letters(server, device):
    party = server.load(paper_file(dict.fromkeys([*made_up_names(63), "Søren Łoś"])))
    grid = device(f"{party.links['host']}cards/", LAPTOP)
    grid.get_by_label("Find a name").fill("Søren Łoś")
    expect(grid.locator("tbody th:visible")).to_have_text(["Søren Łoś"])
