"""The console, the card, the board and paper, in each state of a night."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import bell, button
from tests.party_files import party_file

NAMES = ["Mary-Elizabeth Featherstonehaugh", "Bea", "Cleo", "Dee", "Eve", "Fay", "Gail"]
PRIZES = {
    "pot": {"buy_in": "5.00"},
    "awards": [
        {"category": "most-buncos", "prize": {"amount": "10.00"}},
        {"category": "most-wins", "ties": "roll-off"},
        {"category": "most-losses", "ties": "roll-off"},
    ],
}
SHEETS = "signs rules seats blank-cards tally-sheets awards certificates payouts"


def round_one(*finished, **content):
    content = party_file(NAMES, **content)
    content["rounds"][0]["entries"] = [
        *[{"table": 1, "seat": 1, "kind": "bunco"}] * 5,
        {"table": 2, "seat": 2, "kind": "mini"},
    ]
    for table in finished:
        content["rounds"][0]["tables"][table - 1]["finished"] = True
    return content


@pytest.fixture(scope="module")
def pages(server, browser):
    waiting = server.load(party_file(NAMES, seated=False, **PRIZES)).links
    playing = server.load(round_one(1, **PRIZES)).links
    timed = server.load(party_file(NAMES, rules={"bell": "timer"})).links
    over = server.load(round_one(1, 2, ended=True, **PRIZES)).links
    page = browser.new_page()

    def first_guest(url):
        page.goto(url)
        return page.get_by_role("link", name=NAMES[0]).evaluate("link => link.href")

    console = ["guests/", "round/1/", "round/1/table/2/", "links/", "history/", "print/"]
    found = {
        "guests": [
            *(links[role] for links in (waiting, playing, over) for role in ("board", "guests")),
            *(first_guest(links["guests"]) for links in (waiting, playing, over)),
            f"{playing['guests']}rules/",
            f"{server.url}/",
            f"{server.url}/no-such-page/",
            server.welcome_url,
        ],
        "console": [
            *(links["host"] for links in (waiting, playing, timed, over)),
            *(playing["host"] + path for path in console),
            first_guest(f"{playing['host']}guests/"),
            f"{over['host']}awards/",
        ],
        "paper": [f"{over['host']}print/{sheet}/" for sheet in SHEETS.split()],
    }
    page.close()
    return found


@pytest.mark.parametrize("group", ["guests", "console", "paper"])
def test_axe_finds_nothing_in_light_or_dark(pages, device, group):
    page, faults = device("about:blank", reduced_motion="reduce"), []
    for url in pages[group]:
        page.goto(url)
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            if (found := Axe().run(page)).violations_count:
                faults.append(f"{url} in {scheme}\n{found.generate_report()}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("group", ["guests", "console", "paper"])
def test_nothing_runs_off_a_320_px_screen_even_with_text_at_200_percent(pages, device, group):
    page, too_wide = device("about:blank", {"width": 320, "height": 568}), []
    for url in pages[group]:
        page.goto(url)
        for size in ("100%", "200%"):
            page.evaluate("size => document.documentElement.style.fontSize = size", size)
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                too_wide.append((url, size))
    assert too_wide == []


def tab_to(page, name):
    for _ in range(30):
        page.keyboard.press("Tab")
        if button(page, name).evaluate("button => button === document.activeElement"):
            return
    pytest.fail(f"The keyboard never reached {name}")


def test_a_host_seats_rings_and_enters_a_result_by_keyboard_alone(server, device):
    console = device(server.load(party_file(2, seated=False)).links["host"], LAPTOP)
    for name in ("Seat the guests", "Ring the bell"):
        tab_to(console, name)
        console.keyboard.press("Enter")
    expect(bell(console)).to_be_visible()
    tab_to(console, "Ann & Ghost won")
    console.keyboard.press("Space")
    expect(console.get_by_role("heading", name="Round 2 of 6")).to_be_visible()


@pytest.mark.parametrize(("motion", "animation"), [("no-preference", "swing"), ("reduce", "none")])
def test_the_bell_swings_unless_motion_is_reduced(server, device, motion, animation):
    board = device(server.load(round_one()).links["board"], LAPTOP, reduced_motion=motion)
    expect(bell(board).locator("svg")).to_have_css("animation-name", animation)
