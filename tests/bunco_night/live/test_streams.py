import pytest

from bunco_night.live.room import Viewer
from tests.bunco_night.live.phones import Phones
from tests.party_files import party_file
from tests.real_server import RealServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RealServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def phones(server):
    with Phones(server.load(party_file(12))) as phones:
        yield phones


def test_a_page_that_connects_late_is_sent_everything(phones):
    phones.pad(1)
    key = phones.tap(1, "bunco")
    late = phones.pad(1)
    late.wait_for("tally", key)
    late.wait_for("bell", "has rung")
    assert "Ann +1" in late.parts["keys"]


def test_a_tap_goes_to_its_own_table_and_the_bell_to_every_screen(phones):
    second, third = phones.pad(2), phones.pad(3)
    card = phones.open("card", phones.guests, phones.seating(3).split("-")[0])
    room = [phones.open("board", phones.guests), phones.open("console", phones.host)]

    assert second.wait_for("tally", phones.tap(2, "one")) == {"tally"}
    phones.tap(1, "bunco")

    assert "tally" not in third.wait_for("bell", "has rung")
    for page in (second, card, *room):
        page.wait_for("bell", "has rung")
        page.wait_for("traveler", "Ann has")


def test_a_hall_of_phones_all_get_the_traveler_and_the_next_seats(server):
    with Phones(server.load(party_file(160))) as phones:
        seatings = [phones.seating(table) for table in range(1, 41)]
        cards = [phones.open("card", phones.guests, g) for s in seatings for g in s.split("-")]
        phones.tap(2, "bunco")
        for card in cards:
            card.wait_for("traveler", "has the traveler")
        for table, seating in enumerate(seatings, 1):
            phones.press("declare", round=1, table=table, seating=seating, winner=1)
        for card in cards:
            card.wait_for("where", "Round 2 of 6")
            card.wait_for("score", "Round 2: playing")


def test_a_stream_needs_its_own_kind_of_link_and_a_known_host(phones):
    def status(screen, token, **headers):
        return phones.request(f"/live/{screen}/{token}/1/", **headers).status

    assert status("pad", phones.pads) == 200
    assert status("pad", phones.pads, Host="elsewhere.test") == 400
    refused = [("pad", phones.guests), ("console", phones.pads), ("card", "0" * 32)]
    assert [status(*each) for each in (*refused, ("nothing", phones.host))] == [404] * 4


def test_replacing_a_link_ends_its_streams_and_no_others(phones):
    pad, board = phones.pad(1), phones.open("board", phones.guests)
    phones.press("new-link", role="scorekeeper")
    assert pad.ends()
    phones.press("ring-bell", round=1)
    board.wait_for("bell", "has rung")


def test_a_slow_phone_gets_the_latest_of_each_part_and_no_backlog():
    viewer = Viewer()
    for parts in ({"tally": "1", "bell": "rung"}, {"tally": "2"}, {"tally": "3"}):
        viewer.offer(parts)
    assert viewer.unsent == {"tally": "3", "bell": "rung"}
