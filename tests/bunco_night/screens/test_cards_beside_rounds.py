"""Typed cards on a night that also has recorded rounds."""

import html
import json
import re
from dataclasses import replace

import pytest

from bunco_night.play.made_up_names import made_up_names
from bunco_night.play.parties import change_rules
from scoring.services.results import declare_result
from tables.rules.options import Scoring
from tests.evening import Evening, load
from tests.paper_nights import PaperNight, paper_file
from tests.stored import nothing_changes

pytestmark = pytest.mark.django_db


class Night(PaperNight):
    def ann_plays(self, marks):
        for mark in marks:
            played = self.night.current
            seat = played.places[self.id("Ann")].seat
            side = 2 - (seat + (mark == "L")) % 2
            self.do(declare_result, played.number, 1, winner=side)
        return self

    def keep_score(self, way):
        self.do(change_rules, replace(self.night.rules, scoring=Scoring(way)))

    def press(self, button, **values):
        return self.client.post(f"{self.console}do/{button}/", values)

    def page(self, address=""):
        return self.client.get(self.console + address).text

    def figures(self, name):
        card = self.card(name)
        return card.wins, card.losses

    @property
    def cover(self):
        grid = self.page("cards/")
        return [int(n) for n in re.findall(r'name="(?:first|rounds)"[^>]* value="(\d+)"', grid)]

    def hand_in(self, name, **figures):
        url = f"/pad/{self.party.scorekeeper_token}/guest/{self.id(name)}/totals/"
        return self.client.post(url, figures)


@pytest.fixture
def phones(client):
    return lambda **rules: Night(client, Evening.of(4, rules={"scoring": "winners"} | rules).party)


@pytest.fixture
def paper(client):
    return Night(client, load(paper_file(dict.fromkeys(made_up_names(4)))))


def test_one_box_is_saved_and_the_rest_of_a_card_handed_in_stands(paper):
    paper.hand_in("Dee", wins=4, buncos=2)
    paper.type({"Dee": {"buncos": 4}})
    assert (*paper.figures("Dee"), paper.card("Dee").buncos) == (4, 2, 4)


def test_the_grid_is_sent_each_card_that_is_handed_in(paper):
    paper.hand_in("Dee", wins=4, buncos=2)
    sent = re.search(r'id="stored" hidden>(.*?)<', paper.page("cards/"))[1]
    row = json.loads(html.unescape(sent))["rows"][str(paper.id("Dee"))]
    assert (row["boxes"]["wins"][0], row["note"]) == (4, "typed their own")


def test_rounds_played_after_a_card_was_typed_add_to_it(phones):
    night = phones().ann_plays("L")
    night.type({"Ann": {"wins": 1}})
    night.ann_plays("WWWWW")
    assert (night.card("Ann").marks, *night.figures("Ann")) == ("LWWWWW", 6, 0)


def test_cards_typed_ahead_of_the_pads_are_pointed_out_and_put_right_in_a_tap(phones):
    night = phones().ann_plays("L")
    night.press("type-cards-for", to_the_end="yes")
    night.type({"Ann": {"wins": 1}})
    night.ann_plays("WW")
    assert "Typed cards cover rounds 2 to 6" in night.page()
    night.press("cards-were-up-to", last=1)
    assert night.figures("Ann") == (3, 0)
    assert "Typed cards cover" not in night.page()


@pytest.mark.parametrize("how", ["the form", "the button", "the boxes"])
def test_cards_for_the_rounds_on_paper_add_to_those_on_phones(phones, how):
    night = phones().ann_plays("WWW")
    if how == "the form":
        night.keep_score("cards")
    elif how == "the button":
        night.press("type-cards-for", to_the_end="yes")
    else:
        night.type({}, first=4, rounds=6)
    assert night.cover == [4, 6]
    night.type({"Ann": {"wins": 2}}, finish="yes")
    assert (*night.figures("Ann"), night.night.length) == (5, 1, 6)


