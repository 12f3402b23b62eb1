"""A group's own words, the names of its rounds, and what the host tells the room."""

import re

import pytest
from django.urls import reverse
from django.utils.html import strip_tags

from scoring.services.paper_cards import call_round
from tables.rules.house_rules import HouseRules
from tables.rules.refusal import Refusal
from tables.rules.words import Words
from tests.evening import Evening
from tests.routes import LINKED, Linked

pytestmark = pytest.mark.django_db
OURS = {"mini_word": "Baby", "traveler_word": "owl", "game_word": "set"}


def text_of(client, url):
    return " ".join(strip_tags(client.get(url, follow=True).text).split())


def room(client, evening):
    party = evening.party
    return [
        text_of(client, reverse("board", args=[party.guest_token])),
        text_of(client, reverse("card", args=[party.guest_token, evening.id("Ann")])),
        text_of(client, reverse("pad", args=[party.scorekeeper_token, 1])),
        text_of(client, reverse("console", args=[party.host_token])),
    ]


def press(client, evening, name, **values):
    return client.post(reverse("act", args=[evening.party.host_token, name]), values)


@pytest.mark.parametrize(
    ("usual", "ours"),
    [
        ("The traveler waits for a Mini", "The owl waits for a Baby"),
        ("Game 3 of 4 games needs a traveler", "Set 3 of 4 sets needs an owl"),
        ("most Minis, in a minimum of time", "most Babies, in a minimum of time"),
    ],
)
def test_a_phrase_takes_the_groups_words_with_their_plurals_and_articles(usual, ours):
    assert Words("Baby", "owl", "set").say(usual) == ours


def test_a_round_is_named_by_its_game_and_its_target():
    assert HouseRules(games=4).round_name(13) == "Game 3, rolling for 1s"
    assert HouseRules().round_name(2) == "Round 2 of 6, rolling for 2s"


def test_no_page_of_the_night_uses_a_word_that_the_group_has_replaced(client):
    evening = Linked.of(rules=OURS | {"games": 2})
    evening.tap("Ann", "bunco")
    evening.tap("Bea", "mini")
    slips = {}
    for stage in ("playing", "finished"):
        for route in LINKED:
            page = client.get(evening.url(route))
            if page.status_code == 200 and page["Content-Type"].startswith("text/html"):
                shown = re.sub(r'<div id="stored" hidden>[^<]*', "<div>", page.text)
                words = " ".join(strip_tags(shown).split())
                usual = r".{0,20}\b(?:Minis?|[Tt]raveler|[Gg]ames?|Round \d+ of 12)\b.{0,20}"
                if found := re.search(usual, words):
                    slips[route.pattern] = found[0]
        if stage == "playing":
            evening.finish_early()
    assert slips == {}


def test_a_message_reaches_every_screen_as_text_until_it_is_taken_down(client):
    evening = Evening.of(4)
    press(client, evening, "set-message", message=" Cake <b>now</b> ")
    assert all("Cake &lt;b&gt;now" in page for page in room(client, evening))
    assert press(client, evening, "set-message", message="x" * 141).status_code == 409
    press(client, evening, "set-message")
    assert not any("Cake" in page for page in room(client, evening))


def test_a_pad_can_tell_a_new_message_from_one_put_away_in_any_alphabet(client):
    evening, ids = Evening.of(4), set()
    for message in ("蛋糕", "咖啡", "🍰"):
        press(client, evening, "set-message", message=message)
        page = client.get(reverse("pad", args=[evening.party.scorekeeper_token, 1])).text
        ids.add(re.search(r'id="(news-[^"]*)"', page)[1])
    assert len(ids) == 3


def test_a_break_begins_when_its_game_is_over_and_ends_with_the_next_roll(client):
    evening = Evening.of(4, rules={"games": 2, "targets": [6]})
    assert "After game 1" in text_of(client, reverse("news", args=[evening.party.host_token]))
    press(client, evening, "plan-break", after=1)
    assert not any("Time for a break" in page for page in room(client, evening))
    evening.play_round()
    assert all("break Next: Game 2, rolling for 6s" in page for page in room(client, evening))
    evening.tap("Ann", "one")
    assert not any("Time for a break" in page for page in room(client, evening))


def test_a_room_on_paper_cards_takes_a_break_until_the_host_ends_it(client):
    evening = Evening.of(4, rules={"scoring": "cards"}, rounds=[], break_after=1)
    for number in (1, 2):
        call_round(evening.party, number, seen=number - 1)
    board, *_, console = room(client, evening)
    assert "Time for a break" in board
    assert "End the break" in console
    press(client, evening, "plan-break")
    assert "Time for a break" not in room(client, evening)[0]


def test_a_message_and_a_break_survive_the_party_file():
    exported = Evening.of(4, message="Cake", break_after=3).exported
    assert (exported["message"], exported["break_after"]) == ("Cake", 3)


@pytest.mark.parametrize(
    ("content", "place"),
    [
        ({"message": "x" * 141}, "message"),
        ({"break_after": 0}, "break_after"),
        ({"rules": {"mini_word": ""}}, "mini_word"),
        ({"rules": {"other_rules": "\0"}}, "other_rules"),
    ],
)
def test_bad_words_in_a_party_file_are_refused_with_their_place(content, place):
    with pytest.raises(Refusal, match=place):
        Evening.of(4, **content)
