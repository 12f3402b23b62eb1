"""A tablet for the room, or for a section."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import fits_without_scrolling, follow, press, wait_until_sent
from tests.browser.test_pad_access import expect_axe_to_find_nothing
from tests.party_files import party_file

TABLET = {"width": 1024, "height": 768}
WINNERS = {"scoring": "winners"}
FULL_NAMES = [
    f"{first} {last}"
    for last in ("Featherstonehaugh", "Montgomery", "Vanderbilt-Ames", "Richardson")
    for first in ("Margaret", "Elizabeth", "Josephine", "Bernadette", "Christopher", "Mary Lou")
]
# The words that are split across lines, or that lie outside the box that they belong to.
BROKEN_WORDS = """() => {
    const broken = [], texts = document.createTreeWalker(keys, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        const box = text.parentElement.closest("button, li, p, h2")?.getBoundingClientRect();
        const own = text.parentElement.getBoundingClientRect();
        for (const { 0: word, index } of text.data.matchAll(/\\w+/g)) {
            const range = new Range();
            range.setStart(text, index);
            range.setEnd(text, index + word.length);
            const [line, ...more] = range.getClientRects();
            const right = Math.min(box.right, own.right) + 1;
            if (line && (more.length || line.right > right || line.bottom > box.bottom + 1))
                broken.push(word);
        }
    }
    return broken;
}"""


def expect_it_all_to_fit(tablet):
    assert (tablet.evaluate(BROKEN_WORDS), fits_without_scrolling(tablet)) == ([], True)


@pytest.mark.parametrize(
    ("guests", "rules", "awards"),
    [
        (12, {}, []),
        (24, {"movement": "ladder"}, ["most-minis"]),
        (24, {"wipeout": True, "targets": [2, 3]}, ["most-minis", "most-wipeouts"]),
    ],
)
@pytest.mark.slow
def test_full_names_and_their_moves_fit_a_tablet_whole(server, device, guests, rules, awards):
    awards = [{"category": category} for category in awards]
    party = server.load(party_file(FULL_NAMES[:guests], rules=WINNERS | rules, awards=awards))
    tablet = device(f"{party.links['everyone']}room/", TABLET)
    press(tablet, f"{FULL_NAMES[0]} Bunco")
    expect_it_all_to_fit(tablet)
    for table in range(1, guests // 4 + 1):
        tablet.locator(f"#wins-{table}-1").press("Enter")
    expect(tablet.get_by_text("Round 1 is over")).to_be_visible()
    expect_it_all_to_fit(tablet)
    tablet.locator("#next-round").press("Enter")
    expect(tablet.get_by_role("list", name="After round 1")).to_have_count(guests // 4)
    expect_it_all_to_fit(tablet)


@pytest.mark.parametrize(("names", "smallest_print"), [(13, 24), (FULL_NAMES[:18], 17)])
def test_with_no_phones_the_tablet_serves_as_the_board(server, device, names, smallest_print):
    party = server.load(party_file(names, rules=WINNERS, phones=False))
    tablet = device(f"{party.links['everyone']}room/", TABLET)
    key = tablet.locator("#key-2-1-bunco")
    key.press("Enter")
    expect(key).to_contain_text("1")
    assert key.evaluate("key => key.style.fontSize") == "", "a count shrinks no name"
    press(tablet, "Ring the bell")
    tablet.locator("#screenful").get_by_text("Bell!").click()
    expect(tablet.locator("#screenful")).to_be_hidden()
    expect(tablet.locator(".decided")).to_have_count(0)
    expect_it_all_to_fit(tablet)
    for table in range(1, tablet.locator("[data-tally]").count() + 1):
        tablet.locator(f"#wins-{table}-1").press("Enter")
    move = tablet.get_by_role("list", name="After round 1").get_by_text("Go to Head table")
    assert move.evaluate("move => parseFloat(getComputedStyle(move).fontSize)") >= smallest_print
    expect_it_all_to_fit(tablet)


@pytest.mark.slow
def test_each_captain_scores_their_own_section_from_one_tablet(server, device):
    party = server.load(party_file(20, rules={**WINNERS, "section_tables": 2}))
    console = device(f"{party.links['host']}code/", TABLET)
    console.get_by_text("one tablet for each section").click()
    code = console.get_by_role("link", name="choose a section here").get_attribute("href")
    tablets = []
    for section, tables in (("Section A", [1, 2]), ("Section B", [3, 4, 5])):
        tablets.append(tablet := device(code, TABLET, reduced_motion="reduce"))
        follow(tablet, section)
        expect(tablet.locator("[data-tally]")).to_have_count(len(tables))
        for table in tables:
            tablet.locator(f"#wins-{table}-1").click()
        wait_until_sent(tablet)
    for tablet in tablets:
        expect(tablet.get_by_text("Rolling for 2s")).to_be_visible()
        expect(tablet.get_by_role("list", name="After round 1").first).to_contain_text("Stay at")
    expect_axe_to_find_nothing(tablets[1])
    assert sum(card["wins"] for card in party.results()["cards"].values()) == 10
