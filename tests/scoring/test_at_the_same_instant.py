"""Writers in separate threads, each with its own connection, released together."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from scoring.queries.loading import read_nights
from scoring.services.results import finish_table
from scoring.services.taps import roll_dice
from tables.models import Party
from tables.rules.seating import guests_in
from tests.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(evening, *requests):
    ready = Barrier(len(requests))

    def on_its_own_phone(request):
        try:
            phone = Evening(Party.objects.get(pk=evening.party.pk))
            ready.wait()
            return request(phone)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as phones:
        return list(phones.map(on_its_own_phone, requests))


def sending(tap):
    return lambda phone: phone.send(tap)


def finishing(table):
    return lambda phone: phone.do(finish_table, 1, table, totals_seen=(1, 0), confirmed=True)


def test_four_buncos_in_the_same_instant_are_all_credited():
    evening = Evening.of(12)
    taps = [evening.prepare_tap(place, "bunco") for place in ((3, 1), (3, 1), (3, 2), (2, 1))]
    assert at_once(evening, *map(sending, taps)) == [[]] * 4
    assert (evening.totals(2), evening.totals(3)) == ((21, 0), (42, 21))
    assert sorted(card.buncos for card in evening.night.cards.values())[-3:] == [1, 1, 2]


def test_a_tap_that_races_its_own_retries_counts_once():
    evening = Evening.of(12)
    assert at_once(evening, *[sending(evening.prepare_tap("Ann", "mini"))] * 6) == [[]] * 6
    assert evening.totals() == (5, 0)


def test_two_phones_rolling_the_same_dice_roll_them_once():
    evening = Evening.of(4)
    seating = evening.night.current.tally(1).seating_name
    at_once(evening, *[lambda phone: roll_dice(phone.party, 1, 1, seating, 0)] * 4)
    assert len(evening.night.current.tally(1).rolls) == 1


def test_the_last_tables_finishing_together_seat_one_whole_round():
    evening = Evening.of(12)
    for table in (1, 2, 3):
        evening.tap((table, 1), "one")
    at_once(evening, *map(finishing, (1, 2, 3, 2, 3)))
    night = evening.night
    assert len(night.rounds) == 2
    assert sorted(guests_in(night.current.seating)) == sorted(night.guests)


def test_readers_racing_writers_remember_the_night_that_is_stored():
    evening = Evening.of(12)

    def scoring(table):
        return lambda phone: [phone.tap((table, 1 + n % 4), "two") for n in range(15)]

    def reading(phone):
        return [phone.night.revision for _ in range(40)]

    *_, revisions = at_once(evening, *map(scoring, (1, 2, 3)), reading)
    assert revisions == sorted(revisions)
    for night in (evening.night, *read_nights([evening.party])):
        assert [tally.totals for tally in night.current.tallies] == [(16, 14)] * 3
