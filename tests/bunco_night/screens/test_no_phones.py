"""A room with no phones: nothing speaks of them, and everything opens on the one screen."""

import re
from html import unescape

import pytest
from django.urls import reverse

from awards.services import reveal_awards
from bunco_night.paper.sheets import SHEETS
from scoring.services.rounds import end_early
from scoring.services.seats import When, set_playing
from tables.services.wifi import set_wifi
from tests.evening import Evening, load
from tests.factories import HostFactory
from tests.routes import ROUTES, Linked

pytestmark = pytest.mark.django_db
WAYS = ["rolls", "winners", "cards"]
OF_PHONES = re.compile(
    r"phone|\bscan|wi-?fi|\bqr\b|\bcodes?\b|mobile data|https?://", re.IGNORECASE
)
UNSEEN = re.compile(
    r"<(head|script|template)\b.*?</\1>|<(p|div) [^>]*\bhidden\b.*?</\2>", re.DOTALL
)
READ_OUT = re.compile(r'>([^<]+)|(?:value|aria-label|hx-confirm|placeholder)="([^"]*)"')
# The way back, and a pad's name for the device that it is on.
ALLOWED = re.compile("Let phones join|Roll on this phone|^This phone$")


def words_of_phones(page):
    seen = (text or label for text, label in READ_OUT.findall(UNSEEN.sub("", page)))
    found = (unescape(words).strip() for words in seen if OF_PHONES.search(words))
    return {words for words in found if not ALLOWED.search(words)}


def press(client, party, button, **values):
    reply = client.post(reverse("act", args=[party.host_token, button]), values)
    assert reply.status_code == 200, reply.text
    party.refresh_from_db()


def console(client, party):
    return client.get(reverse("console", args=[party.host_token])).text


def board(client, party):
    return client.get(reverse("board", args=[party.guest_token])).text


def pages_of(room):
    """All that its links open, and the host's own pages about it and its group."""
    group = room.party.group_id
    return [
        *(room.url(route) for route in ROUTES if route.link and "/do/" not in route.pattern),
        *(
            reverse(name, args=[room.party.pk])
            for name in ("admin:tables_party_change", "group-night")
        ),
        *(reverse(name, args=[group]) for name in ("group", "chat", "members")),
    ]


def stages(client, room):
    yield "setting up"
    if room.night.way.has_pads:
        press(client, room.party, "seat")
        yield "seated"
        room.play_round()
        yield "in play"
        room.do(end_early, 2)
    else:
        press(client, room.party, "call", round=0, step="next")
        yield "called"
        guests = list(room.night.guests)
        cards = {"guest": guests, "finish": "yes"} | {f"wins-{guest}": 3 for guest in guests}
        client.post(reverse("save-grid", args=[room.party.host_token]), cards)
    room.do(reveal_awards)
    assert room.night.finished
    yield "finished"


@pytest.mark.parametrize(
    ("scoring", "chosen"), [("rolls", False), ("winners", True), ("cards", True)]
)
def test_no_page_speaks_of_phones_at_any_stage(client, settings, scoring, chosen):
    host = HostFactory()
    client.force_login(host, "django.contrib.auth.backends.ModelBackend")
    room = Linked.of(8, owner=host, rules={"scoring": scoring}, seated=False)
    room.do(set_wifi, "Maple Guest", "bunco-night")
    press(client, room.party, "board-code", scores="yes")
    assert "QR code" in words_of_phones(board(client, room.party))
    if chosen:
        press(client, room.party, "choose-phones", phones="no")
    else:
        settings.PHONES_CAN_JOIN, settings.PUBLIC_URL = False, "https://bunco.example"
    found, opened, pages = {}, set(), pages_of(room)
    for stage in stages(client, room):
        for page in [*pages]:
            reply = client.get(page)
            if reply.status_code == 405:
                pages.remove(page)
            elif reply.status_code == 200 and "html" in reply["Content-Type"]:
                opened.add(page)
                found |= dict.fromkeys(words_of_phones(reply.text), (stage, page))
    assert len(opened) > 2 * len(SHEETS)
    assert found == {}


