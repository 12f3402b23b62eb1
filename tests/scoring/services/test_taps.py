from dataclasses import replace

import pytest

from scoring.services.bell import start_clock
from scoring.services.corrections import settle_uncounted_tap
from scoring.services.seats import swap_seats
from tables.rules.places import Place
from tests.evening import Evening, load
from tests.party_files import party_file
from tests.stored import nothing_changes, refused

pytestmark = pytest.mark.django_db


def waiting(evening):
    return list(evening.party.uncounted_taps.filter(settled=False).values_list("key", flat=True))


def test_four_buncos_at_two_tables_are_all_credited_with_their_points():
    evening = Evening.of(12)
    taps = [evening.prepare_tap(name, "bunco") for name in ("Ida", "Ida", "Jo", "Eve")]
    for tap in taps:
        assert evening.send(tap) == []

    assert [evening.card(name).buncos for name in ("Ida", "Jo", "Eve")] == [2, 1, 1]
    assert (evening.totals(2), evening.totals(3)) == ((21, 0), (42, 21))
    assert evening.night.current.bell is None


def test_undoing_a_bunco_takes_back_its_points_its_count_the_traveler_and_the_bell():
    evening = Evening.of(8)
    evening.tap("Eve", "bunco")
    wrong = evening.tap("Ann", "bunco")
    assert (evening.results["traveler"], bool(evening.night.current.bell)) == ("Ann", True)

    evening.undo(wrong)
    assert (evening.totals(), evening.card("Ann").buncos) == ((0, 0), 0)
    assert (evening.results["traveler"], evening.night.current.bell) == ("Eve", None)


def test_an_entry_five_back_can_be_removed_alone():
    evening = Evening.of(4)
    wrong = evening.tap("Bea", "mini")
    for _ in range(5):
        evening.tap("Ann", "one")
    evening.undo(wrong)
    assert evening.totals() == (5, 0)


def test_a_queue_with_an_undo_lands_once_and_in_order_however_often_it_is_sent():
    evening = Evening.of(4)
    taps = [evening.prepare_tap("Ann", kind) for kind in ("one", "two", "bunco", "mini", "one")]
    queue = [*taps, evening.prepare_undo(taps[2])]
    assert evening.send(*queue[:2]) == evening.send(*queue, *queue) == []

    with nothing_changes():
        assert evening.send(*queue) == []
    kinds = [roll.kind for roll in evening.night.current.tally(1).rolls]
    assert kinds == ["one", "two", "mini", "one"]


def test_a_bunco_retried_after_its_round_is_over_is_one_bunco_and_no_complaint():
    evening = Evening.of(4)
    bunco = evening.tap("Ann", "bunco")
    evening.finish(1)
    with nothing_changes():
        assert evening.send(bunco) == []


def test_round_seven_is_for_ones_again():
    evening = Evening.of(4, rules={"games": 2})
    for _ in range(6):
        evening.play_round()
    evening.tap((1, 1), "one")

    assert evening.night.current.target == 1
    assert [played.tally(1).totals for played in evening.night.rounds] == [(1, 0)] * 7


def test_a_tap_from_a_phone_that_slept_waits_for_the_host_who_counts_it_once_in_its_round():
    evening = Evening.of(4)
    late = evening.prepare_tap("Cleo", "bunco")
    evening.play_round()
    assert evening.send(late) == evening.send(late) == ["Round 1 is over."]
    assert (evening.totals(), waiting(evening)) == ((0, 0), [late.key])

    for _ in range(2):
        evening.do(settle_uncounted_tap, late.key, count=True)
    assert (evening.card("Cleo").buncos, evening.card("Cleo").points) == (1, 22)
    assert (evening.totals(), waiting(evening)) == ((0, 0), [])
    assert evening.history == ["Added Cleo Bunco at Head table, round 1."]


def test_a_dismissed_tap_never_counts():
    evening = Evening.of(4)
    late = evening.prepare_tap("Cleo", "bunco")
    evening.play_round()
    evening.send(late)
    evening.do(settle_uncounted_tap, late.key, count=False)
    evening.send(late)

    assert (evening.card("Cleo").buncos, waiting(evening)) == (0, [])
    assert evening.history == ["Dismissed Cleo Bunco (round 1)."]


def test_a_late_tap_and_its_own_undo_leave_the_host_nothing_to_decide():
    evening = Evening.of(4)
    late = evening.prepare_tap("Cleo", "bunco")
    evening.play_round()
    evening.send(late, evening.prepare_undo(late))
    assert waiting(evening) == []


def test_a_late_undo_removes_its_entry_once_the_host_counts_it():
    evening = Evening.of(4)
    undo = evening.prepare_undo(evening.tap("Ann", "bunco"))
    evening.play_round()
    assert evening.send(undo) == ["Round 1 is over."]
    assert evening.card("Ann").buncos == 1

    evening.do(settle_uncounted_tap, undo.key, count=True)
    assert evening.card("Ann").buncos == 0


def test_a_tap_made_at_a_table_that_has_since_broken_up_is_counted_where_its_roller_now_sits():
    evening = Evening.of(8)
    stale = evening.prepare_tap("Ann", "mini")
    for name, seat in (("Ann", 2), ("Bea", 1), ("Cleo", 3)):
        evening.do(swap_seats, 1, evening.id(name), Place(2, seat))
    assert evening.send(stale) == ["The seats at this table had changed."]

    evening.do(settle_uncounted_tap, stale.key, count=True)
    assert (evening.totals(1), evening.totals(2)) == ((0, 0), (0, 5))


def test_a_tap_that_cannot_be_counted_stays_on_the_hosts_list():
    evening = Evening.of(4)
    wipeout = evening.prepare_tap("Ann", "wipeout")
    assert evening.send(wipeout) == ["These rules have no wipeout when the target is 1."]
    with refused("no wipeout"):
        evening.do(settle_uncounted_tap, wipeout.key, count=True)


def test_a_finished_table_takes_no_more_taps():
    evening = Evening.of(8)
    evening.tap("Ann", "one")
    evening.finish(1)
    reasons = evening.send(evening.prepare_tap("Bea", "bunco"))
    assert reasons == ["This table had already finished round 1."]


def test_a_timed_round_takes_taps_only_after_start():
    evening = Evening.of(4, rules={"bell": "timer"})
    reasons = evening.send(evening.prepare_tap("Ann", "one"))
    assert reasons == ["The host had not started round 1."]

    evening.do(start_clock, 1)
    evening.tap("Ann", "one")
    assert evening.totals() == (1, 0)


def test_dice_must_agree_with_the_button():
    evening = Evening.of(4)
    tap = replace(evening.prepare_tap("Ann", "bunco"), dice=(2, 2, 2))
    assert evening.send(tap) == ["Those dice are not a bunco."]


def test_a_table_takes_a_thousand_entries_and_no_more():
    content = party_file(4)
    content["rounds"][0]["entries"] = [{"table": 1, "seat": 1, "kind": "one"}] * 999
    evening = Evening(load(content))
    reasons = evening.send(evening.prepare_tap("Bea", "one"), evening.prepare_tap("Bea", "one"))

    assert reasons == ["A table can have at most 1,000 entries in a round."]
    assert evening.totals() == (999, 1)
