"""The console, the board and the card finder, with more tables than fit on a screen."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from bunco_night.screens.finding import find_guests
from tests.evening import Evening, load
from tests.party_files import party_file

pytestmark = pytest.mark.django_db


def hall(guests, still_out):
    """Round 1, in which Us has won at every table but these."""
    content = party_file(guests, rules={"movement": "ladder"})
    for number, table in enumerate(content["rounds"][0]["tables"], 1):
        if number not in still_out:
            table |= {"finished": True, "declared": {"winner": 1}}
    return load(content)


def console(client, party, page="", **query):
    return client.get(reverse("console", args=[party.host_token]) + page, query)


def board(client, party):
    return client.get(reverse("board", args=[party.guest_token])).text


def test_the_console_leads_with_the_tables_still_out(client):
    page = console(client, hall(1_000, {17, 140, 201, 250})).text
    linked = [int(number) for number in re.findall(r"/round/1/table/(\d+)/", page)]
    assert linked == [17, 140, 201, 250, *range(1, 9)]
    assert "Waiting for tables 17, 140, 201 and 250." in page
    assert "See all 250 tables" in page


def test_stragglers_beyond_the_first_dozen_are_one_tap_away(client):
    out = range(5, 101, 5)
    page = console(client, hall(400, out)).text
    assert [int(number) for number in re.findall(r"/round/1/table/(\d+)/", page)] == list(out)
    assert "Waiting for 20 tables." in page


def test_won_asks_first_only_where_the_list_can_shift_under_a_thumb(client):
    assert "Table 17: did " in console(client, hall(120, {17})).text
    assert ": did " not in console(client, hall(12, {2})).text


def test_the_host_jumps_from_table_to_table_by_number(client):
    party = hall(120, {17})
    jumped = console(client, party, "round/0/", table=17)
    assert jumped.url == reverse("table", args=[party.host_token, 1, 17])
    assert 'max="30"' in client.get(jumped.url).text
    assert "There is no table 31" in console(client, party, "round/0/", table=31).text
    assert "Go to table" not in console(client, Evening.of(120, seated=False).party).text


def test_a_halls_board_shows_names_until_most_tables_are_rolling_and_again_at_the_bell(client):
    evening = Evening.of(120)
    evening.send(*(evening.prepare_tap((table, 1), "one") for table in range(1, 16)))
    assert "Eve &amp; Gail" in board(client, evening.party)
    evening.tap((16, 1), "one")
    assert "Eve &amp; Gail" not in board(client, evening.party)
    evening.tap("Ann", "bunco")
    assert "Eve &amp; Gail" in board(client, evening.party)


def test_a_halls_board_names_the_tables_still_out_and_where_the_others_go(client):
    page = board(client, hall(120, {17, 30}))
    assert "Waiting for tables 17 and 30" in page
    assert re.findall("<small>((?:Stay at|Go to) .*?)</small>", page)[:4] == [
        "Stay at Head table",
        "Go to Table 2",
        "Go to Head table",
        "Go to Table 3",
    ]


def test_a_tie_for_the_lead_that_has_no_room_for_its_names_is_counted(client):
    def leaders(party):
        return re.findall("<li><span>(.*?)</span> <b>(.*?)</b>", board(client, party))

    assert leaders(hall(120, {17, 30})) == [("56 guests", "1")]
    assert leaders(hall(12, {2, 3})) == [("Ann", "1"), ("Cleo", "1")]
    evening = Evening.of(12)
    for roller in ("Eve", "Eve", "Ann", "Bea", "Cleo", "Dee"):
        evening.tap(roller, "bunco")
    assert leaders(evening.party) == [("Eve", "2"), ("4 others", "1")]


def test_a_search_puts_first_names_before_surnames_before_the_rest():
    night = Evening.of(["Joan", "Sue Anders", "Bea", "Ann", "Mary-Anne"], seated=False).night
    found = [night.name(guest) for guest in find_guests(night, "AN").guests]
    assert found == ["Ann", "Mary-Anne", "Sue Anders", "Joan"]


def test_a_guest_among_1000_finds_her_card_in_a_few_letters(client):
    url = reverse("cards", args=[hall(1_000, {1}).guest_token])
    assert "And 940 more" in client.get(url).text
    assert "Opal Z." in [name for _, name in client.get(url, {"name": "opa z"}).context["guests"]]


def test_no_page_asks_the_database_more_for_a_hall_than_for_a_living_room(client):
    pages = ["", "guests/", "round/1/", "round/1/table/2/", "awards/", "results.csv"]
    pages += ["print/seats/", "print/blank-cards/", "print/awards/"]
    counts = []
    for party in (hall(12, {2}), hall(240, {2})):
        urls = [reverse("console", args=[party.host_token]) + page for page in pages]
        urls += [reverse(page, args=[party.guest_token]) for page in ("board", "cards")]
        with CaptureQueriesContext(connection) as queries:
            for url in [*urls, reverse("door", args=[party.door_token])]:
                assert client.get(url).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


@pytest.mark.parametrize(
    ("guests", "extras", "offered"),
    [
        (28, {}, ["Money", "Sponsors"]),
        (12, {}, []),
        (12, {"ledger": [{"what": "Raffle", "amount": "9.00"}]}, ["Money"]),
        (12, {"sponsors": [{"name": "Corner Bakery"}]}, ["Sponsors"]),
    ],
)
def test_money_and_sponsors_are_offered_in_a_hall_or_once_in_use(client, guests, extras, offered):
    page = console(client, load(party_file(guests) | extras)).text
    assert re.findall(r"(Money|Sponsors),? and the", page) == offered
