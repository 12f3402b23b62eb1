"""A page is drawn before its scripts arrive. Nothing done in that gap is taken wrongly or lost."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import button, press
from tests.paper_nights import blank_cards

pytestmark = pytest.mark.slow


@contextmanager
def before_its_scripts(page):
    """Reloads the page. Every module waits its turn behind htmx, so holding that holds them all."""
    held = []
    page.route("**/htmx*.js", lambda route: held.append(route))
    with page.expect_request("**/htmx*.js"):
        page.reload(wait_until="commit")
    page.wait_for_function("() => document.readyState === 'interactive'")
    expect(page.locator("main")).to_be_visible()
    yield
    (script,) = held
    script.continue_()
    page.wait_for_load_state()


def takes_a_tap(control):
    return control.evaluate(
        """control => {
            control.scrollIntoView({ block: "center" });
            const { x, y, width, height } = control.getBoundingClientRect();
            return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        }"""
    )


def test_the_grid_takes_no_figure_until_it_can_save_it(server, device):
    party = server.load(blank_cards(4))
    grid = device(f"{party.links['host']}cards/", LAPTOP)
    wins = grid.get_by_label("Ann Wins")
    with before_its_scripts(grid):
        wins.focus()
        grid.keyboard.type("6\n0\n")
        expect(wins).to_have_value("")

    expect(wins).to_be_focused()
    grid.keyboard.type("6\n0\n0\n9\n")
    press(grid, "Finish the night", "Finish anyway")
    expect(button(grid, "Show awards")).to_be_visible()
    cards = party.results()["cards"]
    assert (cards["Ann"]["wins"], cards["Bea"]["buncos"]) == (6, 9)


def test_a_form_entered_too_soon_keeps_what_was_typed(server, device):
    party = server.load(blank_cards(4))
    guests = device(f"{party.links['host']}guests/")
    with before_its_scripts(guests):
        guests.get_by_label("Add a guest").fill("Zelda")
        guests.keyboard.press("Enter")

    expect(guests.get_by_label("Add a guest")).to_have_value("Zelda")
    press(guests, "Add")
    expect(guests.locator("#content")).to_contain_text("Zelda")


def test_a_button_takes_no_tap_until_it_can_act(server, device):
    party = server.load(blank_cards(4))
    console = device(party.links["host"], LAPTOP)
    call = button(console, "Call the rounds on the board")
    with before_its_scripts(console):
        assert not takes_a_tap(call)

    assert takes_a_tap(call)
    call.click()
    expect(call).to_be_hidden()
