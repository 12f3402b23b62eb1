"""The dice are the system's own, so these tests play whatever comes."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import STREAM, button, cut, follow, notice, press
from tests.party_files import party_file

pytestmark = pytest.mark.slow


def play_out(pad):
    """Roll until the table can finish, and return what the pad said before each roll."""
    said, seen = [], pad.locator("#turn [name=seen]")
    expect(button(pad, "Roll for…")).to_be_visible()
    while turn := pad.evaluate(
        """() => document.getElementById("roll") && {
            words: document.getElementById("turn").innerText,
            seen: document.querySelector("#turn [name=seen]").value,
            computer: "computer" in document.getElementById("roll").dataset,
        }"""
    ):
        said.append(turn["words"])
        if turn["computer"]:
            pad.clock.run_for(1100)
        else:
            press(pad, "Roll for…")
        expect(seen).not_to_have_value(turn["seen"])
    expect(pad.get_by_text("That was the last roll")).to_be_visible()
    return said


def test_one_guest_plays_a_game_of_singles_against_three_computers(server, device):
    content = party_file(4, rules={"format": "singles", "goal": 2, "targets": [1, 2]})
    for guest in content["guests"][1:]:
        guest["computer"] = True
    party = server.load(content)
    pad = device("about:blank")
    pad.clock.install()
    pad.goto(party.links["tables"][0])
    play_out(pad)
    press(pad, "Finish", "Start round 2")
    play_out(pad)
    press(pad, "Finish")
    expect(pad.get_by_text("That was the last round!")).to_be_visible()
    assert sum(card["wins"] for card in party.results()["cards"].values()) == 2
    for played in party.exported()["rounds"]:
        assert {len(entry["dice"]) for entry in played["entries"]} == {3}


def test_tied_pairs_roll_off_on_the_phone_and_a_partner_rolls_for_the_ghost(server, device):
    pad = device(server.load(party_file(3, rules={"after_bell": "stop"})).links["tables"][0])
    press(pad, "More")
    follow(pad, "No dice? Roll on this phone")
    press(pad, "More", "Ring the bell")
    expect(pad.get_by_text("Tied, so this is a roll-off.")).to_be_visible()
    said = play_out(pad)
    assert all("roll-off" in words for words in said)
    assert {words.split()[-1] for words in said} == {"Ann", "Bea", "Cleo", "Ghost"}
    assert any("Bea rolls for the ghost" in words for words in said)
    press(pad, "Finish")
    expect(pad.locator("#result")).to_contain_text("won!")


def test_a_roll_tapped_again_before_its_dice_show_is_not_rolled_again(server, device):
    party = server.load(party_file(4))
    pad = device("about:blank")
    pad.route(STREAM, cut)
    pad.goto(f"{party.links['tables'][0]}dice/")
    for _ in range(3):
        with pad.expect_response("**/roll/"):
            press(pad, "Roll for Ann")
    expect(notice(pad)).to_be_empty()
    (entry,) = party.exported()["rounds"][0]["entries"]
    pad.unroute(STREAM)
    dice = pad.locator("#turn .die")
    expect(dice).to_have_count(3)
    assert [int(die.get_attribute("aria-label")) for die in dice.all()] == entry["dice"]
