"""Nine guests at two tables, through the console, the pads, the cards, paper and the party file."""

import json
from dataclasses import replace
from random import Random

import pytest
from django.urls import reverse

from bunco_night.party_file.exporting import export_party
from bunco_night.play.arrivals import add_late_guests
from bunco_night.play.made_up_names import made_up_names
from bunco_night.play.parties import change_rules
from bunco_night.play.rehearsal import rehearse
from scoring.rules.card_doubts import card_doubts
from scoring.services.corrections import add_entry, settle_uncounted_tap
from scoring.services.results import declare_result, reopen_table
from scoring.services.seats import When, set_playing
from scoring.services.skipping import skip_tables
from tables.rules.house_rules import HouseRules
from tables.rules.movement import Movement
from tables.rules.options import BellRule, Format, Kind, Scoring
from tables.rules.places import Place
from tests.evening import Evening, load
from tests.party_files import party_file
from tests.referee import Referee
from tests.stored import refused

pytestmark = pytest.mark.django_db
NAMES = made_up_names(14)
ANN, BEA, CLEO, DEE, EVE, FAY, GAIL, HOPE, IDA = NAMES[:9]


def file_of(*sizes, last=(), **rules):
    waiting = iter(NAMES)
    tables = [{"seats": [next(waiting) for _ in range(size)]} for size in sizes]
    tables[-1] |= dict(last)
    return party_file(sum(sizes), rules={"ghosts": False, **rules}, rounds=[{"tables": tables}])


def room(*sizes, **rules):
    return Evening(load(file_of(*sizes, **rules)))


def press(client, evening, name, /, **values):
    url = reverse("act", args=[evening.party.host_token, name])
    return client.post(url, values, headers={"hx-request": "true"})


def page(client, evening, name, *args):
    return client.get(reverse(name, args=[evening.party.host_token, *args])).text


def sizes_in(evening):
    return [len(seats) for seats in evening.seating()]


def marks(evening):
    return "".join(evening.card(name).marks[0] for name in NAMES[4:9])


def check_round_trip(evening):
    text = export_party(evening.party)
    copy = Evening(load(text))
    assert (export_party(copy.party), copy.results) == (text, evening.results)
    if not evening.night.typed:
        assert evening.results["cards"] == Referee(json.loads(text)).cards


@pytest.mark.parametrize(
    ("guests", "lines"),
    [
        (9, ["3 tables, with 3 ghosts", "No ghosts: 2 tables, with 5 at the last"]),
        (6, ["2 tables, with 2 ghosts", "No ghosts: 1 table of 6"]),
        (11, []),
        (12, []),
    ],
)
@pytest.mark.parametrize("scoring", ["rolls", "cards"])
def test_both_layouts_are_offered_where_there_would_be_two_ghosts(client, guests, lines, scoring):
    console = page(client, Evening.of(guests, seated=False, rules={"scoring": scoring}), "console")
    assert all(line in console for line in lines)
    assert ("No ghosts" in console) == ("A ghost is an empty seat" in console) == bool(lines)


def test_choosing_again_deals_new_seats_until_play_begins_and_then_waits_for_a_round(client):
    evening = Evening.of(9)
    assert "Seat again. No ghosts" in page(client, evening, "console")
    press(client, evening, "choose-layout", ghosts="no")
    assert (sizes_in(evening), evening.night.table_name(2)) == ([4, 5], "Table 2")
    evening.do(declare_result, 1, 1, winner=1)
    assert "from the next round" in press(client, evening, "choose-layout", ghosts="yes").text
    assert sizes_in(evening) == [4, 5]
    evening.do(declare_result, 1, 2, winner=(1, 2))
    assert sizes_in(evening) == [4, 4, 4]
    check_round_trip(evening)


@pytest.mark.parametrize("sizes", [(2,), (3,), (6,), (4, 3), (4, 4, 6)])
def test_a_table_of_any_size_is_stored_as_it_was_seated(sizes):
    evening = room(*sizes)
    assert sizes_in(evening) == list(sizes)
    evening.tap((len(sizes), 2), "mini")
    assert evening.totals(len(sizes)) == (0, 5, *[0] * (sizes[-1] - 2))
    evening.do(
        add_entry, 1, Place(1, 1), Kind.ONE, "k", evening.night.current.tally(1).seating_name
    )
    check_round_trip(evening)


