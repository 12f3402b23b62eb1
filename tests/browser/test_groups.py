import re
from datetime import date
from random import Random

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import PASSWORD, button, create_first_host, follow, press
from tests.real_server import RealServer, ServedParty
from tests.seasons import GROUP, night_file

pytestmark = pytest.mark.slow
LONG_NAME = "Mary-Elizabeth Featherstonehaugh"
NAMES = ["Ann", "Bea", "Cleo", "Dee", LONG_NAME, "Jo <3 <b>", "王芳"]


@pytest.fixture(scope="module")
def site(tmp_path_factory, browser):
    """A server of its own, with a host who has signed in a group, and a party on its own."""
    with RealServer(tmp_path_factory.mktemp("groups")) as server:
        server.played = [
            server.load(night_file(NAMES, date(2021, 3, 11), Random(1), 6, group))
            for group in (GROUP, None)
        ]
        page = browser.new_page()
        page.goto(server.welcome_url)
        create_first_host(page)
        server.signed_in = page.context.storage_state()
        server.pages = find_pages(server, page)
        page.close()
        yield server


def sheets_printed(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


def find_pages(server, page):
    def href(name):
        return page.get_by_role("link", name=name).first.evaluate("link => link.href")

    page.goto(f"{server.url}/groups/")
    host = [page.url, href("Start a group"), href("March Bunco"), href(GROUP)]
    follow(page, GROUP)
    season, plan = href("Season"), href("Choose another date")
    host += [plan, href("Members"), href("Settings"), f"{server.url}/groups/member/5/"]
    host += [f"{page.url}{each}/" for each in ("kitty", "chat", "co-hosts")]
    press(page, "Plan the next night")
    host += [page.url, href("Change the date")]
    rsvp = page.get_by_label("RSVP link").input_value()
    for answer in ("Ann Yes", "Bea No"):
        press(page, answer)
        expect(button(page, answer)).to_have_attribute("aria-pressed", "true")
    page.goto(season)
    members = [season, href(LONG_NAME), href("March Bunco"), href("year-end awards")]
    members += [rsvp, f"{rsvp}1/", f"{rsvp}2/", f"{rsvp}5/"]
    page.goto(server.played[0].links["guests"])
    follow(page, LONG_NAME)
    return {"host": host, "members": [*members, href("My night in pictures")]}


def test_a_party_becomes_a_group_whose_next_night_is_seated_from_the_replies(site, device):
    party = site.load(night_file(NAMES, date(2021, 3, 11), Random(2), group=None))
    host = device(party.links["host"], storage_state=site.signed_in, timezone_id="America/Denver")
    follow(host, "Plan the next night")
    host.get_by_label("The group's name").fill("Dice Divas")
    expect(host.get_by_label("Time zone")).to_have_value("America/Denver")
    press(host, "Make it a group", "Plan the next night")
    expect(host.get_by_role("heading", level=1)).to_contain_text("Thursday")
    expect(host.get_by_text("hosted by Ann")).to_be_visible()
    press(host, "Copy")
    expect(button(host, "Copied")).to_be_visible()

    link = host.get_by_label("RSVP link").input_value()
    ann, bea, cleo = phones = [device(link) for _ in range(3)]
    for phone, name in zip(phones, NAMES, strict=False):
        follow(phone, name)
    press(ann, "Yes, I am coming")
    press(bea, "No, I cannot come")
    cleo.get_by_label("My sub is").fill("Zoe")
    press(cleo, "They are coming in my place")
    expect(cleo.get_by_role("status")).to_contain_text("Zoe is coming in your place")
    with ann.expect_download() as download:
        follow(ann, "Add it to my calendar")
    assert re.search(r"DTSTART:\d{8}T0[12]0000Z", download.value.path().read_text())

    head_count = host.locator("#head-count")
    expect(head_count).to_contain_text("2 coming")
    press(host, "Dee Yes")
    expect(head_count).to_contain_text("3 coming 1 more would fill the last table.")
    expect(head_count).to_contain_text(f"No answer yet: Jo <3 <b>, {LONG_NAME}, 王芳")
    follow(host, "Run the night")
    host.on("dialog", lambda question: question.accept())
    press(host, "Seat the guests")
    expect(host.get_by_role("heading", name="Round 1 of 6")).to_be_visible()
    (table,) = ServedParty(site, int(party.id) + 1).exported()["rounds"][0]["tables"]
    assert set(table["seats"]) == {"Ann", "Zoe", "Dee", None}


def test_a_tick_made_while_the_list_is_refreshing_still_shows(site, device):
    host, held = device(site.pages["host"][-2], storage_state=site.signed_in), []
    # The first tick goes through. Its refresh and the second tick wait, and then answer in order.
    waits = iter([False, True, True])
    host.route(
        f"{host.url}**", lambda sent: held.append(sent) if next(waits, False) else sent.continue_()
    )
    for name, follows in (("Cleo Yes", host.url), ("Dee No", "**/answer/")):
        with host.expect_request(follows):
            press(host, name)
    host.wait_for_timeout(200)
    assert len(held) == 2
    for request in held:
        with host.expect_request_finished():
            request.continue_()
    for name in ("Cleo Yes", "Dee No"):
        expect(button(host, name)).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(("member", "scrolled"), [(6, 0), (7, 60)])
def test_a_second_tap_on_no_is_not_a_yes_even_with_no_scripts(site, device, member, scrolled):
    rsvp = next(url for url in site.pages["members"] if "/rsvp/" in url)
    phone = device(f"{rsvp}{member}/", {"width": 360, "height": 420}, java_script_enabled=False)
    phone.evaluate("top => scrollTo(0, top)", scrolled)
    no = button(phone, "No, I cannot come").bounding_box()
    spot = no["x"] + no["width"] / 2, no["y"] + no["height"] / 2
    phone.mouse.click(*spot)
    phone.wait_for_url(lambda url: url.endswith("#answered"))
    expect(button(phone, "Yes, I am coming")).not_to_be_in_viewport()
    phone.mouse.click(*spot)
    expect(phone.get_by_role("status")).to_contain_text("We know that you cannot come.")


def test_an_added_host_chooses_a_password_and_finds_the_group_that_was_shared(site, device):
    keeper = device(f"{site.url}/admin/auth/user/", storage_state=site.signed_in)
    follow(keeper, "Add a host")
    keeper.get_by_label("Name").fill("Bea Jones")
    press(keeper, "Save")
    link = keeper.get_by_label("Link to sign in")
    expect(link).to_be_in_viewport(ratio=1)
    bea = device(link.input_value())
    keeper.goto(next(url for url in site.pages["host"] if "co-hosts" in url))
    keeper.get_by_label("The name that they sign in with").fill("Bea Jones")
    press(keeper, "Share the group")
    expect(keeper.get_by_text("Bea Jones can now run")).to_be_visible()
    for box in bea.locator("[type=password]").all():
        box.fill(PASSWORD)
    press(bea, "Sign in")
    follow(bea, GROUP)
    expect(bea.get_by_role("link", name="Run the night")).to_be_visible()


def test_a_host_reorders_the_rota_and_deletes_a_member(site, device):
    host = device(f"{site.url}/groups/new/", storage_state=site.signed_in)
    host.on("dialog", lambda question: question.accept())
    host.get_by_label("The group's name").fill("Oak Street")
    host.get_by_label("Members").fill("Wilma\nXena\nYan")
    host.get_by_label("Your next night").fill("2031-01-09")
    press(host, "Start the group")
    follow(host, "Members")
    press(host, "Yan: Move up")
    expect(host.locator("ol a")).to_contain_text(["Yan", "Xena", "Wilma"])
    follow(host, "Xena")
    host.get_by_text("Have they asked to be deleted?").click()
    press(host, "Delete Xena")
    expect(host.get_by_text("Deleted Xena.")).to_be_visible()
    expect(host.locator("ol a")).to_contain_text(["Yan", "Wilma"])


@pytest.mark.parametrize("whose", ["host", "members"])
def test_every_page_passes_axe_and_fits_a_small_screen_with_large_text(site, device, whose):
    signed_in = site.signed_in if whose == "host" else None
    page, faults = device("about:blank", {"width": 320, "height": 568}, storage_state=signed_in), []
    for url in site.pages[whose]:
        assert page.goto(url).ok
        assert page.url == url
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for scheme, size in (("light", "100%"), ("dark", "200%")):
            page.emulate_media(color_scheme=scheme)
            page.evaluate("size => document.documentElement.style.fontSize = size", size)
            if (found := Axe().run(page)).violations_count:
                faults.append(f"{url} in {scheme}\n{found.generate_report()}")
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append(f"{url} is too wide at {size}")
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("paper", ["Letter", "A4"])
def test_the_year_end_awards_print_on_one_sheet_and_a_certificate_a_winner(site, device, paper):
    page = device(site.pages["members"][0], LAPTOP)
    follow(page, "Print the year-end awards")
    expect(page.get_by_text("Champion", exact=True)).to_be_visible()
    assert sheets_printed(page, paper) == 1
    follow(page, "certificates")
    expect(page.locator(".certificate").first).to_be_visible()
    assert sheets_printed(page, paper) == 1 + page.locator(".certificate").count()
