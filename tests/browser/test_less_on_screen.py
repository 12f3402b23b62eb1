"""The console, the board and large print, measured as a host and a room would see them."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import button, controls, follow, press
from tests.paper_nights import paper_file
from tests.party_files import party_file

pytestmark = pytest.mark.slow
TV = {"width": 1920, "height": 1080}
SMALLEST_TYPE = """elements => Math.min(...elements
    .filter(element => [...element.childNodes].some(node => node.data?.trim()))
    .map(element => parseFloat(getComputedStyle(element).fontSize)))"""
SHARE_COVERED = """pages => {
    const room = pages.getBoundingClientRect();
    const boxes = [...pages.querySelectorAll(".tile")].map(tile => tile.getBoundingClientRect());
    const inView = box => box.width * Math.max(Math.min(box.bottom, room.bottom) - box.top, 0);
    return boxes.map(inView).reduce((a, b) => a + b) / (room.width * room.height);
}"""


@pytest.mark.parametrize("rules", [{}, {"scoring": "winners"}, {"bell": "timer"}], ids=str)
def test_the_console_for_twelve_in_play_has_eighteen_controls_at_most(server, device, rules):
    console = device(server.load(party_file(12, rules=rules)).links["host"], LAPTOP)
    counts = [controls(console)]
    for won in ("won-1-1", "won-2-1", "won-3-1", "won-1-1"):
        with console.expect_response("**/do/declare/"):
            console.locator(f"#{won}").click()
        expect(console.locator("[id^=reopen]").first).to_be_visible()
        counts.append(controls(console))
    assert max(counts) <= 18, counts
    expect(console.locator(".qr")).to_have_count(0)
    expect(console.get_by_text(re.compile("door|No phone has"))).to_have_count(0)


def test_a_groups_night_seated_before_its_day_has_eighteen_controls_at_most(server, device):
    night = server.load(party_file(12, group="Early birds", date="2099-03-05"))
    console = device(night.links["host"], LAPTOP)
    expect(button(console, "Take back the seats, and reopen replies")).to_be_visible()
    assert controls(console) <= 18


def test_the_hosts_code_is_shown_only_when_asked_for(server, device):
    links = server.load(party_file(4)).links
    console = device(f"{links['host']}links/", LAPTOP)
    expect(console.locator("#host .qr")).to_have_count(0)
    follow(console, "Show the host's code")
    expect(console.locator("#host .qr")).to_be_visible()


@pytest.mark.parametrize("guests", [4, 12, 20, 52, 160])
def test_the_board_fills_the_screen_at_any_number_of_tables(server, device, guests):
    board = device(server.load(party_file(guests)).links["board"], TV)
    assert board.locator("#pages").evaluate(SHARE_COVERED) > 0.8
    if guests <= 12:
        assert board.locator(".tile .names").evaluate_all(SMALLEST_TYPE) >= 48
    if guests <= 52:
        expect(board.locator(".tile").last).to_be_in_viewport(ratio=0.99)


def test_on_paper_cards_the_round_is_in_the_middle_of_the_board(server, device):
    links = server.load(paper_file(dict.fromkeys(["Ann", "Bea", "Cleo", "Dot"]))).links
    press(device(links["host"], LAPTOP), "Call the rounds on the board")
    board = device(links["board"], TV)
    die = board.locator(".called .die").bounding_box()
    assert die["x"] + die["width"] / 2 == pytest.approx(TV["width"] / 2, abs=2)


def test_a_message_on_a_pad_moves_no_key_and_can_be_put_away(server, device):
    links = server.load(party_file(4)).links
    pad, console = device(links["tables"][0]), device(f"{links['host']}news/")
    before = button(pad, "Ann +1").bounding_box()
    console.get_by_label("Your message").fill("Dessert is in the kitchen")
    press(console, "Show the message")
    expect(pad.get_by_text("Dessert is in the kitchen")).to_be_visible()
    assert button(pad, "Ann +1").bounding_box() == before
    pad.get_by_text("OK", exact=True).click()
    expect(pad.get_by_text("Dessert is in the kitchen")).to_be_hidden()


def test_large_print_is_eighteen_point_and_a_sign_is_still_one_page(server, device):
    links = server.load(party_file(12)).links
    page = device(links["host"], LAPTOP)
    for sheet in ("blank-cards", "rules", "seats", "signs"):
        page.goto(f"{links['host']}print/{sheet}/")
        follow(page, "Large print")
        expect(page.get_by_role("link", name="Usual print")).to_be_visible()
        assert page.locator("main :not(svg *, .unseen)").evaluate_all(SMALLEST_TYPE) >= 24, sheet
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 3
