"""Which pad opens, for whom, and what its queue may do."""

import json
import re
from io import StringIO

import pytest
from django.core.management import call_command

from bunco_night.screens.codes import nights_code
from bunco_night.web.tags import qr_code
from scoring.services.results import declare_result, reopen_table
from scoring.services.skipping import skip_tables
from tests.evening import Evening, load

pytestmark = pytest.mark.django_db
WINNERS = {"scoring": "winners"}


def pad(evening, path=""):
    return f"/pad/{evening.party.scorekeeper_token}/{path}"


def win(evening, table, side, key="key"):
    tally = evening.night.current.tally(table)
    place = {"round": tally.round_number, "table": table, "seating": tally.seating_name}
    return {"key": key, "side": side, **place}


def send(client, evening, *wins):
    reply = client.post(pad(evening, "wins/"), list(wins), content_type="application/json")
    return list(reply.json()["uncounted"].values())


@pytest.mark.parametrize(
    ("scoring", "query", "key"),
    [
        ("rolls", "", "Ann +1"),
        ("rolls", "?winners", "Ann &amp; Cleo won"),
        ("winners", "", "Ann &amp; Cleo won"),
        ("winners", "?keys", "Ann +1"),
    ],
)
def test_the_rule_picks_the_first_pad_and_any_table_can_use_the_other(client, scoring, query, key):
    evening = Evening.of(rules={"scoring": scoring})
    assert key in client.get(pad(evening, f"1/{query}")).text


@pytest.mark.parametrize(
    ("traveler", "category", "kinds"),
    [
        (["bunco"], "most-wins", {"bunco"}),
        (["bunco", "mini"], "most-wins", {"bunco", "mini"}),
        ([], "most-minis", {"bunco", "mini"}),
        ([], "most-wipeouts", {"bunco", "wipeout"}),
    ],
)
def test_a_winners_pad_asks_only_for_what_a_prize_or_the_traveler_needs(
    client, traveler, category, kinds
):
    rules = {**WINNERS, "traveler": traveler, "wipeout": True, "targets": [2]}
    evening = Evening.of(rules=rules, awards=[{"category": category}])
    assert set(re.findall(r'data-kind="(\w+)"', client.get(pad(evening, "1/")).text)) == kinds


@pytest.mark.parametrize("path", ["1/", "room/"])
def test_on_paper_cards_a_pad_calls_the_rounds_and_promises_no_seats(client, path):
    evening = Evening.of(seated=False, rules={"scoring": "cards"})
    assert client.get(pad(evening, path)).url == pad(evening, "rounds/")


def test_keep_score_opens_the_pad_wherever_the_guest_sits(client):
    evening = Evening.of()
    page = client.get(pad(evening, f"guest/{evening.id('Eve')}/")).text
    address = re.search(r'href="([^"]+)">Keep score', page)[1]
    for _ in range(3):
        place = evening.night.current.places[evening.id("Eve")]
        assert f'name="table" value="{place.table}"' in client.get(address).text
        evening.play_round(2, 1, 1)


def test_the_guests_link_offers_no_way_to_keep_score(client):
    evening = Evening.of()
    page = client.get(f"/cards/{evening.party.guest_token}/{evening.id('Eve')}/")
    assert "Keep score" not in page.text


def test_links_gives_the_nights_code_which_opens_the_names(client):
    evening, printed = Evening.of(), StringIO()
    call_command("links", str(evening.party.pk), "--json", stdout=printed)
    assert json.loads(printed.getvalue())["everyone"].endswith(pad(evening))
    assert ">Eve</a>" in client.get(pad(evening)).text


@pytest.mark.parametrize(
    ("guests", "scoring", "at_first"),
    [(12, "rolls", True), (160, "rolls", False), (12, "cards", False)],
)
def test_a_homes_board_shows_the_nights_code_and_the_host_can_choose(
    client, guests, scoring, at_first
):
    party = Evening.of(guests, rules={"scoring": scoring}).party

    def is_on_the_board():
        return qr_code(nights_code(party)) in client.get(f"/board/{party.guest_token}/").text

    assert is_on_the_board() is at_first
    choice = {"scores": "no" if at_first else "yes"}
    client.post(f"/console/{party.host_token}/do/board-code/", choice)
    assert is_on_the_board() is not at_first


