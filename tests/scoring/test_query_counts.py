"""A hall late at night asks the database no more often than a living room at the start."""

import msgspec
import pytest
from django.urls import reverse

from scoring.queries.loading import read_nights
from tests.benchmarks.big_party import big_party
from tests.evening import Evening, load

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.mark.parametrize(("guests", "rounds"), [(12, 1), (200, 7)])
def test_a_tap_and_the_reading_after_it_take_fixed_numbers_of_queries(
    client, django_assert_num_queries, guests, rounds
):
    evening = Evening(load(big_party(guests, rounds)))
    tap = msgspec.json.encode([evening.prepare_tap((2, 1), "one")])
    url = reverse("taps", args=[evening.party.scorekeeper_token])

    # The link, BEGIN, the lock, the entry, two revision numbers and COMMIT.
    with django_assert_num_queries(7):
        client.post(url, tap, "application/json")
    # The party; then in one snapshot the party again, typed cards, pairs, entries and tables.
    with django_assert_num_queries(8):
        evening.totals(2)
    with django_assert_num_queries(8):
        read_nights([evening.party])