def test_a_round_that_was_only_seated_is_no_part_of_the_night(phones):
    night = phones().ann_plays("WWL")
    night.press("type-cards-for", to_the_end="yes")
    night.type({"Ann": {"wins": 1}}, rounds=3, finish="yes")
    assert (*night.figures("Ann"), night.night.length, len(night.night.rounds)) == (1, 2, 3, 3)


def test_a_night_cut_short_is_as_long_as_that_and_ends_at_finish(phones):
    night = phones().ann_plays("W")
    night.press("make-last-round", round=2, last="yes")
    assert night.cover == [1, 2]
    night.type({"Ann": {"wins": 1}})
    assert (night.figures("Ann"), night.night.finished) == ((1, 1), False)
    assert not load(night.exported).finished
    night.type({}, finish="yes")
    assert (night.night.finished, night.night.length) == (True, 2)


def test_a_round_can_be_made_the_last_after_a_card_was_typed(phones):
    night = phones().ann_plays("L")
    night.type({"Ann": {"wins": 1}})
    assert "Make this the last round" in night.page()
    night.press("make-last-round", round=2, last="yes")
    assert not night.night.finished
    assert night.ann_plays("W").night.finished


def test_another_game_on_phones_goes_on_from_where_the_cards_end(phones):
    night = phones().ann_plays("WWW")
    cards = {name: {"wins": 2} for name in night.seating()[0]}
    night.type(cards, first=4, rounds=6, traveler=night.id("Bea"), finish="yes")
    night.press("play-on", round=3)
    assert night.night.announced.number == 7
    assert "Head table, round" not in night.page()
    night.tap("Ann", "bunco")
    night.ann_plays("WL")
    assert (*night.figures("Ann"), night.results["traveler"]) == (6, 2, "Ann")


def test_another_game_on_paper_is_called_from_where_the_cards_end(paper):
    paper.type({"Ann": {"wins": 4}, "Bea": {"wins": 2}}, finish="yes")
    paper.press("play-on", round=0)
    assert (paper.night.announced.number, paper.cover) == (7, [1, 12])
    paper.call(7)
    assert (paper.figures("Ann"), paper.cover) == ((4, 2), [1, 8])
    assert "typed for rounds 1 to 6: give the totals for rounds 1 to 8" in paper.page("cards/")
    paper.hand_in("Ann", wins=5)
    assert paper.figures("Ann") == (5, 3)


@pytest.mark.parametrize("way", ["cards", "winners"])
def test_playing_on_by_mistake_can_be_undone(phones, way):
    night = phones().ann_plays("WWW")
    night.keep_score(way)
    night.type({"Ann": {"wins": 2}}, first=4, rounds=6, finish="yes")
    night.press("play-on", round=3)
    assert "Undo: end the night with round 6" in night.page()
    night.press("take-back-game")
    now = night.night
    assert (now.finished, now.length, now.rules.games, night.figures("Ann")) == (True, 6, 1, (5, 1))


def test_a_night_goes_from_phones_to_paper_and_back_and_the_cards_can_come_last(phones):
    night = phones(games=2).ann_plays("WWW")
    night.keep_score("cards")
    night.call(4)
    night.call(5)
    night.call(6, "ring")
    night.keep_score("winners")
    night.ann_plays("LLLLLW")
    assert (night.night.finished, night.cover) == (True, [4, 6])
    night.type({"Ann": {"wins": 2}})
    assert (night.card("Ann").marks, *night.figures("Ann")) == ("WWW---LLLLLW", 6, 6)


def test_a_second_run_on_paper_keeps_what_was_recorded_between_the_two(phones):
    night = phones(games=2).ann_plays("W")
    night.type({"Ann": {"wins": 1}}, first=2, rounds=3)
    night.press("go-on-from-cards", next=4)
    assert "Undo: end the night" not in night.page()
    night.ann_plays("WW")
    night.keep_score("cards")
    night.type({"Ann": {"buncos": 1}})
    assert (night.cover, night.figures("Ann")) == ([6, 12], (4, 8))


