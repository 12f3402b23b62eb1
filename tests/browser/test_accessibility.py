"""Every page, for a screen reader, a keyboard, a small phone and large text."""

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.every_page import find_pages
from tests.browser.steps import bell, button
from tests.party_files import party_file
from tests.real_server import RealServer

SMALLEST_PHONE = {"width": 320, "height": 568}
UNFOLD = "document.querySelectorAll('details').forEach(fold => (fold.open = true))"
# To preload, axe would copy style sheets into the page, which the content policy forbids.
AXE = """async (options) => {
    const found = await axe.run({ ...options, preload: false, resultTypes: ["violations"] });
    return found.violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}"""
ONLY_COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
OUT_OF_THE_KEYBOARDS_REACH = """() => {
    const looksTappable = (element) => getComputedStyle(element).cursor === "pointer";
    const actsOnATap = "a[href], button, summary, :is([hx-get], [hx-post]):not(form, [hx-trigger])";
    return [...document.body.querySelectorAll("*")]
        .filter((element) => element.checkVisibility() && !element.closest("label"))
        .filter((element) => element.matches(actsOnATap)
            || (looksTappable(element) && !looksTappable(element.parentElement)))
        .filter((element) => element.tabIndex < 0)
        .map((element) => `out of the keyboard's reach: ${element.cloneNode().outerHTML}`);
}"""
TOO_WIDE = """(textSize) => {
    document.documentElement.style.fontSize = textSize;
    // A page that fits its own print does so again, as if it had opened at this size.
    dispatchEvent(new Event("resize"));
    if (document.documentElement.scrollWidth <= innerWidth) return [];
    const culprit = [...document.body.querySelectorAll("*")]
        .findLast((element) => element.getBoundingClientRect().right > innerWidth);
    return [`too wide with text at ${textSize}: ${culprit?.cloneNode().outerHTML}`];
}"""
# Axe takes long over a hall's cards, and would say the same of each. Words make no difference.
KEEP_THREE_ALIKE = r"""() => {
    const shapeOf = (element) => element.outerHTML
        .replace(/>\s*[^<\s][^<]*/g, ">words")
        .replace(/ (?!class=|role=|type=|style=)([\w-]+)="[^"]+"/g, " $1");
    for (const parent of document.body.querySelectorAll(":not(tr)")) {
        if (!parent.isConnected || parent.children.length <= 3) continue;
        const seen = new Map();
        for (const child of [...parent.children]) {
            const shape = shapeOf(child);
            seen.set(shape, (seen.get(shape) ?? 0) + 1);
            if (seen.get(shape) > 3 && !child.matches("label, input, select")) child.remove();
        }
    }
}"""
PARTS = 4


def faults_at(page, url):
    page.emulate_media(color_scheme="light")
    page.goto(url)
    page.evaluate(UNFOLD)
    found = page.evaluate(OUT_OF_THE_KEYBOARDS_REACH)
    found += page.evaluate(TOO_WIDE, "100%") or page.evaluate(TOO_WIDE, "200%")
    page.evaluate("document.documentElement.style.fontSize = ''")
    page.evaluate(KEEP_THREE_ALIKE)
    found += page.evaluate(AXE, {})
    page.emulate_media(color_scheme="dark")
    found += [f"in the dark, {fault}" for fault in page.evaluate(AXE, ONLY_COLOURS)]
    return [f"{url} {fault}" for fault in found]


def check(page, *urls):
    faults = [fault for url in urls for fault in faults_at(page, url)]
    assert not faults, "\n".join(faults)


@pytest.fixture
def small_phone(device):
    page = device("about:blank", SMALLEST_PHONE, reduced_motion="reduce")
    page.add_init_script(AXE_SCRIPT)
    return page


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("site"), BUNCO_LAUNCHED="yes") as server:
        yield server.url, *server.beside(find_pages)


def test_a_first_launchs_pages_suit_everybody(server, small_phone):
    check(small_phone, server.url, server.welcome_url)


@pytest.mark.slow
def test_the_pages_before_signing_in_suit_everybody(site, small_phone):
    url, _, joining_url, _ = site
    check(small_phone, url, f"{url}/no-such-page/", f"{url}/admin/", joining_url)


@pytest.mark.parametrize("part", range(PARTS))
@pytest.mark.slow
def test_every_page_passes_axe_and_suits_a_keyboard_320_px_and_large_text(site, small_phone, part):
    url, paths, _, session = site
    small_phone.context.add_cookies([{"name": "sessionid", "value": session, "url": url}])
    check(small_phone, *(url + path for path in paths[part::PARTS]))


def test_the_sweep_finds_one_nameless_button_among_many_good_ones(small_phone):
    guests = "<li><button>Ann</button></li>" * 8 + "<li><button></button></li>"
    assert "button-name" in str(faults_at(small_phone, f"data:text/html,<ul>{guests}</ul>"))
    expect(small_phone.locator("li")).to_have_count(4)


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
    rung = party_file(4)
    rung["rounds"][0]["entries"] = [{"table": 1, "seat": 1, "kind": "bunco"}]
    board = device(server.load(rung).links["board"], LAPTOP, reduced_motion=motion)
    expect(bell(board).locator("svg")).to_have_css("animation-name", animation)
