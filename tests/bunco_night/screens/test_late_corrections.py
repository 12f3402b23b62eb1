"""Whatever a pad says that the host can still count, the host can count."""

import re

import pytest

from scoring.services.corrections import settle_uncounted_tap
from scoring.services.results import declare_result
from scoring.services.sat_differently import put_in_seat
from scoring.services.seats import When, set_playing
from tables.rules.places import Place
from tests.bunco_night.screens.test_pads import WINNERS, pad, send, win
from tests.evening import Evening, load

pytestmark = pytest.mark.django_db


def give(client, evening, tap, seat):
    place = {"round": tap.round, "table": tap.table, "seating": tap.seating}
    gift = {"key": "gift", "gives": tap.key, "seat": seat, **place}
    return client.post(pad(evening, "gifts/"), [gift], content_type="application/json").json()


def on_the_console(client, evening):
    page = client.get(f"/console/{evening.party.host_token}/").text
    return re.findall(r"<b>([^<]+ \(round \d+\))</b>", page)


def settle_all(evening, *, count=True):
    for tap in evening.party.uncounted_taps.all():
        evening.do(settle_uncounted_tap, tap.key, count=count)


def buncos(evening, *names):
    return [evening.card(name).buncos for name in names]


def test_wrong_player_after_the_win_moves_the_bunco(client):
    evening = Evening.of(4, rules=WINNERS)
    bunco = evening.tap("Ann", "bunco")
    evening.do(declare_result, 1, 1, winner=1)
    assert give(client, evening, bunco, 2) == {"uncounted": {}}
    assert (buncos(evening, "Ann", "Bea"), evening.card("Ann").marks) == ([0, 1], "W?")


@pytest.mark.parametrize(("count", "counted"), [(True, [0, 1]), (False, [1, 0])])
@pytest.mark.parametrize("through_a_file", [False, True])
def test_wrong_player_that_could_change_a_result_waits_on_the_console(
    client, count, counted, through_a_file
):
    evening = Evening.of(4)
    bunco = evening.tap("Ann", "bunco")
    evening.finish(1)
    for _ in range(2):
        assert give(client, evening, bunco, 2) == {"uncounted": {"gift": "Round 1 is over."}}
    if through_a_file:
        evening = Evening(load(evening.exported))
    assert on_the_console(client, evening) == ["Give Ann Bunco to Bea (round 1)"]
    settle_all(evening, count=count)
    give(client, evening, bunco, 2)
    assert (buncos(evening, "Ann", "Bea"), on_the_console(client, evening)) == (counted, [])


def test_wrong_player_for_a_tap_that_is_itself_late_leaves_the_host_one_thing_to_count(client):
    evening = Evening.of(4)
    bunco = evening.prepare_tap("Ann", "bunco")
    evening.play_round()
    evening.send(bunco)
    give(client, evening, bunco, 3)
    assert on_the_console(client, evening) == ["Cleo Bunco (round 1)"]
    settle_all(evening)
    assert buncos(evening, "Ann", "Cleo") == [0, 1]


def test_the_host_can_count_the_late_bunco_of_a_guest_who_has_left(client):
    evening = Evening.of(8)
    bunco = evening.prepare_tap("Eve", "bunco")
    evening.do(set_playing, evening.id("Eve"), playing=False, when=When.NOW)
    assert evening.send(bunco) == ["The seats at this table had changed."]
    settle_all(evening)
    assert (buncos(evening, "Eve", "Gail"), evening.totals(2)) == ([1, 0], (21, 0))
    assert Evening(load(evening.exported)).card("Eve").buncos == 1


def test_a_late_win_goes_to_whoever_sat_there_when_another_table_takes_a_guest(client):
    evening = Evening.of(8, rules=WINNERS)
    late = win(evening, 1, 1)
    evening.do(put_in_seat, 1, Place(2, 4), evening.id("Ann"))
    assert send(client, evening, late) == []
    assert [evening.card(name).marks for name in ("Hope", "Cleo", "Ann")] == ["W", "W", "?"]


def test_a_pad_is_told_which_of_its_refused_taps_the_console_does_not_have(client):
    evening = Evening.of(4, rules=WINNERS)
    too_late = win(evening, 1, 1, "undo") | {"reopens": True}
    disputed = win(evening, 1, 2, "other")
    evening.do(declare_result, 1, 1, winner=1)
    evening.tap("Ann", "bunco")
    for _ in range(2):
        sent = client.post(pad(evening, "wins/"), [too_late, disputed], "application/json").json()
        assert (list(sent["uncounted"]), sent["not_kept"]) == (["undo", "other"], ["undo"])
