"""A night on paper cards, through the console, the grid and the head table's phone."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from bunco_night.play.made_up_names import made_up_names
from scoring.services.bell import tick_clocks
from tests.evening import Evening, load
from tests.paper_nights import PaperNight, paper_file
from tests.routes import LINKED, Linked
from tests.stored import nothing_changes

pytestmark = pytest.mark.django_db


@pytest.fixture
def paper(client):
    def open_party(**rules):
        return PaperNight(client, load(paper_file(dict.fromkeys(made_up_names(4)), rules=rules)))

    return open_party


def test_losses_are_worked_out_unless_they_are_typed(paper):
    night = paper(games=3)
    night.type({"Ann": {"wins": 10, "buncos": 2}, "Bea": {"wins": 4, "losses": 2}})
    assert (night.card("Ann").losses, night.card("Bea").losses) == (8, 2)


def test_correcting_the_rounds_played_reworks_only_the_full_cards(paper):
    night = paper(games=3)
    night.type({"Ann": {"wins": 10}, "Bea": {"wins": 4, "losses": 2}})
    night.type({}, rounds=5)
    night.type({}, rounds=24)
    assert (night.card("Ann").losses, night.card("Bea").losses) == (14, 2)
    assert night.night.rules.games == 4


def test_playing_another_game_on_paper_adds_one_and_leaves_the_cards_as_typed(paper):
    night = paper()
    night.type({"Ann": {"wins": 4}}, finish="yes")
    reply = night.client.post(f"{night.console}do/play-on/", {"round": 0})
    assert "Playing on with round 7." in reply.text
    assert (night.night.rules.games, night.card("Ann").losses) == (2, 2)


def test_a_card_handed_in_early_loses_no_round_that_is_called_later(paper):
    night = paper()
    night.call(0)
    night.type({"Ann": {"wins": 1}})
    night.call(1)
    assert night.card("Ann").losses == 0


def test_a_bad_figure_is_refused_by_name_and_stores_nothing(paper):
    night = paper()
    with nothing_changes():
        reply = night.type({"Ann": {"wins": 3}, "Bea": {"wins": "ten"}})
    assert "The wins of Bea must be a whole number" in reply.text


def test_too_many_wins_are_pointed_out_by_name_and_kept(paper):
    night = paper()
    assert "more for Ann (9)" in night.type({"Ann": {"wins": 9}}).text
    night.type({}, finish="yes")
    assert "more for Ann (9)" in night.client.get(night.console).text
    assert night.results["finished"]


def test_the_night_cannot_finish_with_no_card(paper):
    assert "Type at least one card" in paper().type({}, finish="yes").text


def test_a_card_corrected_after_the_end_moves_the_award_and_is_in_the_history(paper):
    night = paper()
    night.type({"Ann": {"wins": 4}, "Bea": {"wins": 3}}, finish="yes", traveler=night.id("Cleo"))
    night.type({"Bea": {"wins": 5}}, finish="yes")
    most_wins = next(a for a in night.results["awards"] if a["category"] == "most-wins")
    assert (most_wins["winners"], night.results["traveler"]) == (["Bea"], "Cleo")
    assert "Changed the card of Bea from wins 3, losses 3 to wins 5, losses 1." in night.history


def test_a_night_begun_on_phones_is_finished_on_cards(client):
    night = PaperNight(client, Evening.of(4).party)
    night.tap("Ann", "bunco")
    night.finish(1)
    night.type({"Ann": {"wins": 4}}, rounds=6, finish="yes")
    assert night.results["finished"]
    ann, bea = night.card("Ann"), night.card("Bea")
    assert (ann.marks, ann.wins, ann.losses, ann.buncos, bea.losses) == ("W", 4, 2, 1, 1)


def test_one_button_moves_the_board_on_and_a_second_tap_does_not(paper):
    night = paper()
    night.call(0)
    night.call(1, "ring")
    assert "The bell has rung" in night.board
    night.call(1)
    night.call(1)
    assert "Rolling for 2s" in night.board
    assert "The bell has rung" not in night.board
    night.call(2, "back")
    assert "Rolling for 1s" in night.board
    assert night.card("Ann").marks == ""


def test_the_clock_rings_a_called_round(paper):
    night = paper(bell="timer", timer_seconds=10)
    night.call(0)
    night.call(1, "start-clock")
    assert "data-ends-at" in night.board
    start = timezone.now()
    for second in range(1, 12):
        tick_clocks(start + timedelta(seconds=second))
    assert "The bell has rung" in night.board


def test_a_card_is_as_long_as_the_rounds_that_were_called(paper):
    night = paper(games=3)
    for seen in range(4):
        night.call(seen)
    night.type({"Ann": {"wins": 3}})
    assert night.card("Ann").losses == 1


def test_guests_type_their_own_and_the_host_is_told_which_winners_to_check(paper):
    night = paper()

    def hand_in(name, **figures):
        url = f"/pad/{night.party.scorekeeper_token}/guest/{night.id(name)}/totals/"
        return night.client.post(url, figures)

    def to_check():
        return re.findall(r"(\w+): it is right", night.client.get(night.console).text)

    for name, wins in {"Ann": 5, "Bea": 4, "Cleo": 2}.items():
        hand_in(name, wins=wins)
    night.type({"Dee": {"wins": 1}})
    assert "The host has your card" in hand_in("Dee", wins=6).text
    night.type({}, finish="yes")
    assert "The night has finished" in hand_in("Bea", wins=6).text
    assert to_check() == ["Ann"]
    night.client.post(f"{night.console}do/card-is-right/", {"guest": night.id("Ann")})
    assert to_check() == []


def test_the_signs_have_no_codes(paper):
    night = paper()
    signs = night.client.get(f"{night.console}print/signs/").text
    assert "Head table" in signs
    assert not re.search("QR code|Wi-Fi|phone", signs)


@pytest.mark.parametrize("finished", [False, True])
def test_every_page_opens_on_a_paper_night(client, finished):
    evening = Linked.of(seated=False, rules={"scoring": "cards"})
    night = PaperNight(client, evening.party)
    night.call(0)
    night.type({"Ann": {"wins": 1}}, finish="yes" if finished else "no")
    assert night.night.finished == finished
    for route in LINKED:
        assert client.get(evening.url(route), follow=True).status_code < 500, route


def test_a_night_that_ends_with_an_empty_pot_offers_to_mark_everyone_paid(client):
    night = PaperNight(client, load(paper_file({"Ann": (4,), "Bea": (2,)}, pot={"buy_in": "5.00"})))
    assert "Everyone has paid" in client.get(night.console).text
    client.post(f"{night.console}do/mark-paid/", {"paid": "yes"})
    assert "Everyone has paid" not in client.get(night.console).text
