from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP
from tests.browser.steps import (
    bell,
    button,
    create_first_host,
    expect_totals,
    follow,
    names_on,
    notice,
    press,
)
from tests.real_server import ServedParty


def test_eleven_friends_play_from_the_admin_form_to_the_printed_awards(new_server, device):
    host = device(new_server.welcome_url, LAPTOP)
    create_first_host(host)
    follow(host, "New party")
    host.get_by_label("Party name").fill("March Bunco")
    host.get_by_label("Guests:").fill("\n".join(made_up_names(11)))
    host.get_by_text("Awards and prizes").click()
    host.get_by_label("title").first.fill("Golden Goose")
    press(host, "Save", "Seat the guests")
    expect(host.get_by_role("heading", name="Round 1 of 6")).to_be_visible()

    party = ServedParty(new_server, 1)
    pads = head, middle, third = [device(url) for url in party.links["tables"]]
    board = device(party.links["board"], LAPTOP)
    star, _, partner, _ = names_on(head)
    card = device(party.links["guests"])
    follow(card, star)
    expect(card.locator("#where")).to_contain_text(f"Head table Seat 1, with {partner}")
    everyone = [*pads, card, board]

    # A Bunco rings the bell everywhere, and Undo takes it back.
    press(head, f"{star} Bunco")
    for page in everyone:
        expect(bell(page)).to_be_visible()
    expect(card.locator("#traveler")).to_contain_text(f"{star} has the traveler")
    press(head, f"Undo {star} Bunco")
    for page in everyone:
        expect(bell(page)).to_have_count(0)
    expect_totals(head, 0, 0)
    press(head, f"{star} Bunco", "Finish")
    expect(head.locator("#result")).to_contain_text("Go to Third table")

    # A tie must be rolled off.
    us, them, *_ = names_on(middle)
    press(middle, f"{us} +2", f"{them} +2", "Finish")
    expect(notice(middle)).to_contain_text("Tied at 2 to 2. Roll off")
    press(middle, f"{them} +1", "Finish")

    # The ghost's Bunco, after the bell, goes to its partner.
    ghosts_partner = names_on(third)[1]
    press(third, "Ghost Bunco")
    expect(board.locator("#traveler")).to_contain_text(f"{ghosts_partner} has the traveler")
    press(third, "Finish")

    for number in range(2, 7):
        for pad in pads:
            press(pad, f"Start round {number}")
            expect(pad.get_by_role("img", name=f"Target {number}")).to_be_visible()
        roller = names_on(head)[0]
        press(head, *[f"{roller} Mini"] * 4, f"{roller} +1")
        expect(bell(card)).to_be_visible()
        for pad in (middle, third):
            press(pad, f"{names_on(pad)[0]} +1")
        for pad in pads:
            press(pad, "Finish")

    for page in everyone:
        expect(page.get_by_text("That was the last round!")).to_be_visible()
        expect(page.get_by_text("Golden Goose")).to_have_count(0)
    press(host, "Show awards")
    for page in everyone:
        expect(page.get_by_text("Golden Goose")).to_be_visible()
    expect(button(head, "Finish")).to_have_count(0)

    follow(host, "Print the awards")
    goose = host.locator(".award", has_text="Golden Goose")
    for shown in (star, ghosts_partner, "most Buncos", "1 Bunco."):
        expect(goose).to_contain_text(shown)
    expect(host.locator(".award")).to_have_count(7)
    expect(host.locator(".paper-card")).to_have_count(11)
    host.wait_for_load_state()
    assert host.evaluate("sessionStorage.printed") == "yes"
    assert host.pdf().startswith(b"%PDF")

    results = party.results()
    assert results["finished"]
    assert sum(card["minis"] for card in results["cards"].values()) == 20
    assert {card["wins"] + card["losses"] for card in results["cards"].values()} == {6}
