"""What works differently with no server, in Chromium. It needs `installers/build web`."""

import re

from playwright.sync_api import expect

from tests.browser.steps import bell, button, follow, press
from tests.browser.test_pad_access import expect_axe_to_find_nothing
from tests.logos import picture, sponsor
from tests.party_files import party_file
from tests.workbooks import workbook

SPY = """
    window.asked = [];
    for (const [owner, name] of [[WakeLock, "request"], [StorageManager, "persist"]]) {
        const real = owner.prototype[name];
        owner.prototype[name] = function (...given) {
            asked.push(name);
            return real.apply(this, given);
        };
    }
"""
# One page of each kind, by its address without the numbers. Returns each with its status.
FOLLOW_EVERY_LINK = r"""async (start) => {
    const kind = (url) => url.replace(/\/(\w{32}|\d+)(?=\/)/g, "/*").replace(/=[^&]*/g, "");
    const found = new Map([[kind(start), start]]), statuses = {};
    for (const url of found.values()) {
        const reply = await fetch(url).catch(() => null);
        statuses[url] = reply?.status;
        const page = new DOMParser().parseFromString((await reply?.text()) ?? "", "text/html");
        for (const each of page.querySelectorAll("a[href], link[href], [src]")) {
            const next = new URL(each.getAttribute("href") ?? each.getAttribute("src"), reply.url);
            next.hash = "";
            const isNew = next.protocol === "http:" && !found.has(kind(next.href));
            if (isNew) found.set(kind(next.href), next.href);
        }
    }
    return statuses;
}"""


def test_every_link_of_a_finished_night_and_its_group_opens_with_no_network(tablet):
    content = party_file(4, rules={"scoring": "winners", "targets": [1]}, sponsors=[sponsor("Oak")])
    console = tablet.load(content).console
    tonight = console.url
    press(console, "Ann & Cleo won", "Show awards")
    follow(console, "Plan the next night")
    console.get_by_label("The group's name").fill("Elm Street")
    press(console, "Make it a group", "Plan the next night", "Everyone is coming")
    statuses = console.evaluate(FOLLOW_EVERY_LINK, tonight)
    assert {url: status for url, status in statuses.items() if status != 200} == {}
    assert all(url.startswith(tablet.url) for url in statuses)
    assert len(statuses) > 80

    console.goto(tonight)
    with console.expect_download() as download:
        follow(console, "Save the file")
    assert re.fullmatch(r"Elm.Street.*\.json", download.value.suggested_filename, re.IGNORECASE)
    expect(console.locator(".last-saved")).to_contain_text("The group's file was last saved")
    expect_axe_to_find_nothing(console)
    follow(console, "Print the awards")
    assert console.pdf().startswith(b"%PDF")
    expect_axe_to_find_nothing(tablet.open())


def test_the_devices_page_saves_each_file_and_says_when(tablet):
    tablet.load(party_file(4, name="To keep"))
    page = tablet.open("device/")
    link = page.get_by_role("link", name="Save To keep")
    expect(link).to_contain_text("has never been saved")
    with page.expect_download():
        link.click()
    expect(link).to_contain_text("was last saved on")
    expect_axe_to_find_nothing(page)


def test_a_workbook_of_guests_is_read(tablet):
    page = tablet.open("admin/tables/party/add/")
    press(page, "Save and upload a guest list")
    rows = workbook(Guests=[["Name"], ["Søren Łoś"], ["Ann"]])
    page.get_by_label("Guest list").set_input_files(
        {"name": "guests.xlsx", "mimeType": "application/octet-stream", "buffer": rows}
    )
    page.locator("#add").click()
    follow(page, "Guests")
    expect(page.get_by_text("Søren Łoś").first).to_be_visible()


def test_a_files_logos_are_shown_and_kept_and_adding_one_is_said_to_need_a_laptop(tablet):
    sponsors = [sponsor(kind, picture(kind)) for kind in ("PNG", "JPEG", "GIF", "WEBP")]
    party = tablet.load(party_file(4, sponsors=sponsors))
    page = tablet.open(f"{party.console.url}sponsors/")
    expect(page.get_by_text("Adding a logo needs")).to_be_visible()
    widths = page.locator("img.logo").evaluate_all("all => all.map(logo => logo.naturalWidth)")
    assert widths == [300] * 4
    assert [each["logo"] for each in party.exported(page)["sponsors"]] == [
        each["logo"] for each in sponsors
    ]


def test_a_clock_runs_out_and_rings_on_the_board(tablet):
    console = tablet.load(party_file(8, rules={"bell": "timer", "timer_seconds": 10})).console
    board = tablet.open(console.locator("[href*='/board/']").first.get_attribute("href"))
    press(console, "Start the clock")
    expect(bell(board)).to_be_visible(timeout=60_000)
    follow(board, "← Console")
    expect(bell(console)).to_be_visible()


def test_the_board_calls_a_paper_nights_rounds_by_itself(tablet):
    rules = {"scoring": "cards", "targets": [1, 2]}
    console = tablet.load(party_file(8, seated=False, rules=rules)).console
    board = tablet.open(console.locator("[href*='/board/']").first.get_attribute("href"))
    press(board, "Start the first round")
    button(board, "Ring the bell").dblclick()
    expect(board.get_by_text("Winners go to Head table")).to_be_visible()
    press(board, "Next round", "Ring the bell")
    follow(board, "Type the cards")
    expect(board.get_by_label("Ann Wins")).to_be_visible()


def test_a_practice_partys_other_tables_play_along(tablet):
    console = tablet.open()
    press(console, "Try a practice party", "Ring the bell")
    expect(console.get_by_text("Waiting for Head table.")).to_be_visible(timeout=60_000)


def test_a_pad_rolls_its_own_dice(tablet):
    party = tablet.load(party_file(4))
    pad = tablet.open(party.pad_url(1) + "dice/")
    seen = pad.locator("#turn [name=seen]")
    before = seen.input_value()
    button(pad, "Roll for…").click()
    expect(seen).not_to_have_value(before)


def test_the_list_asks_for_lasting_storage_and_a_pad_for_the_screen_to_stay_on(tablet):
    pad_url = tablet.load(party_file(4)).pad_url(1)
    page = tablet.context.new_page()
    page.add_init_script(SPY)
    page.goto(tablet.url)
    assert page.evaluate("asked") == ["persist"]
    page.goto(pad_url)
    assert page.evaluate("asked") == ["request"]