def test_a_correction_under_a_typed_card_says_that_the_card_stands_and_leads_to_it(phones):
    night = phones().ann_plays("W")
    night.type({"Ann": {"wins": 1, "buncos": 0}, "Bea": {"wins": 0}})
    link = f'cards/#card-{night.id("Ann")}"'
    assert link in night.page("round/1/table/1/")
    ann, bea = (
        night.press("add-entry", round=1, table=1, seat=seat, kind="bunco", key=f"k{seat}").text
        for seat in (1, 2)
    )
    assert "The typed card of Ann stands" in ann
    assert link in ann
    assert "typed card" not in bea
    assert (night.card("Ann").buncos, night.card("Bea").buncos) == (0, 1)


def test_each_page_says_where_a_typed_figure_overrides_a_recorded_one(phones):
    night = phones().ann_plays("WWW")
    night.type({"Ann": {"wins": 1}}, finish="yes")
    own = night.client.get(f"/cards/{night.party.guest_token}/{night.id('Ann')}/").text
    pages = ["cards/", f"guests/{night.id('Ann')}/", "print/awards/"]
    for page in [own, *map(night.page, pages)]:
        assert "in place of what was recorded: Wins 3" in page
    pictures = f"/cards/{night.party.guest_token}/{night.id('Ann')}/pictures/"
    assert "Typed cards are left out" in night.client.get(pictures).text


@pytest.mark.parametrize("way", ["rolls", "winners"])
def test_finishing_from_paper_in_mid_round_leaves_nothing_to_tap(phones, way):
    night = phones(scoring=way).ann_plays("W")
    night.tap("Bea", "bunco")
    night.type({"Ann": {"wins": 4}}, first=2, rounds=6, finish="yes")
    assert (night.card("Ann").marks, night.card("Bea").buncos) == ("W-", 1)
    for pad in ("1", "room"):
        page = night.client.get(f"/pad/{night.party.scorekeeper_token}/{pad}/").text
        assert not re.search("data-kind|data-wins|reopen/", page)
    for page in ("", "round/2/"):
        assert "do/declare" not in night.page(page)


def test_a_table_reopened_after_the_end_is_in_play_though_a_card_was_typed(phones):
    night = phones().ann_plays("WW")
    night.press("end-early", round=3)
    night.type({"Ann": {"buncos": 1}})
    night.press("reopen", round=2, table=1)
    assert not night.night.finished


def test_a_guests_own_card_cannot_hold_more_rounds_than_it_covers(paper):
    with nothing_changes():
        reply = paper.hand_in("Ann", wins=55)
    assert "55 rounds, but your card is for rounds 1 to 6" in reply.text


@pytest.mark.parametrize(("first", "last"), [(5, 4), (0, 3), (1, 121)])
def test_rounds_that_no_card_could_cover_are_refused(paper, first, last):
    with nothing_changes():
        assert paper.type({"Ann": {"wins": 1}}, first=first, rounds=last).status_code == 409


def test_a_halls_every_box_goes_in_one_save(client):
    night = Night(client, load(paper_file(dict.fromkeys(made_up_names(350)))))
    figures = dict.fromkeys(("wins", "losses", "buncos", "minis", "wipeouts", "points"), 3)
    assert night.type(dict.fromkeys(made_up_names(350), figures)).status_code == 200
    assert len(night.night.typed) == 350


def test_finish_first_names_an_empty_row_and_a_traveler_that_nobody_has(paper):
    asked = paper.type({name: {"wins": 3} for name in ("Ann", "Bea", "Cleo")}, finish="ask").text
    assert ("Dee has no card" in asked, "Nobody is ticked" in asked) == (True, True)
    assert not paper.night.finished
    paper.type({"Dee": {"wins": 3}}, traveler=paper.id("Dee"), finish="ask")
    assert paper.night.finished


def test_the_awards_wait_for_cards_that_were_left_to_the_end(phones):
    night = phones().ann_plays("W")
    night.keep_score("cards")
    night.call(2)
    night.keep_score("winners")
    night.ann_plays("WWWW")
    assert "Ann, Bea, Cleo and Dee have no card for some rounds" in night.page()
    assert night.press("reveal").status_code == 409
