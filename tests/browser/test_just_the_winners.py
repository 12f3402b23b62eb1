import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    button,
    expect_totals,
    fits_without_scrolling,
    follow,
    press,
    wait_until_sent,
)
from tests.browser.test_pad_access import expect_axe_to_find_nothing
from tests.party_files import party_file

TABLET = {"width": 1024, "height": 768}
WINNERS = {"scoring": "winners"}
COUNT_TAPS = """
    addEventListener("click", () => { sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1; })
"""


def taps_on(*pages):
    return sum(page.evaluate("Number(sessionStorage.taps ?? 0)") for page in pages)


def expect_round(page, number):
    expect(page.locator(".made-on [name=round]").first).to_have_value(str(number))


@pytest.mark.slow
def test_twelve_guests_need_one_scan_each_one_tap_a_table_a_round_and_one_a_bunco(server, device):
    rules = {**WINNERS, "targets": [1, 2, 3]}
    party = server.load(party_file(12, seated=False, rules=rules))
    console = device(party.links["host"])
    press(console, "Seat the guests")
    follow(console, "Show the night's code")
    code = console.get_by_role("link", name="Open it here").get_attribute("href")
    assert code == party.links["everyone"]
    follow(console, "Tonight")

    # Each phone is opened once, when its owner is first the only one at a table to have one out.
    phones = {}

    def phone_of(name):
        if name not in phones:
            phone = phones[name] = device(code)
            phone.get_by_role("link", name=name, exact=True).click()
            follow(phone, "Keep score")
            expect(button(phone, f"{name} Bunco")).to_be_visible()
            phone.evaluate(COUNT_TAPS)
        return phones[name]

    for number in (1, 2, 3):
        for table in party.exported()["rounds"][number - 1]["tables"]:
            seats = table["seats"]
            phone = phone_of(next((name for name in seats if name in phones), seats[0]))
            expect_round(phone, number)
            if number == 2:
                press(phone, f"{seats[1]} Bunco")
            assert fits_without_scrolling(phone)
            press(phone, f"{seats[0]} & {seats[2]} won")
            wait_until_sent(phone)

    assert taps_on(*phones.values()) == 3 * 3 + 3
    press(console, "Show awards")
    follow(console, "Print the awards")
    expect(console.get_by_text("Most wins").first).to_be_visible()
    cards = party.results()["cards"].values()
    assert [sum(card[figure] for card in cards) for figure in ("wins", "buncos")] == [18, 3]


def test_a_bunco_a_slip_and_the_win_all_wait_for_a_signal(server, device):
    party = server.load(party_file(8, rules=WINNERS))
    pad = device(party.links["tables"][1], reduced_motion="reduce")
    expect_axe_to_find_nothing(pad)
    pad.context.set_offline(True)
    press(pad, "Eve Bunco", "Fay & Hope won", "Undo the win", "Eve & Gail won")
    expect(pad.locator("#unsent")).to_contain_text("4 unsent")
    pad.context.set_offline(False)
    expect(pad.get_by_text("Go to Head table")).to_be_visible()
    wait_until_sent(pad)
    expect_axe_to_find_nothing(pad)
    eve = party.results()["cards"]["Eve"]
    assert (eve["marks"], eve["buncos"]) == ("W", 1)

    press(pad, "Undo the win", "More")
    follow(pad, "Tap every roll")
    expect_totals(pad, 21, 0)


@pytest.mark.slow
def test_six_tables_with_full_names_fit_one_tablet_and_then_show_the_moves(server, device):
    names = [f"Margaret Thompson-{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    party = server.load(party_file(names, rules=WINNERS, awards=[{"category": "most-minis"}]))
    console = device(f"{party.links['host']}code/", TABLET, reduced_motion="reduce")
    console.get_by_text("one tablet for the whole room").click()
    follow(console, "show every table here")
    press(console, f"{names[1]} Mini")
    assert fits_without_scrolling(console)
    for table in range(1, 7):
        console.locator(f"#wins-{table}-1").click()
    expect_round(console, 2)
    expect(console.get_by_role("region", name="Table 6")).to_contain_text("Go to Table 5")
    assert fits_without_scrolling(console)
    expect_axe_to_find_nothing(console)


@pytest.mark.slow
def test_a_table_that_sat_differently_says_so_and_can_take_it_back(server, device):
    pad = device(server.load(party_file(8, rules=WINNERS)).links["tables"][0])
    press(pad, "We sat differently")
    expect_axe_to_find_nothing(pad)
    press(pad, "Ann & Bea against…")
    expect(button(pad, "Ann & Bea won")).to_be_visible()
    press(pad, "Undo the swap")
    expect(button(pad, "Ann & Cleo won")).to_be_visible()

    press(pad, "We sat differently")
    pad.get_by_text("Somebody else is here").click()
    pad.get_by_label("Who is here?").select_option(label="Hope")
    press(pad, "In place of Cleo")
    expect(button(pad, "Ann & Hope won")).to_be_visible()
    press(pad, "Undo the swap")
    expect(button(pad, "Ann & Cleo won")).to_be_visible()


def test_the_offer_to_undo_a_swap_makes_way_for_the_bell(server, device):
    head, other = map(device, server.load(party_file(8)).links["tables"])
    press(other, "More", "We sat differently", "Eve & Fay against…")
    expect(button(other, "Undo the swap")).to_be_visible()
    press(head, "Ann Bunco")
    expect(other.locator(".bell")).to_be_visible()
    assert button(other, "Undo the swap").count() == 0


def test_one_tablet_runs_the_night_with_no_code_and_no_totals(server, device):
    party = server.load(party_file(8, rules={**WINNERS, "targets": [1]}))
    console, board = device(party.links["host"], TABLET), device(party.links["board"], TABLET)
    expect(console.get_by_text("No phone has connected")).to_have_count(0)
    with console.context.expect_page() as opened:
        follow(console, "Score every table on this screen")
    tablet = opened.value
    press(tablet, "Eve Bunco")
    expect(board.get_by_text("Eve has the traveler")).to_be_visible()
    for page in (console, board):
        expect(page.locator(".side > b")).to_have_text([""] * 4)

    press(tablet, "Ann & Cleo won", "Eve & Gail won")
    expect(board.get_by_text("Scan for your card.")).to_be_visible()


def test_a_table_that_taps_every_roll_has_its_totals_on_the_board(server, device):
    party = server.load(party_file(8, rules=WINNERS))
    pad = device(party.links["tables"][1])
    press(pad, "More")
    follow(pad, "Tap every roll")
    press(pad, "Eve +1")
    expect(device(party.links["board"]).locator(".side > b")).to_have_text(["", "", "1", "0"])


def test_a_room_with_no_phones_can_take_the_code_off_the_board(server, device):
    links = server.load(party_file(8, rules=WINNERS)).links
    board = device(links["board"], TABLET)
    expect(board.locator(".qr")).to_have_count(1)
    press(device(f"{links['host']}code/"), "This room has no phones")
    expect(board.locator(".qr")).to_have_count(0)
