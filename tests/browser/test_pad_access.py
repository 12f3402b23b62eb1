"""The pad for a keyboard, a screen reader and the scripts that find its buttons by name."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import bell, button, expect_totals, names_on, press, wait_until_sent
from tests.party_files import party_file

LISTEN_TO_LIVE_REGIONS = """() => {
    window.heard = [];
    new MutationObserver((changes) => {
        for (const added of changes.flatMap((change) => [...change.addedNodes])) {
            const element = added instanceof Element ? added : added.parentElement;
            const words = added.textContent.replace(/\\s+/g, " ").trim();
            const live = element?.closest("[aria-live], [role=alert], [role=status]");
            if (live && words) heard.push(words);
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""


def expect_axe_to_find_nothing(pad):
    for scheme in ("light", "dark"):
        pad.emulate_media(color_scheme=scheme)
        found = Axe().run(pad)
        assert not found.violations_count, found.generate_report()


def test_axe_finds_nothing_from_the_waiting_page_to_the_result(server, device):
    links = server.load(party_file(3, seated=False)).links
    pad = device(links["tables"][0], reduced_motion="reduce")
    expect(pad.get_by_text("Not seated yet")).to_be_visible()
    expect_axe_to_find_nothing(pad)
    press(device(links["host"]), "Seat the guests")
    press(pad, "Ann Bunco")
    expect(bell(pad)).to_be_visible()
    expect(pad.locator("#cheer")).to_be_empty()
    expect_axe_to_find_nothing(pad)
    press(pad, "More")
    pad.get_by_text("What scores?").click()
    expect_axe_to_find_nothing(pad)
    press(pad, "Close", "Finish")
    expect(button(pad, "Start round 2")).to_be_visible()
    expect_axe_to_find_nothing(pad)
    pad.goto(f"{links['tables'][0]}dice/")
    expect_axe_to_find_nothing(pad)


def test_buttons_have_the_documented_names_and_only_a_rung_bell_is_an_alert(server, device):
    pad = device(server.load(party_file(["Ann", "Bella", "Cleo"])).links["tables"][0])
    names = [
        f"{name} {key}"
        for name in ("Ann", "Bella", "Cleo", "Ghost")
        for key in ("+1", "+2", "Mini", "Bunco")
    ]

    def buttons():
        return re.findall(r'button "(.*?)"', pad.locator("body").aria_snapshot())

    assert buttons() == [*names, "Undo", "Finish", "More"]
    expect(pad.get_by_text("Bella rolls for it")).to_be_visible()
    expect(pad.get_by_role("alert")).to_have_count(0)
    press(pad, "Bella Bunco")
    expect(bell(pad)).to_have_count(1)
    assert buttons() == [*names, "Undo Bella Bunco", "Finish", "More"]
    press(pad, "Undo Bella Bunco")
    expect(pad.get_by_role("alert")).to_have_count(0)
    press(pad, "More", "Ring the bell")
    expect(bell(pad)).to_have_count(1)
    press(pad, "More", "Take back the bell")
    expect(pad.get_by_role("alert")).to_have_count(0)


def test_a_screen_reader_hears_the_bell_and_the_result_but_no_points(server, device):
    pad = device(server.load(party_file(4)).links["tables"][0])
    # A live region must be on the page before its news is.
    expect(pad.locator("#result")).to_have_css("display", "block")
    pad.evaluate(LISTEN_TO_LIVE_REGIONS)
    press(pad, "Ann +1", "Bea +2", "Undo…", "Cleo Mini", "Ann Bunco", "Finish")
    expect(button(pad, "Start round 2")).to_be_visible()
    rung, result = pad.evaluate("heard")
    assert "The bell has rung" in rung
    assert "27 to 0 Ann & Cleo won!" in result


def test_a_round_is_scored_by_keyboard_alone(server, device):
    pad = device(server.load(party_file(4)).links["tables"][0])

    def tab_and_enter(tabs, name):
        for _ in range(tabs):
            pad.keyboard.press("Tab")
        expect(button(pad, name)).to_be_focused()
        pad.keyboard.press("Enter")

    tab_and_enter(4, "Ann Bunco")
    expect(bell(pad)).to_be_visible()
    tab_and_enter(14, "Finish")
    expect(button(pad, "Start round 2")).to_be_visible()
    tab_and_enter(1, "Start round 2")
    tab_and_enter(1, f"{names_on(pad)[0]} +1")
    wait_until_sent(pad)
    expect_totals(pad, 1, 0)


def test_nothing_on_the_pad_moves_where_motion_is_reduced(server, device):
    pad = device(server.load(party_file(4)).links["tables"][0])
    press(pad, "Ann Bunco")
    expect(bell(pad)).to_be_visible()
    animated = """() => [...document.querySelectorAll("*")]
        .some((element) => getComputedStyle(element).animationName !== "none")"""
    assert pad.evaluate(animated)
    pad.emulate_media(reduced_motion="reduce")
    assert not pad.evaluate(animated)
