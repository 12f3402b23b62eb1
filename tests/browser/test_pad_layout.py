import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import bell, button, fits_without_scrolling, press
from tests.party_files import party_file

LONG = [f"{name} Featherstonehaugh" for name in ("Mary-Elizabeth", "Wilhelmina", "Jo", "Bea")]
SIX_KEYS = {"wipeout": True, "traveler": ["bunco", "straight"]}
PARTIES = {
    "long names and six keys": party_file(LONG, rules=SIX_KEYS),
    "eight singles": party_file(8, rules={"format": "singles"}),
}


def button_boxes(pad):
    return pad.locator("#pad button:visible").evaluate_all(
        "buttons => buttons.map(b => [b.offsetLeft, b.offsetTop, b.offsetWidth, b.offsetHeight])"
    )


def expect_axe_to_find_nothing(pad):
    for scheme in ("light", "dark"):
        pad.emulate_media(color_scheme=scheme)
        found = Axe().run(pad)
        assert not found.violations_count, found.generate_report()


@pytest.mark.parametrize("party", PARTIES)
def test_the_pad_fits_a_small_phone_and_holds_still_for_the_bell(server, device, party):
    pad = device(server.load(PARTIES[party]).links["tables"][0], reduced_motion="reduce")
    before = button_boxes(pad)
    assert min(min(width, height) for _, _, width, height in before) >= 44
    assert fits_without_scrolling(pad)
    pad.locator("#key-1-bunco").click()
    expect(bell(pad)).to_be_visible()
    assert button_boxes(pad) == before
    assert fits_without_scrolling(pad)


def test_a_first_load_transfers_60_kb_at_most(server, device):
    pad = device(server.load(party_file(4)).links["tables"][0])
    sizes = pad.evaluate("performance.getEntries().map(entry => entry.transferSize ?? 0)")
    assert 20_000 < sum(sizes) <= 60_000


def test_axe_finds_nothing_from_the_waiting_page_to_the_result(server, device):
    links = server.load(party_file(4, seated=False)).links
    pad = device(links["tables"][0], reduced_motion="reduce")
    expect(pad.get_by_text("Not seated yet")).to_be_visible()
    expect_axe_to_find_nothing(pad)
    press(device(links["host"]), "Seat the guests")
    press(pad, "Ann Bunco")
    expect(bell(pad)).to_be_visible()
    expect(pad.locator("#cheer")).to_be_empty()
    expect_axe_to_find_nothing(pad)
    press(pad, "More")
    expect_axe_to_find_nothing(pad)
    press(pad, "Close", "Finish")
    expect(button(pad, "Start round 2")).to_be_visible()
    expect_axe_to_find_nothing(pad)
    assert fits_without_scrolling(pad)
