"""A benefit for 160 on paper cards, from the ticket export to the treasurer's sheet."""

import csv
from decimal import Decimal

import pytest
from playwright.sync_api import expect

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP
from tests.browser.steps import button, create_first_host, follow, notice, press
from tests.browser.test_fundraiser import faults
from tests.browser.test_party_form import SMALL_PHONE, unfold
from tests.logos import picture, sponsor
from tests.party_files import party_file

pytestmark = pytest.mark.slow
NAMES = [
    "Ida Marsh",
    "Jo Pike",
    "Kit Reed",
    "Lou Hart",
    "May Cole",
    "Nan Frey",
    *made_up_names(154),
]
# Wins and Buncos. Nobody else's card is typed.
CONTENDERS = dict(zip(NAMES, [(15, 1), (14, 3), (14, 2), (13, 2), (12, 6), (3, 0)], strict=False))


def ticket_export():
    """Ten patrons at $50, and 150 tickets at $30, of which the last two are unpaid."""
    rows = ["Name,Table,Paid,Amount"]
    for place, name in enumerate(NAMES):
        paid, amount = "Yes" if place < 158 else "No", "$50.00" if place < 10 else "$30.00"
        rows.append(f"{name},Table {place // 4 + 1},{paid},{amount}")
    return {"name": "tickets.csv", "mimeType": "text/csv", "buffer": "\r\n".join(rows).encode()}


def make_the_party(chair):
    chair.get_by_label("Party name").fill("Spring Benefit")
    chair.get_by_label("On paper cards").check()
    unfold(chair, "House rules")
    follow(chair, "Fundraiser")
    expect(chair.get_by_label("Games")).to_have_value("3")
    unfold(chair, "Awards and prizes")
    chair.get_by_label("Buy-in").fill("30")
    press(chair, "Add another award")
    chair.get_by_label("For", exact=True).last.select_option("final")
    chair.get_by_label("Prize", exact=True).last.select_option("amount")
    chair.get_by_label("Gift, amount or percent").last.fill("150")
    press(chair, "Save and upload a guest list")
    chair.get_by_label("Guest list").set_input_files(ticket_export())
    press(chair, "Add 160 guests")


def add_a_sponsor(chair):
    chair.get_by_label("Name or heading").fill("Elm Bakery")
    chair.get_by_role("textbox", name="Message").fill("Tonight's cakes are ours")
    chair.get_by_label("Logo").set_input_files({"name": "a.png", "mimeType": "", "buffer": b"?"})
    press(chair, "Add")
    expect(notice(chair)).to_contain_text("not a whole PNG")
    logo = {"name": "elm.png", "mimeType": "image/png", "buffer": picture()}
    chair.get_by_label("Logo").set_input_files(logo)
    press(chair, "Add")
    expect(button(chair, "Remove Elm Bakery")).to_be_visible()


def type_the_contenders(chair):
    for name, (wins, buncos) in CONTENDERS.items():
        chair.get_by_label("Find a name").fill(name)
        chair.keyboard.type(f"\n{wins}\n{buncos}\n")
    press(chair, "Finish the night", "Finish anyway")


def add_to_the_ledger(chair, what, amount, way):
    chair.get_by_label("What for").fill(what)
    chair.get_by_label("Amount").fill(amount)
    chair.get_by_label(way).check()
    button(chair, "Add").dblclick()
    expect(button(chair, f"Remove {what}")).to_be_visible()


def test_a_chair_types_only_the_contenders_and_ends_with_the_total_raised(new_server, device):
    chair = device(new_server.welcome_url, LAPTOP)
    create_first_host(chair)
    chair.goto(f"{new_server.url}/admin/tables/party/add/")
    make_the_party(chair)
    expect(chair.get_by_role("heading", name="160 guests")).to_be_visible()
    console = chair.url
    chair.set_viewport_size(SMALL_PHONE)
    follow(chair, "Sponsors and the board")
    add_a_sponsor(chair)
    assert faults(chair) == ""
    board_path = chair.get_by_role("link", name="Open the board").get_attribute("href")
    board = device(new_server.url + board_path, LAPTOP)
    expect(board.locator("#strips img")).to_have_js_property("naturalWidth", 300)
    expect(board.get_by_text("Tonight's cakes are ours")).to_be_in_viewport()

    chair.goto(console)
    follow(chair, "Type the cards")
    type_the_contenders(chair)
    expect(board.locator(".finalists li")).to_have_text(NAMES[:4])
    expect(chair.locator("#stage button")).to_have_text(["Record the winner", "Play another game"])
    chair.get_by_label("Kit Reed").check()
    press(chair, "Record the winner", "Reveal them one at a time")
    button(chair, "Reveal Grand Champion").dblclick(delay=150)
    expect(board.locator(".spotlight .winners")).to_have_text("Kit Reed")
    press(chair, "Go back a step")
    expect(board.get_by_text("Drum roll")).to_be_visible()
    press(chair, "Go back a step", "Show awards")
    expect(chair.locator(".award", has_text="Grand Champion")).to_contain_text("Kit Reed")
    expect(board.locator(".award", has_text="Participation")).not_to_contain_text("No winner")

    follow(chair, "Money, and the total raised")
    add_to_the_ledger(chair, "Raffle", "310", "Taken")
    add_to_the_ledger(chair, "Hall hire", "200.50", "Spent")
    assert faults(chair) == ""
    money = chair.url
    chair.goto(console)
    press(chair, "Total raised")
    expect(board.locator(".raised")).to_contain_text("$4,899.50")
    expect(board.get_by_text("Grand Champion")).to_be_hidden()
    assert faults(board) == ""

    chair.goto(money)
    follow(chair, "Print the treasurer's sheet")
    expect(chair.get_by_role("row", name="148 tickets at $30.00")).to_contain_text("$4,440.00")
    expect(chair.get_by_role("row", name="Total raised")).to_contain_text("$4,899.50")
    assert faults(chair) == ""
    with chair.expect_download() as download:
        follow(chair, "Download it for Excel")
    with download.value.path().open(encoding="utf-8-sig", newline="") as file:
        amounts = [Decimal(row["Amount"]) for row in csv.DictReader(file) if row["Amount"]]
    assert (len(amounts), sum(amounts)) == (158 + 2 + 1, Decimal("4899.50"))


def test_every_sponsor_has_a_turn_on_the_board_during_a_break(server, device):
    sponsors = [sponsor(f"Elm Bakery {n}", message="Bread and cakes since 1952") for n in range(8)]
    content = party_file(40, sponsors=sponsors, message="Supper is served", break_after=1)
    for table in content["rounds"][0]["tables"]:
        table.update(finished=True, declared={"winner": 1})
    board = device("about:blank", LAPTOP)
    board.clock.install()
    board.goto(server.load(content).links["board"])
    expect(board.get_by_text("Supper is served")).to_be_in_viewport()
    seen = set()
    for _ in range(6):
        seen.update(board.locator(".sponsor b:visible").all_inner_texts())
        board.clock.run_for(8_000)
    assert len(seen) == 8
