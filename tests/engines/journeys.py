"""The main journeys in WebKit and in Firefox. `.ci/engines` runs them."""

import signal

import pytest

from bunco_night.play.made_up_names import made_up_names
from tests.browser.conftest import LAPTOP, PHONE
from tests.browser.steps import PASSWORD
from tests.engines.drivers import firefox, webkit
from tests.paper_nights import blank_cards
from tests.party_files import party_file
from tests.real_server import RealServer


@pytest.fixture(scope="module", params=[webkit, firefox])
def engine(request):
    return request.param


@pytest.fixture(scope="module")
def server(engine, tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp(engine.__name__)) as running:
        yield running


@pytest.fixture(scope="module")
def phone(engine, server):
    with engine(server, **PHONE) as device:
        yield device


@pytest.fixture(scope="module")
def laptop(engine, server):
    with engine(server, **LAPTOP) as device:
        yield device


def counted(party):
    return [(entry["seat"], entry["kind"]) for entry in party.exported()["rounds"][0]["entries"]]


def test_a_whole_round_is_played_from_the_first_tap_to_the_new_seats(server, phone, laptop):
    party = server.load(party_file(8))
    laptop.open(party.links["board"])
    phone.open(party.links["tables"][0])
    assert phone.driver.execute_script("return [innerWidth, innerHeight, isSecureContext]") == [
        *PHONE.values(),
        False,
    ]
    phone.double_tap("Bea +1")
    phone.press("Cleo Mini", "Undo")
    phone.expect_exactly(".total b", "0 2")
    phone.look_at("pad")
    phone.press("Ann Bunco")
    for device in (phone, laptop):
        device.expect("[role=alert]", "The bell has rung!")
    phone.look_at("pad-at-the-bell")
    laptop.look_at("board")
    phone.double_tap("Finish")
    phone.expect("#result", "Ann & Cleo won!")

    laptop.open(party.links["host"])
    laptop.look_at("console")
    laptop.double_tap("Fay & Hope won")
    laptop.expect("main", "Round 2 of 6")
    phone.look_at("pad-result")
    phone.press("Start round 2")
    phone.expect_exactly(".total b", "0 0")
    phone.press("More")
    phone.look_at("pad-menu")
    phone.open(party.links["guests"])
    phone.press("Fay")
    phone.expect("#where", "Head table")
    phone.look_at("card")

    assert counted(party) == [(2, "one"), (2, "one"), (1, "bunco")]
    wins = {name: card["wins"] for name, card in party.results()["cards"].items() if card["wins"]}
    assert wins == {"Ann": 1, "Cleo": 1, "Fay": 1, "Hope": 1}


def test_taps_without_a_signal_outlive_the_page_and_land_once_in_order(server, phone):
    party = server.load(party_file(4))
    phone.open(party.links["tables"][0])
    server.stop(signal.SIGKILL)
    try:
        phone.press("Ann +1", "Bea +2", "Cleo Mini", "Dee +1", "Ann Bunco", "Undo")
        phone.expect_exactly(".total b", "6 3")
        phone.expect("#unsent", "6 unsent")
        phone.expect("#signal", "Out of touch")
        phone.look_at("pad-without-a-signal")
        phone.open("about:blank")
    finally:
        server.start()
    phone.open(party.links["tables"][0])
    phone.expect_exactly(".total b", "6 3")
    phone.expect_exactly("#unsent", "")
    assert counted(party) == [(1, "one"), (2, "two"), (3, "mini"), (4, "one")]


def test_an_open_pad_catches_up_by_itself_when_the_signal_returns(server, phone):
    party = server.load(party_file(4))
    phone.open(party.links["tables"][0])
    server.stop(signal.SIGKILL)
    try:
        phone.press("Ann Bunco")
        phone.expect("#advice", "Ring the bell yourself!")
    finally:
        server.start()
    phone.expect("[role=alert]", "The bell has rung!")
    phone.expect_exactly("#signal, #unsent", "")
    assert counted(party) == [(1, "bunco")]


def test_a_host_fills_in_the_form_saves_twice_and_seats_one_party(server, laptop):
    laptop.open(server.welcome_url)
    laptop.type("Username", "ann")
    laptop.type("Password At least", PASSWORD)
    laptop.type("Password again", PASSWORD)
    laptop.press("Create my account", "New party")
    laptop.type("Party name", "Zoë's Bunco")
    laptop.type("Guests", "\n".join(made_up_names(11)))
    laptop.look_at("form")
    laptop.press("House rules", "Wipeout night")
    laptop.expect("[aria-current=true]", "Wipeout night")
    laptop.look_at("form-rules")
    laptop.press("Awards and prizes")
    for typed, pot in (("$10", "$110.00"), ("5 each", "$55.00"), ("5,50", "$60.50")):
        laptop.type("Buy-in", f"{typed}\t")
        laptop.expect("#payouts", f"the pot is {pot}")
    laptop.look_at("form-awards")
    # Both taps must fall on the form: Firefox's driver fails on one sent between two pages.
    server.stall(seconds=2)
    laptop.double_tap("Save")
    laptop.control("Seat the guests")
    laptop.expect("main", "11 guests")
    laptop.look_at("console-before-seating")
    laptop.double_tap("Seat the guests")
    laptop.expect("main", "Game 1, rolling for 1s")

    laptop.open(f"{server.url}/admin/tables/party/")
    assert laptop.text("#result_list").count("Zoë's Bunco") == 1


def test_a_double_tap_on_the_winners_wins_one_round(server, phone):
    party = server.load(party_file(4, rules={"scoring": "winners"}))
    phone.open(party.links["tables"][0])
    phone.press("Ann Bunco")
    phone.look_at("winners-pad")
    phone.double_tap("Ann & Cleo won")
    phone.expect("main", "Round 2")
    phone.expect_exactly("#unsent", "")
    cards = party.results()["cards"]
    assert (cards["Ann"]["buncos"], sum(card["wins"] for card in cards.values())) == (1, 2)


def test_paper_cards_are_typed_with_the_enter_key(server, laptop):
    party = server.load(blank_cards(4))
    laptop.open(party.links["host"] + "cards/")
    laptop.control("Ann Wins").click()
    laptop.keys("13\n0\n9\n4\n9\n0\n5\n1\n")
    laptop.expect("#saved", "Saved")
    laptop.look_at("grid")
    laptop.press("Finish the night")
    laptop.press("Finish anyway")
    laptop.control("Show awards")
    cards = party.results()["cards"]
    assert [(card["wins"], card["buncos"]) for card in cards.values()] == [
        (13, 0),
        (9, 4),
        (9, 0),
        (5, 1),
    ]
