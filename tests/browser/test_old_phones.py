"""Chromium, with what older browsers lack taken away."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import bell, button, expect_totals, press, set_locked
from tests.party_files import party_file

pytestmark = pytest.mark.slow
IOS_15_0 = """
    delete Array.prototype.at;
    delete HTMLDialogElement.prototype.showModal;
    delete HTMLDialogElement.prototype.close;
    navigator.audioSession = { type: "auto" };
"""
OLDER = "delete Element.prototype.replaceChildren"


def test_a_round_is_scored_with_no_dialogs_of_the_browsers_own(server, device):
    pad = device("about:blank")
    pad.add_init_script(IOS_15_0)
    pad.goto(server.load(party_file(8)).links["tables"][1])
    press(pad, "Eve +1", "Fay Mini", "Gail +2", "Undo…", "More", "Remove Fay Mini")
    expect_totals(pad, 1, 0)
    press(pad, "Finish", "Keep playing", "Finish", "Yes, finish now")
    expect(pad.get_by_role("heading", name="Eve & Gail won!")).to_be_visible()


def test_only_the_board_takes_an_iphones_sound_from_its_music(server, device):
    links = server.load(party_file(4)).links
    phone = device("about:blank")
    phone.add_init_script(IOS_15_0)
    for link, key, session in (
        (links["tables"][0], "Ann +1", "auto"),
        (links["board"], "Turn on the bell's sound", "playback"),
    ):
        phone.goto(link)
        press(phone, key)
        assert phone.evaluate("navigator.audioSession.type") == session


def test_an_older_phone_or_tv_says_so_before_the_first_tap(server, browser):
    links = server.load(party_file(4)).links
    # Not `device`: the other scripts are expected to fail here.
    with browser.new_context() as old:
        old.add_init_script(OLDER)
        page = old.new_page()
        page.goto(links["tables"][0])
        expect(page.get_by_text("This phone is too old to keep score")).to_be_visible()
        expect(button(page, "Ann +1")).to_have_count(0)
        page.goto(links["board"])
        expect(page.get_by_text("too old to show the board")).to_be_visible()


def test_a_board_in_a_background_tab_hears_the_bell_once_its_sound_is_on(server, device):
    links = server.load(party_file(4)).links
    board = device(links["board"], LAPTOP)
    press(board, "Turn on the bell's sound")
    set_locked(board, True)
    press(device(links["tables"][0]), "Ann Bunco")
    expect(bell(board)).to_be_visible()


def test_in_large_text_the_bell_does_not_cover_a_guests_next_table(server, device):
    links = server.load(party_file(8)).links
    card = device(links["everyone"], {"width": 320, "height": 568})
    card.context.new_cdp_session(card).send("Page.setFontSizes", {"fontSizes": {"standard": 24}})
    card.get_by_role("link", name="Ann", exact=True).click()
    press(device(links["tables"][0]), "Ann Bunco")
    expect(bell(card)).to_be_visible()
    where = card.locator("#where h2")
    where.evaluate("heading => heading.scrollIntoView()")
    banner = bell(card).bounding_box()
    assert banner["y"] + banner["height"] <= where.bounding_box()["y"]
