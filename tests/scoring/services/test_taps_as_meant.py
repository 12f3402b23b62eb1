"""A tap belongs to the round and the people that its sender meant."""

from dataclasses import replace

import pytest

from awards.services.ceremony import reveal_awards
from scoring.services.corrections import settle_uncounted_tap
from scoring.services.results import declare_result
from scoring.services.sat_differently import pair_up, put_in_seat
from tables.rules.places import Place
from tests.evening import Evening

pytestmark = pytest.mark.django_db
WINNERS = {"scoring": "winners"}


def on_winners_pad(evening, name, phone="aaaaaa"):
    tap = evening.prepare_tap(name, "bunco")
    return replace(tap, key=f"{phone}-{tap.key}", winners_only=True)


def win(evening, table=1):
    evening.do(declare_result, evening.night.current.number, table, winner=1)


@pytest.mark.parametrize(("guests", "rounds_seated"), [(4, 2), (8, 1)])
def test_a_bunco_tapped_after_the_win_counts_in_its_round_and_can_be_undone(guests, rounds_seated):
    evening = Evening.of(guests, rules=WINNERS)
    bunco = on_winners_pad(evening, "Bea")
    win(evening)
    assert evening.send(bunco) == []
    night = evening.night
    assert [len(played.credits) for played in night.rounds] == [1, 0][:rounds_seated]
    assert (night.round(1).tally(1).winner, evening.results["traveler"]) == (1, "Bea")

    assert evening.send(replace(evening.prepare_undo(bunco), winners_only=True)) == []
    assert evening.card("Bea").buncos == 0


def test_the_nights_last_bunco_counts_after_the_win_until_the_awards_are_out():
    evening = Evening.of(4, rules={**WINNERS, "targets": [1]}, ceremony_waits=True)
    first, second = on_winners_pad(evening, "Bea"), on_winners_pad(evening, "Dee")
    win(evening)
    assert evening.send(first) == []
    evening.do(reveal_awards)
    assert evening.send(second) == ["Round 1 is over."]
    assert (evening.card("Bea").buncos, evening.card("Dee").buncos) == (1, 0)


def test_a_bunco_that_could_change_a_tallied_result_waits_for_the_host():
    evening = Evening.of(4)
    bunco = on_winners_pad(evening, "Bea")
    evening.play_round(1)
    assert evening.send(bunco) == ["Round 1 is over."]


def test_a_bunco_waits_for_the_host_once_the_next_round_has_begun():
    evening = Evening.of(4, rules=WINNERS)
    bunco = on_winners_pad(evening, "Bea")
    win(evening)
    evening.tap("Ann", "bunco")
    assert evening.send(bunco) == ["Round 1 is over."]


@pytest.mark.parametrize("together", [False, True])
def test_a_bunco_that_two_phones_tap_is_one_unless_the_host_says_two(together):
    evening = Evening.of(4, rules=WINNERS)
    taps = [on_winners_pad(evening, "Ann", phone) for phone in ("aaaaaa", "bbbbbb")]
    reasons = evening.send(*taps) if together else evening.send(taps[0]) + evening.send(taps[1])
    assert (len(reasons), evening.card("Ann").buncos) == (1, 1)
    evening.do(settle_uncounted_tap, taps[1].key, count=True)
    assert evening.card("Ann").buncos == 2


def test_two_buncos_count_from_one_phone_for_two_guests_or_a_while_apart():
    evening = Evening.of(4, rules=WINNERS)
    earlier = replace(on_winners_pad(evening, "Ann", "bbbbbb"), age=30_000)
    twice = [on_winners_pad(evening, "Ann") for _ in range(2)]
    assert evening.send(*twice, earlier, on_winners_pad(evening, "Bea", "bbbbbb")) == []
    assert (evening.card("Ann").buncos, evening.card("Bea").buncos) == (3, 1)


@pytest.mark.parametrize("round_is_over", [False, True])
def test_offline_taps_count_for_whoever_sat_there_when_another_table_takes_a_guest(round_is_over):
    evening = Evening.of(8)
    rolls = [("Ann", "one"), ("Bea", "mini"), ("Cleo", "bunco")]
    taps = [evening.prepare_tap(*roll) for roll in rolls]
    evening.do(put_in_seat, 1, Place(2, 4), evening.id("Cleo"))
    if round_is_over:
        win(evening, 1)
        win(evening, 2)
    assert len(evening.send(*taps)) == (3 if round_is_over else 0)
    for tap in taps:
        evening.do(settle_uncounted_tap, tap.key, count=True)
    assert [tally.totals for tally in evening.night.round(1).tallies] == [(22, 5), (0, 0)]
    assert (evening.card("Hope").buncos, evening.card("Cleo").buncos) == (1, 0)


def test_an_offline_tap_follows_its_roller_round_the_table():
    evening = Evening.of(4)
    taps = [evening.prepare_tap(name, "mini") for name in ("Bea", "Cleo", "Cleo")]
    evening.do(pair_up, 1, 1, 2)
    assert evening.send(*taps) == []
    assert (evening.card("Bea").minis, evening.card("Cleo").minis) == (1, 2)
