"""A room that has only the board and the signs to go by."""

import re

import pytest
from django.urls import reverse

from bunco_night.play.door import check_in
from bunco_night.screens.board import Board
from bunco_night.screens.card import Card
from bunco_night.screens.pad import Pad
from scoring.services.results import declare_result
from scoring.services.rounds import make_last_round
from scoring.services.seats import set_stays
from tests.bunco_night.screens.test_directions import leave_later, page, shown, words
from tests.evening import Evening, load
from tests.paper_nights import PaperNight
from tests.party_files import party_file

pytestmark = pytest.mark.django_db


def board(client, evening):
    return client.get(reverse("board", args=[evening.party.guest_token])).text


def tiles(client, evening):
    tables = re.search('<ul class="tiles".*<div id="ceremony"', board(client, evening), re.S)[0]
    return [words(f"<li {tile}>") for tile in tables.split('<li class="panel tile')[1:]]


def signposts(html):
    return [words(each) for each in re.findall('<div class="signpost">(.*?)</div>', html, re.S)]


def press(client, evening, button, **values):
    return client.post(reverse("act", args=[evening.party.host_token, button]), values)


def on_paper(client, guests, **rules):
    content = party_file(guests, seated=False, rules={"scoring": "cards", **rules})
    return PaperNight(client, load(content))


def rung_off(night):
    night.call(0)
    night.call(1, "ring")
    return night


@pytest.mark.parametrize("guests", [9, 13, 44, 161, 1_000])
def test_after_the_bell_a_paper_board_says_what_every_sign_says(client, guests):
    night = on_paper(client, guests, ghosts=False, section_tables=5, movement="losers-move")
    on_signs = signposts(page(client, night, "sheet", "signs"))
    assert len(on_signs) == guests // 4
    night.call(0)
    assert signposts(night.board) == []
    night.call(1, "ring")
    assert signposts(night.board) == on_signs


def test_nobody_is_sent_anywhere_after_the_last_bell(client):
    night = rung_off(on_paper(client, 12, targets=[1]))
    assert signposts(night.board) == []
    assert "That was the last round. Add up your cards." in night.board


def test_a_paper_room_is_directed_for_those_who_came(client):
    night = on_paper(client, 20)
    assert "who checked in" not in page(client, night, "console")
    for guest in night.night.playing[:16]:
        night.do(check_in, guest)
    assert "Play with the 16 who checked in" in page(client, night, "console")
    press(client, night, "play-with-checked-in")
    assert signposts(rung_off(night).board)[0] == "Winners stay Losers go to Table 4"
    night.do(check_in, list(night.night.guests)[-1])
    assert signposts(night.board)[0] == "Winners stay Losers go to Table 5"


def test_signs_and_a_paper_board_say_what_to_do_about_a_guest_who_stays_put(client):
    night = rung_off(on_paper(client, 12))
    assert "in their place" not in night.board + page(client, night, "sheet", "signs")
    night.do(set_stays, night.id("Eve"), stays=True)
    assert "goes in their place" in night.board
    assert "goes in their place" in page(client, night, "sheet", "signs")
    assert re.findall(r"(\w+)</b> <small>[^<]*Stays put", page(client, night, "guests")) == ["Eve"]


def test_a_table_still_playing_is_told_where_to_go_only_if_that_is_sure(client):
    evening = Evening.of(20)
    evening.do(set_stays, evening.night.current.seating[4][0], stays=True)
    evening.tap("Ann", "bunco")
    unsure = "Finish, then look here for your next table."
    assert signposts(board(client, evening)) == [
        unsure,
        "Winners go to Head table Losers stay",
        "Winners go to Table 2 Losers stay",
        "Winners go to Table 3 Losers stay",
        unsure,
    ]


def test_the_board_marks_who_has_to_get_up(client):
    evening = Evening.of(12)
    evening.do(declare_result, 1, 1, winner=1)
    marked = re.findall('<li class="side [^"]*gets-up">(.*?)</li>', board(client, evening))
    assert [words(each) for each in marked] == ["Bea & Dee Go to Third table"]


@pytest.mark.parametrize("guests", [12, 160])
def test_between_rounds_each_table_is_told_by_name_who_leaves_it_and_for_where(client, guests):
    evening = Evening.of(guests, rules={"movement": "ladder", "scoring": "winners"})
    for table in range(1, guests // 4 + 1):
        evening.do(declare_result, 1, table, winner=1)
    night, drawn = evening.night, tiles(client, evening)
    assert "Eve & Gail go to Head table" in drawn[1]
    for guest, now in night.current.places.items():
        before, name = night.round(1).places[guest].table, re.escape(night.name(guest))
        assert night.name(guest) in drawn[now.table - 1]
        if now.table != before:
            assert re.search(
                f"{name}( & .*?)? go to {night.table_name(now.table)}", drawn[before - 1]
            )


def test_the_moves_into_a_round_are_gone_by_its_first_result(client):
    evening = Evening.of(12, rules={"scoring": "winners"})
    for table in (1, 2, 3):
        evening.do(declare_result, 1, table, winner=1)
    assert len(signposts(board(client, evening))) == 3
    evening.do(declare_result, 2, 3, winner=1)
    assert signposts(board(client, evening)) == []


def test_guests_at_a_table_that_has_closed_are_told_where_to_go(client):
    evening = Evening.of(16)
    evening.tap("Ann", "one")
    leave_later(evening, "Ann", "Bea", "Cleo", "Dee")
    last = evening.seating()[3]
    evening.play_round()
    closed = tiles(client, evening)[3]
    assert closed.startswith("Table 4 Closed")
    assert all(name in closed for name in last)


def test_every_screen_is_told_when_a_round_is_made_the_last():
    evening = Evening.of(8)
    evening.play_round()
    screens = [(Board, 0), (Pad, 1), (Card, evening.id("Ann"))]
    evening.do(make_last_round, 2)
    assert all("The last round" in shown(evening, *screen) for screen in screens)
    assert "to come" not in shown(evening, *screens[-1])
    evening.do(make_last_round, 2, last=False)
    assert not any("The last round" in shown(evening, *screen) for screen in screens)
    assert "Round 6: to come" in shown(evening, *screens[-1])


def test_the_console_says_what_to_set_out(client):
    evening = Evening.of(9, seated=False, rules={"ghosts": False, "traveler_word": "fuzzy die"})
    assert "What to set out" in page(client, evening, "console")
    assert re.findall("<li>([^<]*)</li>", page(client, evening, "setting-out")) == [
        "2 tables and 9 chairs: four at each, but 5 at the last",
        "6 dice: three for each table",
        "A bell for the head table",
        "A soft toy to toss, as the fuzzy die",
        "A sign on each table, which says where to go next",
        "One phone at each table, to keep score",
    ]
    assert "toy" not in page(client, Evening.of(rules={"traveler": []}), "setting-out")


def test_how_we_play_is_on_the_board_until_the_first_bell(client):
    evening = Evening.of(8, rules={"other_rules": "No <b>table</b> talk"})
    press(client, evening, "show-on-board", showing="rules")
    assert "No &lt;b&gt;table&lt;/b&gt; talk" in board(client, Evening(load(evening.exported)))
    assert "The board shows" in page(client, evening, "console")
    evening.tap("Ann", "bunco")
    assert "How we play" not in board(client, evening)
    assert "The board shows" not in page(client, evening, "console")


def test_a_paper_board_keeps_the_target_above_how_we_play(client):
    night = on_paper(client, 8)
    press(client, night, "show-on-board", showing="rules")
    night.call(0)
    assert "<strong>Round 1 of 6, rolling for 1s</strong>" in night.board
