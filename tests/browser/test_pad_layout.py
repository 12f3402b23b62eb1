import pytest
from playwright.sync_api import expect

from tests.browser.steps import bell, button, fits_without_scrolling, press
from tests.party_files import party_file

FIRST_NAMES = ("Mary-Elizabeth", "Wilhelmina", "Jo", "Bea", "Ann", "Cleo", "Di", "Margaret")
LONG = [f"{name} Featherstonehaugh" for name in FIRST_NAMES]
FULL_NAMES = [f"{name} Thompson" for name in FIRST_NAMES[1:]]
# 1-1-1 is a Bunco while the target is 1, so Wipeout first appears with the 2s.
SIX_KEYS = {"wipeout": True, "traveler": ["bunco", "straight"], "targets": [2, 3]}
PARTIES = {
    "a ghost": party_file(3),
    "long names and six keys": party_file([*LONG[:2], LONG[3]], rules=SIX_KEYS),
    "eight singles": party_file(8, rules={"format": "singles"}),
    "eight singles and six keys": party_file(LONG, rules={**SIX_KEYS, "format": "singles"}),
}


def button_boxes(pad):
    return pad.locator("#pad button:visible").evaluate_all(
        "buttons => buttons.map(b => [b.offsetLeft, b.offsetTop, b.offsetWidth, b.offsetHeight])"
    )


def expect_to_fit(pad):
    assert min(min(width, height) for _, _, width, height in button_boxes(pad)) >= 44
    assert fits_without_scrolling(pad)


@pytest.mark.parametrize("party", PARTIES)
@pytest.mark.slow
def test_the_pad_fits_a_small_phone_and_holds_still_for_the_bell(server, device, party):
    url = server.load(PARTIES[party]).links["tables"][0]
    pad = device(f"{url}dice/", reduced_motion="reduce")
    expect_to_fit(pad)
    pad.goto(url)
    before = button_boxes(pad)
    expect_to_fit(pad)
    pad.locator("#key-1-bunco").click()
    expect(bell(pad)).to_be_visible()
    assert button_boxes(pad) == before
    expect_to_fit(pad)
    press(pad, "Finish")
    expect(button(pad, "Start round 2")).to_be_visible()
    expect_to_fit(pad)


def test_the_clock_fits_the_fullest_pad(server, device):
    rules = {**SIX_KEYS, "format": "singles", "bell": "timer"}
    expect_to_fit(device(server.load(party_file(LONG, rules=rules)).links["tables"][0]))


def clipped(pad):
    return pad.locator("#pad :is(p, span, button, h2, li):visible").evaluate_all(
        """all => all
            .filter(it => it.clientWidth && (it.scrollWidth > it.clientWidth + 1
                || it.scrollHeight > it.clientHeight + parseFloat(getComputedStyle(it).fontSize) / 2
                || it.getBoundingClientRect().right > innerWidth))
            .map(it => it.textContent)"""
    )


@pytest.mark.parametrize("text_size", ["100%", "200%"])
@pytest.mark.parametrize(("way", "guests"), [("pairs", 4), ("singles", 8)])
@pytest.mark.slow
def test_long_names_and_three_digits_show_whole_at_320_px(server, device, way, guests, text_size):
    content = party_file(LONG[:guests], rules={**SIX_KEYS, "format": way, "bunco_points": 200})
    url = server.load(content).links["tables"][0]
    pad = device(url, {"width": 320, "height": 568}, reduced_motion="reduce")
    pad.evaluate("size => document.documentElement.style.fontSize = size", text_size)
    press(pad, f"{LONG[0]} Bunco")
    expect(bell(pad)).to_be_visible()
    assert clipped(pad) == []
    rung, totals = bell(pad).bounding_box(), pad.locator(".totals").bounding_box()
    assert rung["y"] + rung["height"] <= totals["y"]
    press(pad, "Finish")
    expect(button(pad, "Start round 2")).to_be_visible()
    assert clipped(pad) == []


def test_a_pad_cannot_be_pulled_to_refresh_but_scrolls_when_it_must(server, device):
    pad = device(server.load(party_file(4)).links["tables"][0])
    expect(pad.locator("#pad")).to_have_css("touch-action", "pinch-zoom")
    pad.set_viewport_size({"width": 640, "height": 300})
    expect(pad.locator("#pad")).to_have_css("touch-action", "manipulation")


@pytest.mark.parametrize("party", [PARTIES["eight singles"], party_file(FULL_NAMES)])
@pytest.mark.slow
def test_a_winners_pad_fits_a_small_phone_with_the_last_moves(server, device, party):
    *others, pad = [device(f"{url}?winners") for url in server.load(party).links["tables"]]
    expect_to_fit(pad)
    for each in (*others, pad):
        each.locator("[data-wins]").first.click()
    expect(button(pad, "Undo: reopen round 1")).to_be_visible()
    expect_to_fit(pad)


@pytest.mark.parametrize("way", ["", "dice/", "?winners"])
def test_a_first_load_transfers_60_kb_at_most(server, device, way):
    pad = device(server.load(party_file(12)).links["tables"][0] + way)
    sizes = pad.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) <= 60_000