@pytest.mark.parametrize(
    ("guests", "scoring", "page", "arguments"),
    [
        (13, "winners", "room-pad", []),
        (40, "winners", "room-pad", []),
        (13, "rolls", "room-pad", []),
        (4, "rolls", "pad", [1]),
    ],
)
def test_the_next_thing_to_do_is_on_this_screen(client, guests, scoring, page, arguments):
    evening = Evening.of(guests, rules={"scoring": scoring}, phones=False)
    address = reverse(page, args=[evening.party.scorekeeper_token, *arguments])
    for _ in range(2):
        primary = re.findall(
            r'class="button primary"\s+href="(.*?)"', console(client, evening.party)
        )
        assert primary == [address]
        assert console(client, evening.party).count(address) == 1
        evening.play_round()


@pytest.mark.parametrize(("guests", "every_roll"), [(4, True), (8, False)])
def test_only_one_table_is_told_to_tap_every_roll_on_the_one_screen(client, guests, every_roll):
    party = Evening.of(guests, phones=False).party
    rules = client.get(reverse("how-we-play", args=[party.guest_token])).text
    to_set_out = client.get(reverse("setting-out", args=[party.host_token])).text
    assert ("tap each scoring roll" in rules) == every_roll
    assert ("this screen for who won" in to_set_out) != every_roll


def test_the_tablet_names_parting_partners_once_and_drops_the_last_moves_at_the_bell(client):
    evening = Evening.of(8, rules={"scoring": "winners"}, phones=False)
    tablet = reverse("room-pad", args=[evening.party.scorekeeper_token])
    evening.do(set_playing, evening.id("Bea"), playing=False, when=When.NEXT_ROUND)
    evening.play_round()
    moves = re.findall("<li><span>(.*?)</span> <b>(.*?)</b>", unescape(client.get(tablet).text))
    assert moves[:3] == [
        ("Ann & Cleo", "Stay at Head table"),
        ("Bea", "Leaving"),
        ("Dee", "Go to Table 2"),
    ]
    assert "went past" not in client.get(tablet).text
    press(client, evening.party, "ring-bell", round=2)
    assert client.get(tablet).text.count("went past") == 2


@pytest.mark.parametrize("scoring", WAYS)
def test_the_board_the_cards_and_the_door_open_from_the_console(client, scoring):
    party = Evening.of(28, rules={"scoring": scoring}, phones=False).party
    links = set(re.findall('href="(.*?)"', console(client, party)))
    assert links >= {
        reverse("board", args=[party.guest_token]),
        reverse("everyone", args=[party.scorekeeper_token]),
        reverse("door", args=[party.door_token]),
    }


def test_the_choice_travels_in_the_party_file_and_can_be_taken_back(client):
    evening = Evening.of()
    assert "phones" not in evening.exported
    assert "This room has no phones" in console(client, evening.party)
    press(client, evening.party, "choose-phones", phones="no")
    copy = load(evening.exported)
    assert "QR code" not in board(client, copy)
    assert "Let phones join" in console(client, copy)
    press(client, copy, "choose-phones", phones="yes")
    assert "QR code" in board(client, copy)


def test_a_page_of_codes_that_was_left_open_goes_back_to_the_console(client):
    token = Evening.of(phones=False).party.host_token
    reply = client.get(reverse("nights-code", args=[token]), headers={"hx-request": "true"})
    assert reply["HX-Redirect"] == reverse("console", args=[token])


def test_where_no_phone_can_join_there_is_no_choice_and_the_file_stays_as_it_came(client, settings):
    settings.PHONES_CAN_JOIN = False
    evening = Evening.of()
    assert "choose-phones" not in console(client, evening.party)
    assert "phones" not in evening.exported


@pytest.mark.parametrize(
    ("guests", "scoring", "has_a_code"),
    [(24, "winners", False), (25, "winners", True), (12, "rolls", True)],
)
def test_an_older_partys_board_is_as_its_host_left_it(client, guests, scoring, has_a_code):
    party = Evening.of(guests, rules={"scoring": scoring}, board_code_scores=False).party
    assert ("QR code" in board(client, party)) is has_a_code


def test_taking_the_nights_code_off_the_board_leaves_the_room_its_phones(client):
    evening = Evening.of(rules={"scoring": "winners"})
    press(client, evening.party, "board-code", scores="no")
    assert "Scan for your seat and your card" in board(client, load(evening.exported))
