"""The door, on a phone that loses its signal."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, cut, press
from tests.browser.test_fundraiser import faults
from tests.party_files import party_file

NARROW = {"width": 320, "height": 568}


def benefit(server):
    content = party_file(120, seated=False, pot={"buy_in": "30.00"})
    content["guests"] += [
        {"name": "Zoë O’Neil-Featherstonehaugh", "spare_tickets": 2, "amount": "90.00"},
        {"name": "Zoe Smith", "note": "zoe.smith@example.org"},
    ]
    return server.load(content)


@pytest.mark.slow
def test_the_door_finds_checks_in_and_adds_without_a_signal_and_sends_it_all_later(server, device):
    link = benefit(server).links["door"]
    door, other = device(link, NARROW), device(link)
    door.get_by_label("Find a name").fill("zoe s")
    expect(door.locator("#walk-in")).to_be_visible()
    door.context.set_offline(True)

    door.get_by_label("Find a name").fill("zoe on")
    row = door.get_by_role("listitem").first
    expect(row).to_contain_text("Owes $90.00")
    press(door, "Zoë O’Neil-Featherstonehaugh is here", "Zoë O’Neil-Featherstonehaugh paid")
    press(door, "Let a guest in…")
    expect(row).to_contain_text("1 spare ticket")
    expect(row).not_to_contain_text("Owes")
    name, paid = row.locator("span").bounding_box(), row.get_by_text("Paid").bounding_box()
    assert paid["x"] > name["x"] + name["width"]
    door.get_by_label("Find a name").fill("Wilma")
    press(door, "Add “Wilma” as a walk-in", "Wilma paid")
    door.get_by_label("Find a name").fill("Zed")
    press(door, "Add “Zed” as a walk-in", "Undo")
    expect(door.locator("#unsent")).to_contain_text("7 unsent")
    assert faults(door) == ""

    door.route("**/taps/", cut)
    door.context.set_offline(False)
    door.goto(f"{link}?name=wil")
    expect(button(door, "Wilma paid")).to_have_attribute("aria-pressed", "true")
    door.unroute("**/taps/")
    expect(door.locator("#unsent")).to_have_text("")
    expect(other.locator("#count")).to_have_text("3 of 124 here · 3 paid")


def test_a_volunteer_who_had_no_signal_is_told_that_a_guest_was_already_in(server, device):
    link = benefit(server).links["door"]
    door, other = device(link), device(link)
    door.context.set_offline(True)
    press(other, "Ann is here")
    press(door, "Ann is here")
    expect(other.locator("#count")).to_contain_text("1 of")
    door.context.set_offline(False)
    expect(door.get_by_role("alert")).to_contain_text("Ann was already checked in.")
    expect(button(door, "Undo")).to_be_hidden()


def test_a_member_who_is_not_on_the_list_is_checked_in_with_one_tap(server, device):
    server.load(party_file(["Ann", "Bea", "Wanda"], group="Door Club"))
    party = server.load(party_file(["Ann", "Bea"], seated=False, group="Door Club"))
    door = device(party.links["door"])
    press(door, "Wanda is here")
    expect(door.locator("#count")).to_contain_text("1 of 3 here")
    expect(button(door, "Wanda is here")).to_have_attribute("aria-pressed", "true")
    press(door, "Undo")
    expect(door.locator("#members").get_by_role("listitem")).to_contain_text("Wanda")
    expect(door.locator("#count")).to_contain_text("0 of 2 here")


def test_two_phones_share_a_buyers_spare_tickets_and_a_walk_in_though_one_is_offline(
    server, device
):
    link = benefit(server).links["door"]
    offline, online = device(f"{link}?name=feather"), device(f"{link}?name=feather")
    for door in (offline, online):
        expect(door.locator("#walk-in")).to_be_visible()
    offline.context.set_offline(True)
    for door in (offline, online):
        press(door, "Let a guest in…")
        door.get_by_label("Find a name").fill("Walt")
        press(door, "Add “Walt” as a walk-in")
    press(offline, "Walt paid")
    expect(online.locator("#count")).to_have_text("2 of 124 here · 0 paid")
    offline.context.set_offline(False)
    expect(online.locator("#count")).to_have_text("3 of 125 here · 1 paid")
    expect(offline.locator("#reasons li")).to_contain_text(["Walt was already added"])