def test_a_win_sent_again_does_not_undo_the_hosts_reopening(client):
    evening = Evening.of(rules=WINNERS)
    tapped = win(evening, 2, 1)
    assert send(client, evening, tapped) == []
    evening.do(reopen_table, 1, 2)
    assert send(client, evening, tapped) == []
    assert evening.night.current.tally(2).winner is None


def test_a_late_win_never_replaces_a_result_or_lands_in_the_next_round(client):
    evening = Evening.of(4, rules=WINNERS)
    agrees, differs = win(evening, 1, 1, "agrees"), win(evening, 1, 2, "differs")
    evening.do(declare_result, 1, 1, winner=1)
    assert send(client, evening, agrees, differs) == ["Ann & Cleo had been entered as the winners."]
    assert evening.card("Ann").marks == "W?"


@pytest.fixture
def disputed(client):
    """The host entered Ann and Cleo, and then a pad that had no signal sent Bea and Dee."""
    evening = Evening.of(4, rules=WINNERS)
    evening.late_win = win(evening, 1, 2)
    evening.do(declare_result, 1, 1, winner=1)
    assert len(send(client, evening, evening.late_win, evening.late_win)) == 1
    return evening


def late_wins(client, party):
    return re.findall(r"A win for [^<]+", client.get(f"/console/{party.host_token}/").text)


@pytest.mark.parametrize(("count", "marks"), [("yes", "W?"), ("no", "L?")])
def test_a_refused_win_waits_for_the_host_to_count_or_dismiss(client, disputed, count, marks):
    party = disputed.party
    assert late_wins(client, party) == ["A win for Bea (round 1)"]
    client.post(f"/console/{party.host_token}/do/settle-tap/", {"key": "key", "count": count})
    send(client, disputed, disputed.late_win)
    assert disputed.card("Dee").marks == marks
    assert late_wins(client, party) == []


def test_a_refused_win_that_its_pad_took_back_does_not_trouble_the_host(client, disputed):
    send(client, disputed, disputed.late_win | {"key": "slip", "reopens": True})
    assert late_wins(client, disputed.party) == []


def test_a_refused_win_survives_the_party_file(client, disputed):
    assert late_wins(client, load(disputed.exported)) == ["A win for Bea (round 1)"]


@pytest.mark.parametrize("garbled", ["round", "table", "side"])
def test_a_win_for_nobody_is_refused_and_not_kept(client, garbled):
    evening = Evening.of(4, rules=WINNERS)
    assert len(send(client, evening, win(evening, 1, 1) | {garbled: 10**18})) == 1
    assert late_wins(client, evening.party) == []


def test_a_garbled_win_is_refused_by_the_name_of_its_field(client):
    evening = Evening.of(4, rules=WINNERS)
    garbled = [win(evening, 1, 1) | {"side": "us"}]
    reply = client.post(pad(evening, "wins/"), garbled, content_type="application/json")
    assert "could not be read: the side is missing or wrong." in reply.text


def test_a_win_tapped_on_other_seats_does_not_count(client):
    evening = Evening.of(rules=WINNERS)
    stale = win(evening, 1, 1)
    client.post(pad(evening, "1/pair/"), {"round": 1, "seating": stale["seating"], "seat": 2})
    assert send(client, evening, stale) == ["The seats at this table had changed."]


def test_a_table_that_the_room_went_on_without_can_still_send_its_win(client):
    evening = Evening.of(8, rules=WINNERS)
    late = win(evening, 2, 2, "late")
    send(client, evening, win(evening, 1, 1))
    evening.do(skip_tables, 1, [2])
    assert send(client, evening, late) == []
    assert evening.card("Fay").marks == "W?"


def test_the_dice_pad_names_each_side_and_the_keys_give_seat_numbers(client):
    evening = Evening.of()
    assert "<small>Bea &amp; Dee</small>" in client.get(pad(evening, "1/dice/")).text
    assert re.search(r"<b>Cleo</b>\s+<small[^>]*>seat 3", client.get(pad(evening, "1/")).text)


@pytest.mark.parametrize("path", ["1/", "room/"])
def test_no_pad_offers_to_ring_a_bell_that_a_roll_has_rung(client, path):
    evening = Evening.of(8)
    assert "Ring the bell\n" in client.get(pad(evening, path)).text
    evening.tap("Ann", "bunco")
    assert "Ring the bell\n" not in client.get(pad(evening, path)).text
