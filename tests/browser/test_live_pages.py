"""What guests and the host see on their own phones while others keep score."""

from playwright.sync_api import expect

from tests.browser.conftest import LAPTOP
from tests.browser.steps import STREAM, bell, button, cut, follow, names_on, notice, press
from tests.party_files import party_file

AWKWARD = ["O'Neil", "Jo <3 <b>", "=Dee", "Nguyễn", "王芳"]


def test_every_link_opened_the_day_before_waits_and_then_wakes(server, device):
    links = server.load(party_file(4, seated=False)).links
    pad, card, board = map(device, (*links["tables"], links["guests"], links["board"]))
    follow(card, "Ann")
    expect(pad.get_by_text("You are in the right place")).to_be_visible()
    for page in (pad, card, board):
        expect(page.get_by_role("img", name="Target")).to_have_count(0)
        expect(page.get_by_role("alert")).to_have_count(0)
    press(device(links["host"]), "Seat the guests")
    for page in (pad, card, board):
        expect(page.get_by_role("img", name="Target 1")).to_be_visible()


def test_awkward_names_show_as_typed_on_the_pad_the_card_and_the_board(server, device):
    links = server.load(party_file(AWKWARD, rules={"format": "singles"})).links
    pad, card, board = map(device, (*links["tables"], links["guests"], links["board"]))
    follow(card, "Jo <3 <b>")
    assert names_on(pad) == AWKWARD
    for name in AWKWARD:
        press(pad, f"{name} +1")
        expect(button(pad, f"Undo {name} +1")).to_be_visible()
        expect(board.locator("main")).to_contain_text(name)
    press(pad, "Jo <3 <b> Bunco", "More", "Remove 王芳 +1")
    expect(card.locator("#traveler")).to_have_text("Jo <3 <b> has the traveler")
    press(pad, "Finish")
    expect(pad.get_by_role("heading", name="Jo <3 <b> won!")).to_be_visible()


def test_typed_text_focus_and_scroll_survive_live_updates(server, device):
    links = server.load(party_file(52)).links
    pad, console = device(links["tables"][0]), device(links["host"])
    press(pad, "Ann Mini")
    expect(console.locator(".side", has_text="Ann & Cleo").locator("b")).to_have_text("5")
    box = console.get_by_role("main").locator("input:visible").first
    box.press_sequentially("12")
    console.evaluate("scrollBy(0, 150)")
    top = box.bounding_box()["y"]
    press(pad, "Bea +2")
    expect(console.locator(".side", has_text="Bea & Dee").locator("b")).to_have_text("2")
    expect(box).to_be_focused()
    expect(box).to_have_value("12")
    assert box.bounding_box()["y"] == top

    follow(console, "Guests")
    box = console.get_by_label("Add a guest")
    box.press_sequentially("Mary-")
    press(pad, "Ann Bunco")
    expect(bell(pad)).to_be_visible()
    console.keyboard.type("Lou")
    expect(box).to_have_value("Mary-Lou")


def test_a_button_is_not_swapped_away_under_a_finger(server, device):
    links = server.load(party_file(8)).links
    pad, console, board = map(device, (links["tables"][0], links["host"], links["board"]))
    button(console, "Ann & Cleo won").hover()
    console.mouse.down()
    press(pad, "Ann Mini")
    expect(board.locator(".side", has_text="Ann & Cleo").locator("b")).to_have_text("5")
    console.mouse.up()
    expect(notice(console)).to_contain_text("Ann & Cleo won")


def test_a_console_two_rounds_behind_changes_nothing_and_catches_up(server, device):
    party = server.load(party_file(4))
    console = device("about:blank")
    console.route(STREAM, cut)
    console.goto(party.links["host"])
    pad = device(party.links["tables"][0])
    press(pad, "Ann Bunco", "Finish", "Start round 2", "Ann Bunco", "Finish", "Start round 3")
    press(console, "Bea & Dee won")
    expect(notice(console)).to_have_text("Round 1 is over.")
    console.unroute(STREAM)
    expect(console.get_by_role("heading", name="Round 3 of 6")).to_be_visible()
    assert party.results()["cards"]["Ann"]["marks"] == "WW?"


def test_a_ceremony_waits_for_a_roll_off_and_reveals_one_award_at_a_time(server, device):
    awards = [
        {"category": "most-buncos", "title": "Lucky Duck"},
        {"category": "most-wins", "title": "Champion", "ties": "roll-off"},
    ]
    links = server.load(party_file(4, rules={"targets": [6]}, awards=awards)).links
    pad, card, console = map(device, (*links["tables"], links["guests"], links["host"]))
    follow(card, "Bea")
    room = [pad, card, device(links["board"], LAPTOP)]
    press(pad, "Ann Bunco", "Finish")
    expect(console.get_by_text("Who won Champion?")).to_be_visible()
    expect(button(console, "Show awards")).to_have_count(0)
    for page in room:
        expect(page.get_by_text("That was the last round!")).to_be_visible()
        expect(page.get_by_text("Round 2")).to_have_count(0)

    console.get_by_label("Cleo").check()
    press(console, "Record the winner", "Reveal them one at a time", "Reveal Lucky Duck")
    for page in room:
        expect(page.locator(".spotlight .winners")).to_have_text("Ann")
        expect(page.get_by_text("Champion")).to_have_count(0)
    press(console, "Reveal Champion")
    for page in room:
        expect(page.locator(".spotlight .winners")).to_have_text("Cleo")
        expect(page.locator(".spotlight .reason")).to_contain_text("roll-off")
