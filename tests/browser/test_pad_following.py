"""A pad is never on the wrong table."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import (
    bell,
    button,
    expect_totals,
    follow,
    names_on,
    notice,
    press,
    set_locked,
    wait_until_sent,
)
from tests.party_files import party_file

pytestmark = pytest.mark.slow


@pytest.fixture
def party(server):
    return server.load(party_file(8))


@pytest.fixture
def console(party, device):
    return device(party.links["host"])


def declare(console, table, number):
    """The host enters a table's result, so that the round can end."""
    card = console.locator(f"""[hx-vals*='"round": {number},']""")
    card.locator(f"#won-{table}-1").press("Enter")


def go_with(phone, name):
    phone.get_by_label("This phone").select_option(label=f"goes with {name}")


def expect_keys(phone, table_name, number):
    expect(phone.locator("#keys .heading")).to_be_visible()
    expect(phone.locator("#keys .heading")).to_contain_text(f"{table_name} · Round {number}")


def finish_early(phone, roller):
    press(phone, f"{roller} +1", "Finish", "Yes, finish now")
    expect(button(phone, "Reopen…")).to_be_visible()


def test_one_scorekeeper_through_a_lock_lost_wifi_a_reload_back_and_a_reopen(
    party, console, device
):
    phone = device(party.links["tables"][1])
    finish_early(phone, "Eve")
    go_with(phone, "Eve")
    set_locked(phone, True)
    declare(console, 1, 1)
    expect(console.locator("#won-2-1")).to_be_visible()
    set_locked(phone, False)
    press(phone, "Start round 2")
    expect_keys(phone, "Head table", 2)

    # Eve loses at the head table, and the Wi-Fi goes while round 3 is seated.
    def opponent():
        names = names_on(phone)
        return names[(names.index("Eve") + 1) % 4]

    finish_early(phone, opponent())
    phone.context.set_offline(True)
    expect(phone.locator("#signal")).to_contain_text("Out of touch")
    declare(console, 2, 2)
    phone.context.set_offline(False)
    press(phone, "Start round 3")
    expect_keys(phone, "Table 2", 3)

    # The result to reopen is the head table's, and it was Eve's win after all.
    press(phone, "More", "Back to the last result", "Reopen round 2")
    expect_keys(phone, "Head table", 2)
    press(phone, "Eve Mini", "Finish", "Yes, finish now")
    expect(button(phone, "Start round 3")).to_be_visible()
    phone.reload()
    expect_keys(phone, "Head table", 3)

    finish_early(phone, opponent())
    phone.goto(party.links["guests"])
    declare(console, 2, 3)
    expect(console.locator("#won-1-1")).to_be_visible()
    phone.go_back()
    expect_keys(phone, "Table 2", 4)
    finish_early(phone, "Eve")
    assert party.results()["cards"]["Eve"]["marks"] == "WWLW"


def test_a_scorekeeper_can_choose_after_somebody_has_scored_at_the_old_table(
    party, console, device
):
    phone = device(party.links["tables"][1])
    finish_early(phone, "Eve")
    declare(console, 1, 1)
    press(device(party.links["tables"][1]), "Bea +1")
    expect_keys(phone, "Table 2", 2)
    press(phone, "More")
    expect(phone.get_by_text("The host can still correct it")).to_be_visible()
    go_with(phone, "Eve")
    expect_keys(phone, "Head table", 2)


def test_a_phone_that_chooses_without_a_signal_offers_no_other_tables_keys(party, console, device):
    phone = device(party.links["tables"][1])
    finish_early(phone, "Eve")
    declare(console, 1, 1)
    expect(phone.locator(".moves li", has_text="Eve").first).to_contain_text("with ")
    phone.context.set_offline(True)
    expect(phone.locator("#signal")).to_contain_text("Out of touch")
    go_with(phone, "Eve")
    press(phone, "Start round 2")
    expect(notice(phone)).to_contain_text("needs a signal to change tables")
    phone.context.set_offline(False)
    expect(phone.locator("#signal")).to_have_text("")
    press(phone, "Start round 2")
    expect_keys(phone, "Head table", 2)


