"""Late guests, leavers and swaps."""

import pytest

from bunco_night.play.arrivals import add_late_guests
from bunco_night.screens.console.guest_details import guest_details
from scoring.services.corrections import remove_entry
from scoring.services.rounds import seat_first_round
from scoring.services.seats import When, set_playing, swap_seats
from tables.rules.places import Place
from tests.evening import Evening, load
from tests.stored import refused

pytestmark = pytest.mark.django_db


def arrive(evening, name, **choices):
    evening.do(add_late_guests, [name])
    return evening.do(set_playing, evening.id(name), playing=True, **choices)


def leave(evening, name, **choices):
    return evening.do(set_playing, evening.id(name), playing=False, **choices)


def test_a_thirteenth_guest_opens_a_fourth_table_with_three_blanks_and_no_losses():
    evening = Evening.of(12)
    for _ in range(3):
        evening.play_round()
    before = evening.night.current.places

    assert arrive(evening, "Zoe") == "Zoe joined in round 4."
    after = evening.night.current.places
    assert (evening.card("Zoe").marks, evening.card("Zoe").losses) == ("---?", 0)
    assert after[evening.id("Zoe")].table == 4
    assert sum(after[guest] != place for guest, place in before.items()) == 1


def test_a_late_guest_waits_for_a_ghost_that_has_rolled_and_its_partner_keeps_the_bunco():
    evening = Evening.of(3)
    evening.tap((1, 4), "bunco")
    assert arrive(evening, "Zoe") == "Zoe joins after round 1."

    evening.finish(1)
    assert (evening.card("Zoe").marks, evening.card("Zoe").buncos) == ("-?", 0)
    assert evening.card("Bea").buncos == 1


def test_a_late_guest_takes_the_ghosts_seat_at_the_table_that_has_not_begun():
    evening = Evening.of(6)
    evening.tap("Ann", "one")
    arrive(evening, "Zoe")
    assert evening.seating() == [["Ann", "Bea", "Cleo", "Ghost"], ["Dee", "Eve", "Fay", "Zoe"]]


def test_joining_now_is_refused_at_a_table_that_has_begun():
    evening = Evening.of(3)
    evening.tap("Ann", "one")
    evening.do(add_late_guests, ["Zoe"])
    with refused("Head table has already begun"):
        evening.do(set_playing, evening.id("Zoe"), playing=True, when=When.NOW)


def test_a_ghost_takes_a_leavers_seat_in_mid_round_and_the_leaver_keeps_their_bunco():
    evening = Evening.of(4)
    evening.tap("Dee", "bunco")
    assert leave(evening, "Dee", when=When.NOW) == "Dee left in round 1."
    assert (evening.seating(), evening.totals()) == ([["Ann", "Bea", "Cleo", "Ghost"]], (0, 21))

    evening.finish(1)
    for night in (evening, Evening(load(evening.exported))):
        assert (night.card("Dee").marks, night.card("Dee").buncos) == ("--", 1)
        assert (night.card("Bea").marks, night.card("Bea").buncos) == ("W?", 0)


def test_a_ghosts_partner_cannot_leave_a_round_in_play_to_two_ghosts():
    evening = Evening.of(3)
    evening.tap("Ann", "one")
    with refused("Bea is rolling for a ghost"):
        leave(evening, "Bea", when=When.NOW)


def test_when_a_ghosts_partner_leaves_the_seats_are_mended():
    evening = Evening.of(3)
    assert leave(evening, "Bea") == "Bea left in round 1."
    assert evening.seating() == [["Ann", "Cleo", "Ghost", "Ghost"]]


def test_a_leaver_closes_the_last_table_and_keeps_her_card():
    evening = Evening.of(5)
    evening.tap("Ann", "bunco")
    assert leave(evening, "Ann") == "Ann leaves after round 1."

    evening.play_round()
    assert [set(seats) for seats in evening.seating()] == [{"Bea", "Cleo", "Dee", "Eve"}]
    assert (evening.card("Ann").marks, evening.card("Ann").buncos) == ("W-", 1)


def test_the_last_two_guests_cannot_leave():
    evening = Evening.of(2)
    with refused("at least 2 guests"):
        leave(evening, "Ann")


def test_a_ninth_guest_makes_two_tables_of_singles():
    evening = Evening.of(8, rules={"format": "singles"})
    evening.do(add_late_guests, ["Zoe"])
    evening.do(set_playing, evening.id("Zoe"), playing=True)
    assert [tally.shape for tally in evening.night.current.tallies] == [(4, 4, 2), (5, 5, 2)]


def test_the_host_sees_the_moves_first_and_gets_only_those():
    evening = Evening.of(4)
    evening.do(add_late_guests, ["Zoe"])
    zoe = evening.id("Zoe")
    shown = guest_details(evening.night, zoe)
    assert set(shown["moves"][1:]) == {
        "Dee goes to Table 2, seat 2.",
        "Zoe goes to Table 2, seat 1.",
    }

    leave(evening, "Ann")
    with refused("Look at the moves again"):
        evening.do(set_playing, zoe, playing=True, when=When.NOW, moves_seen=shown["plan"].name)


def test_moving_ann_into_a_taken_seat_swaps_the_two():
    evening = Evening.of(8)
    evening.do(swap_seats, 1, evening.id("Ann"), Place(2, 3))
    assert evening.seating() == [["Gail", "Bea", "Cleo", "Dee"], ["Eve", "Fay", "Ann", "Hope"]]
    assert evening.history == ["Swapped Ann and Gail in round 1."]


def test_rolls_follow_their_roller_round_the_table():
    evening = Evening.of(4)
    evening.tap("Ann", "mini")
    evening.tap("Bea", "one")
    evening.do(swap_seats, 1, evening.id("Ann"), Place(1, 2))
    assert (evening.card("Ann").minis, evening.totals()) == (1, (1, 5))


@pytest.mark.parametrize("roller", [(2, 2), (2, 4)], ids=["her own", "her ghost's"])
def test_a_guest_cannot_change_tables_and_leave_a_bunco_to_somebody_else(roller):
    evening = Evening.of(7)
    evening.tap(roller, "bunco")
    with refused("Fay has already scored at Table 2"):
        evening.do(swap_seats, 1, evening.id("Fay"), Place(1, 1))


def test_a_swap_cannot_pair_two_ghosts():
    evening = Evening.of(6)
    with refused("Two ghosts cannot be a pair"):
        evening.do(swap_seats, 1, evening.id("Bea"), Place(2, 4))


def test_the_first_round_is_seated_once_and_reshuffled_only_before_play():
    evening = Evening.of(12, seated=False)
    evening.do(seat_first_round)
    seats = evening.seating()
    evening.do(seat_first_round)
    assert evening.seating() == seats

    evening.tap("Ann", "one")
    with refused("Play has begun"):
        evening.do(seat_first_round, again=True)


def test_a_leavers_bunco_is_still_theirs_on_the_console_and_in_the_history(client):
    evening = Evening.of(8)
    evening.tap("Dee", "bunco")
    leave(evening, "Dee", when=When.NOW)
    page = client.get(f"/console/{evening.party.host_token}/round/1/table/1/")
    assert "Dee Bunco" in page.text
    (bunco,) = evening.night.current.tally(1).rolls
    assert evening.do(remove_entry, 1, 1, bunco.key).startswith("Removed Dee Bunco")
