import pytest
from playwright.sync_api import expect

from tests.browser.steps import bell, button, expect_totals, press, wait_until_sent
from tests.party_files import party_file

pytestmark = pytest.mark.slow
COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (at) {
        tones += 1;
        start.call(this, at);
    };
}"""


def test_a_timed_round_counts_down_everywhere_and_the_clock_rings_the_bell(server, device):
    links = server.load(party_file(4, rules={"bell": "timer", "timer_seconds": 10})).links
    pages = [device(url) for url in (*links["tables"], links["board"], links["host"])]
    pad, _, console = pages
    expect(button(pad, "Ann +1")).to_be_disabled()
    for page in pages:
        expect(page.get_by_role("timer")).to_contain_text("0:10")
    pad.evaluate(COUNT_TONES)
    # Browsers allow sound only after a first tap.
    pad.get_by_role("img", name="Target 1").click()
    press(console, "Start the clock")
    expect(pad.get_by_role("timer")).to_contain_text("0:0")
    tones_at_the_start = pad.evaluate("tones")
    press(pad, "Ann +1")
    for page in pages:
        expect(bell(page)).to_be_visible(timeout=30_000)
    assert 0 < tones_at_the_start < pad.evaluate("tones")

    press(pad, "Finish")
    expect(button(pad, "Start round 2")).to_be_visible()
    press(console, "Start the clock")
    expect(pad.get_by_role("timer")).to_be_visible()


def test_a_wipeout_empties_one_side_and_undo_fills_it_again(server, device):
    url = server.load(party_file(4, rules={"wipeout": True, "targets": [2]})).links["tables"][0]
    pad = device(url)
    press(pad, "Ann Mini", "Bea +2", "Cleo Wipeout")
    expect_totals(pad, 0, 2)
    wait_until_sent(pad)
    other = device(url)
    expect_totals(other, 0, 2)
    press(other, "Undo…")
    expect_totals(pad, 5, 2)
