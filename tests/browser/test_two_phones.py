"""Two phones at the last table out, where each win seats the next round at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, middle_of, press, wait_until_sent
from tests.party_files import party_file

WINNERS = {"scoring": "winners"}
# Seconds for a finger to leave the screen, until when the pad is not redrawn.
LIFT = 0.15
# For each round: a phone, the seconds since the tap before, and what it taps.
TAPS = [
    [(0, 0, "win"), (0, 1.5, "bunco")],
    [(0, 0, "win"), (1, 1.1, "win")],
    [(1, 0, "bunco"), (0, 0.3, "win"), (1, 0.3, "win"), (0, 0.9, "win")],
    [(1, 0, "win"), (0, 3, "bunco"), (0, 3, "win")],
    [(0, 0, "win"), (1, 0.3, "bunco"), (0, 0.8, "bunco")],
    [(1, 0, "win"), (0, 2, "win"), (1, 1, "bunco")],
]


def heading(phone):
    return phone.locator("#keys .heading")


def test_two_phones_tap_late_twice_and_in_either_order_and_every_card_ends_right(server, device):
    party = server.load(party_file(4, rules=WINNERS, ceremony_waits=True))
    phones = [device("about:blank") for _ in range(2)]
    for phone in phones:
        # The phones' time moves only when told to, so a busy machine stretches no gap.
        phone.clock.install(time=0)
        phone.goto(party.links["tables"][0])
        phone.clock.pause_at(3600)
    marks, buncos = {}, {}

    def wait(seconds):
        for phone in phones:
            phone.clock.run_for(round(seconds * 1000))

    for number, taps in enumerate(TAPS, 1):
        for phone in phones:
            expect(heading(phone)).to_contain_text(f"Rolling for {number}s")
        wait(2)
        seats = party.exported()["rounds"][-1]["tables"][0]["seats"]
        winners = seats[number % 2 :: 2]
        # Fingers fall where the buttons were during the round, whatever is there by then.
        spots = {
            "win": middle_of(button(phones[0], f"{' & '.join(winners)} won")),
            "bunco": middle_of(button(phones[0], f"{winners[0]} Bunco")),
        }
        won = False
        for phone, gap, what in taps:
            wait(max(gap - LIFT, 0))
            phones[phone].mouse.click(*spots[what])
            wait(LIFT)
            wait_until_sent(phones[phone])
            won = won or what == "win"
            for each in phones if won and gap != 0.3 else ():
                expect(each.locator(".decided")).to_be_visible()
        for name in seats:
            marks[name] = marks.get(name, "") + "LW"[name in winners]
        if any(what == "bunco" for *_, what in taps):
            buncos[number] = [seats.index(winners[0]) + 1]
            for phone in phones:
                expect(button(phone, f"{winners[0]} Bunco").locator(".count")).to_have_text("1")
        wait(6)

    assert {name: card["marks"] for name, card in party.results()["cards"].items()} == marks
    rounds = enumerate(party.exported()["rounds"], 1)
    rolled = {number: [roll["seat"] for roll in each.get("entries", [])] for number, each in rounds}
    assert {number: seats for number, seats in rolled.items() if seats} == buncos
    assert sum(card["buncos"] for card in party.results()["cards"].values()) == len(buncos)


@pytest.mark.slow
def test_the_round_just_played_can_be_had_back_to_move_its_bunco(server, device):
    party = server.load(party_file(4, rules=WINNERS))
    pad = device(party.links["tables"][0])
    press(pad, "Ann Bunco", "Ann & Cleo won")
    expect(heading(pad)).to_contain_text("Rolling for 2s")
    expect(pad.get_by_text("New round")).to_be_visible()
    press(pad, "More", "Back to the last round", "More", "Wrong player? Ann Bunco")
    press(pad, "Give it to Cleo", "Dee Bunco", "Undo Dee Bunco")
    expect(button(pad, "Undo the win")).to_be_visible()
    wait_until_sent(pad)
    cards = party.results()["cards"]
    assert [cards[name]["buncos"] for name in ("Ann", "Cleo", "Dee")] == [0, 1, 0]