def test_after_scanning_the_next_sign_the_last_result_is_the_one_that_she_entered(
    party, console, device
):
    phone = device(party.links["tables"][1])
    finish_early(phone, "Eve")
    declare(console, 1, 1)
    expect(button(phone, "Start round 2")).to_be_visible()
    phone.goto(party.links["tables"][0])
    press(phone, "More", "Back to the last result")
    expect(phone.get_by_role("heading", name="Eve & Gail won!")).to_be_visible()
    press(phone, "Start round 2")
    expect_keys(phone, "Head table", 2)


def test_two_phones_at_one_table_each_say_so_and_a_tie_at_the_bell_is_explained(party, device):
    phones = first, second = [device(party.links["tables"][1]) for _ in range(2)]
    press(first, "Eve +1")
    wait_until_sent(first)
    expect(first.get_by_text("Another phone is scoring here")).to_be_hidden()
    press(second, "Fay +1")
    for phone in phones:
        expect(phone.get_by_text("Another phone is scoring here")).to_be_visible()

    expect(first.locator("#advice")).to_be_empty()
    press(device(party.links["tables"][0]), "Ann Bunco")
    expect(first.locator("#advice")).to_contain_text("roll off")
    press(first, "Gail +1")
    expect(second.locator("#advice")).to_be_empty()


def test_the_head_pad_says_to_ring_by_hand_and_mends_its_bunco_without_a_signal(party, device):
    pad = device(party.links["tables"][0])
    pad.context.set_offline(True)
    press(pad, "Ann Mini")
    expect(pad.locator("#advice")).to_be_empty()
    press(pad, "Ann Bunco")
    expect(pad.locator("#advice")).to_contain_text("Ring the bell yourself")
    press(pad, "More", "Wrong player? Ann Bunco", "Give it to Bea")
    expect_totals(pad, 5, 21)
    pad.context.set_offline(False)
    expect(bell(pad)).to_be_visible()
    expect(pad.locator("#advice")).to_be_empty()
    wait_until_sent(pad)
    assert party.results()["cards"]["Bea"]["buncos"] == 1


def test_the_later_of_two_offline_buncos_has_the_traveler_despite_wrong_clocks(party, device):
    phones = earlier, later = [device("about:blank") for _ in range(2)]
    for phone, url, year in zip(phones, party.links["tables"], (2040, 2001), strict=True):
        phone.clock.set_system_time(f"{year}-01-01")
        phone.goto(url)
        phone.context.set_offline(True)
    press(earlier, "Ann Bunco")
    earlier.wait_for_timeout(3000)
    press(later, "Eve Bunco")
    for phone in (later, earlier):
        phone.context.set_offline(False)
        wait_until_sent(phone)
    board = device(party.links["board"])
    expect(board.locator("#traveler")).to_contain_text("Eve has the traveler")


def test_back_from_the_wrong_name_shows_the_names_again(party, device):
    phone = device(party.links["everyone"])
    follow(phone, "Bea")
    expect(phone.get_by_role("link", name="Keep score")).to_be_visible()
    phone.go_back()
    follow(phone, "Cleo")
    expect(phone.get_by_role("link", name="Keep score")).to_be_visible()
    phone.goto(party.links["everyone"], wait_until="commit")
    expect(phone.get_by_role("heading", name="Cleo")).to_be_visible()


def test_a_phone_that_stops_following_names_the_table_that_it_stays_at(server, device):
    links = server.load(party_file(8, rules={"scoring": "winners"})).links
    phone, console = device(links["tables"][1]), device(links["host"])
    press(phone, "Eve & Gail won", "More")
    go_with(phone, "Eve")
    # An open menu would keep the round just played on the keys.
    press(phone, "Close")
    declare(console, 1, 1)
    expect_keys(phone, "Head table", 2)
    choice = phone.get_by_label("This phone")
    expect(choice.locator("option", has_text="stays")).to_have_text(
        ["stays at Table 2", "stays at Head table"]
    )
    choice.select_option(label="stays at Table 2")
    expect_keys(phone, "Table 2", 2)


def test_a_sign_opens_the_table_that_a_following_phone_has_just_left(party, console, device):
    phone = device(party.links["tables"][1])
    finish_early(phone, "Eve")
    go_with(phone, "Eve")
    declare(console, 1, 1)
    expect(button(phone, "Start round 2")).to_be_visible()
    phone.goto(party.links["tables"][1])
    expect_keys(phone, "Table 2", 2)
    assert phone.url == party.links["tables"][1]