def test_the_top_two_win_with_their_own_points_and_move_up_as_a_pair():
    evening = room(4, 5, partners="fixed")
    evening.tap(FAY, "mini")
    with refused("Tied for second at 0"):
        evening.finish(2)
    evening.tap(IDA, "two")
    evening.finish(2)
    evening.play_round()
    assert marks(evening) == "LWLLW"
    assert [evening.card(name).points for name in (EVE, FAY, IDA)] == [0, 5, 2]
    assert evening.seating() == [[ANN, FAY, CLEO, IDA], [EVE, BEA, GAIL, HOPE, DEE]]


def test_a_correction_moves_the_win_or_leaves_it_where_second_place_is_now_level():
    evening = room(4, 5)
    for name, kind in ((EVE, "mini"), (FAY, "two"), (GAIL, "one")):
        evening.tap(name, kind)
    evening.finish(2)
    assert "Eve & Fay keep the win" in evening.do(add_entry, 1, Place(2, 3), Kind.ONE, "a")
    assert marks(evening) == "WWLLL"
    check_round_trip(evening)
    with refused("Those totals have Hope losing"):
        evening.do(declare_result, 1, 2, winner=(1, 4), totals=(9, 5, 0, 4, 0), correcting=True)
    with refused("Pick the two who won"):
        evening.do(declare_result, 1, 2, winner=4, correcting=True)


def test_reopening_the_odd_table_seats_its_new_winners_instead():
    evening = room(4, 5)
    evening.do(declare_result, 1, 2, winner=(1, 2))
    evening.play_round()
    evening.do(reopen_table, 1, 2)
    check_round_trip(evening)
    evening.do(declare_result, 1, 2, winner=(2, 5))
    assert set(evening.seating()[0]) == {ANN, CLEO, FAY, IDA}


def test_a_reopened_table_that_then_changes_size_forgets_the_seats_that_it_had_announced():
    evening = room(5)
    evening.do(declare_result, 1, 1, winner=5)
    evening.do(reopen_table, 1, 1)
    evening.do(set_playing, evening.id(EVE), playing=False, when=When.NOW)
    check_round_trip(evening)


def test_a_silent_odd_table_sends_on_the_two_who_were_ahead():
    evening = room(4, 5)
    evening.tap(HOPE, "one")
    assert "Eve & Hope move as if they had won" in evening.do(skip_tables, 1, [2])
    evening.do(declare_result, 1, 1, winner=1)
    assert set(evening.seating()[0]) == {ANN, CLEO, EVE, HOPE}


def test_an_arrival_joins_the_last_table_and_a_leaver_makes_no_ghost(client):
    evening = room(4, 5)
    evening.tap(ANN, "one")
    evening.do(add_late_guests, ["Zoe"])
    assert "seats 6, who play for themselves" in page(client, evening, "guest", evening.id("Zoe"))
    evening.do(set_playing, evening.id("Zoe"), playing=True)
    assert sizes_in(evening) == [4, 6]
    with refused("Head table has already begun"):
        evening.do(set_playing, evening.id(BEA), playing=False, when=When.NOW)
    assert "screens will say to wait" in page(client, evening, "guest", evening.id(BEA))
    evening.do(set_playing, evening.id(BEA), playing=False)
    evening.do(declare_result, 1, 2, winner=(1, 2))
    evening.finish(1)
    assert sizes_in(evening) == [4, 5]


def test_the_console_asks_for_the_second_winner(client):
    evening = room(4, 5)
    asked = press(client, evening, "ask-who-else-won", round=1, table=2, winner=5)
    assert "who won with Ida?" in asked.text
    assert '"winner": [5, 2]' in asked.text
    press(client, evening, "declare", round=1, table=2, winner=[5, 2])
    assert marks(evening) == "LWLLW"
    assert evening.exported["rounds"][0]["tables"][1]["declared"] == {"winners": [2, 5]}


