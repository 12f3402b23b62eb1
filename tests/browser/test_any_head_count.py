"""Nine guests at two tables, on each kind of pad."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import bell, button, follow, names_on, notice, press, wait_until_sent
from tests.browser.test_just_the_winners import TABLET, expect_round
from tests.browser.test_pad_access import expect_axe_to_find_nothing
from tests.browser.test_pad_layout import FULL_NAMES, SIX_KEYS, expect_to_fit
from tests.browser.test_phone_dice import play_out
from tests.party_files import party_file

NO_GHOSTS = {"ghosts": False}
TEN = ["Ann", "Bea", "Cleo", "Dee", *FULL_NAMES[:6]]


def who_won(party):
    return {name for name, card in party.results()["cards"].items() if card["wins"]}


def test_nine_guests_sit_at_two_tables_and_tap_every_roll(server, device):
    party = server.load(party_file(9, seated=False))
    console = device(party.links["host"])
    expect(button(console, "3 tables, with 3 ghosts")).to_have_attribute("aria-pressed", "true")
    press(console, "No ghosts: 2 tables, with 5 at the last")
    expect(console.get_by_role("heading", name="9 guests, 2 tables")).to_be_visible()
    follow(console, "They have already sat down")
    press(console, "Ann", "Bea", "Cleo", "Dee", "Eve", "Fay", "Gail", "Hope", "Ida")
    expect(console.locator("#seats")).to_contain_text("Seat 5 Ida")
    press(console, "Seat them like this")
    expect(button(console, "Reshuffle")).to_be_visible()

    head, five = (device(url) for url in party.links["tables"][:2])
    press(five, "Ida Mini", "Fay +1", "Gail +1")
    wait_until_sent(five)
    press(head, "Ann Bunco")
    expect(five.get_by_text("Tied at the bell: roll off")).to_be_visible()
    press(five, "Finish")
    expect(notice(five)).to_contain_text("Tied for second at 1")
    press(five, "Gail +1")
    expect(five.get_by_text("Tied at the bell: roll off")).to_be_hidden()
    press(five, "Finish")
    expect(five.get_by_role("heading", name="Gail & Ida won!")).to_be_visible()
    expect(five.locator("#result li", has_text="Ida")).to_contain_text("Go to Head table")
    press(head, "Finish")
    press(five, "Start round 2")
    assert names_on(five) == ["Eve", "Fay", "Bea", "Hope", "Dee"]

    press(console, "Hope won")
    press(console.get_by_role("dialog"), "Bea")
    expect(five.get_by_role("heading", name="Bea & Hope won!")).to_be_visible()


@pytest.mark.slow
def test_five_roll_on_a_phone_until_two_have_won(server, device):
    party = server.load(party_file(9, rules=NO_GHOSTS | {"after_bell": "everyone"}))
    head, five = party.links["tables"]
    press(device(head), "Ann Bunco")
    pad = device(f"{five}dice/")
    expect(bell(pad)).to_be_visible()
    assert {words.split()[-1] for words in play_out(pad)} == {"Eve", "Fay", "Gail", "Hope", "Ida"}
    press(pad, "Finish")
    expect(pad.locator("#result")).to_contain_text("won!")
    assert len(who_won(party)) == 2


@pytest.mark.parametrize("tablet", [False, True])
def test_two_taps_say_who_won_at_the_table_of_five(server, device, tablet):
    party = server.load(party_file(9, rules=NO_GHOSTS | {"scoring": "winners"}))
    if tablet:
        head = pad = device(f"{party.links['everyone']}room/", TABLET)
    else:
        head, pad = (device(url) for url in party.links["tables"])
    press(pad, "Fay Bunco", "Eve won")
    expect(pad.get_by_text("Now tap the other winner.")).to_be_visible()
    if not tablet:
        expect_axe_to_find_nothing(pad)
    press(pad, "Undo the win", "Ida won")
    pad.context.set_offline(True)
    press(pad, "Fay won")
    expect(pad.locator("[data-wins].won")).to_have_text(["Fay won", "Ida won"])
    pad.context.set_offline(False)
    expect(pad.locator(".goes", has_text="Go to Head table")).to_have_count(2)
    press(pad, "Undo the win")
    expect(pad.locator("[data-wins].won")).to_have_count(0)
    press(pad, "Gail won", "Fay won")
    wait_until_sent(pad)
    press(head, "Ann & Cleo won")
    expect_round(pad, 2)
    assert who_won(party) == {"Ann", "Cleo", "Fay", "Gail"}
    assert party.results()["cards"]["Fay"]["buncos"] == 1


@pytest.mark.slow
def test_six_names_fit_a_small_phone_on_every_pad_and_through_the_moves(server, device):
    party = server.load(party_file(TEN, rules=NO_GHOSTS | SIX_KEYS))
    head, six = party.links["tables"]
    pads = [device(six + way, reduced_motion="reduce") for way in ("", "dice/", "?winners")]
    rolls, _, winners = pads

    def expect_all_to_fit():
        for pad in pads:
            expect_to_fit(pad)

    expect_all_to_fit()
    press(winners, f"{TEN[4]} won", f"{TEN[9]} won")
    expect(winners.locator(".goes:visible")).to_have_count(6)
    expect(rolls.locator("#result")).to_contain_text("won!")
    expect_all_to_fit()
    press(device(f"{head}?winners"), "Ann & Cleo won")
    expect(button(rolls, "Start round 2")).to_be_visible()
    expect(winners.locator(".last-moves li")).to_have_count(6)
    expect_all_to_fit()
    expect_round(winners, 2)
    expect_all_to_fit()