def test_a_pads_win_that_came_too_late_waits_for_the_host_with_both_its_winners(client):
    evening = room(4, 5)
    evening.do(declare_result, 1, 2, winner=(1, 2))
    seating = evening.night.current.tally(2).seating_name
    win = {"key": "w", "round": 1, "table": 2, "seating": seating, "side": 4, "second": 1}
    url = f"/pad/{evening.party.scorekeeper_token}/wins/"
    client.post(url, json.dumps([win]), content_type="application/json")
    assert "A win for Hope &amp; Eve" in page(client, evening, "console")
    copy = Evening(load(export_party(evening.party)))
    copy.do(settle_uncounted_tap, copy.party.uncounted_taps.get().key, count=True)
    assert marks(copy) == "WLLWL"


def test_a_card_promises_a_partner_only_at_a_table_of_pairs(client):
    evening = room(4, 5)
    evening.do(declare_result, 1, 2, winner=(1, 2))

    def card(name):
        return client.get(reverse("card", args=[evening.party.guest_token, evening.id(name)])).text

    assert all(words in card(EVE) for words in ("Go to Head table", "Your partner will show"))
    assert all(words in card(IDA) for words in ("You lost", "Stay at", "Your seat will show"))


def test_a_tally_sheet_has_a_column_for_each_seat_of_the_odd_table(client):
    head, odd = page(client, room(4, 5), "sheet", "tally-sheets").split("<h2>")[-2:]
    assert "Us: seats 1 and 3" in head
    assert all(words in odd for words in ("Seat 5", "circle the top two"))


@pytest.mark.parametrize(
    ("sizes", "last", "cause"),
    [
        ((4, 5), {"declared": {"winner": 1}}, "Two win at this table"),
        ((4, 5), {"declared": {"winners": [2, 2]}}, "Two win at this table"),
        ((4, 5), {"declared": {"winners": [1, 6]}}, "seat 6, is not at this table"),
        ((4, 5), {"declared": {"winners": [1, 2], "totals": [3, 2]}}, "Give 5 totals"),
        ((4, 4), {"declared": {"winners": [1, 3]}}, "One side wins at this table"),
        ((5,), {"declared": {"winners": [1, 3]}}, "One side wins at this table"),
        ((4, 5), {}, "tied for second at 0"),
        ((4, 2), {}, "3 to 6 seats, not 2"),
        ((4, 7), {}, "3 to 6 seats, not 7"),
        ((4, 3), {"seats": [EVE, FAY, None]}, "A table with a ghost has 4 seats"),
    ],
)
def test_a_file_whose_table_has_no_such_shape_is_refused(sizes, last, cause):
    with refused(cause):
        load(file_of(*sizes, last={"finished": True, **last}))


@pytest.mark.parametrize("scoring", Scoring)
@pytest.mark.parametrize(
    ("guests", "rules"),
    [
        (7, HouseRules(ghosts=False, movement=Movement.LOSERS_MOVE, bell=BellRule.ANY_TABLE)),
        (10, HouseRules(format=Format.SINGLES, bell=BellRule.TIMER, timer_seconds=30)),
    ],
)
def test_a_rehearsal_has_two_winners_a_table_however_score_is_kept(guests, rules, scoring):
    rules = replace(rules, scoring=scoring, targets=(1, 2, 3))
    evening = Evening(rehearse(rules, guests, Random(1)))
    assert sum(card.wins for card in evening.night.cards.values()) == 3 * 4
    assert card_doubts(evening.night) == []
    check_round_trip(evening)


def test_typed_cards_are_doubted_by_how_many_win_each_round():
    guests = [{"name": name, "card": {"wins": 3, "losses": 3}} for name in NAMES[:9]]
    content = party_file(9, seated=False, rules={"scoring": "cards", "ghosts": False})
    evening = Evening(load(content | {"guests": guests}))
    assert "27 wins and 27 losses, but 6 rounds can have 4 winners" in card_doubts(evening.night)[0]
    evening.do(change_rules, replace(evening.night.rules, ghosts=True))
    assert card_doubts(evening.night) == []
