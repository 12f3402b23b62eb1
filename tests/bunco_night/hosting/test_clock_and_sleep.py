from datetime import timedelta

import pytest
from django.utils import timezone

from bunco_night.live.in_play import SECONDS_AFTER_A_CHANGE, SECONDS_ONCE_FINISHED, PartiesInPlay
from bunco_night.live.timekeeper import SECONDS_ASLEEP, advance_clocks
from scoring.models import Clock
from scoring.services.bell import pause_clock, start_clock
from tests.bunco_night.live.phones import Phones
from tests.double_click import wait_until
from tests.evening import Evening, load
from tests.party_files import party_file
from tests.real_server import RealServer

TIMED = {"bell": "timer", "timer_seconds": 60}
HOURS = timedelta(hours=3)


@pytest.fixture
def timed(db):
    evening = Evening.of(4, rules=TIMED)
    evening.do(start_clock, 1)
    return evening


def test_a_round_keeps_its_time_when_the_system_clock_goes_back(timed):
    before = timezone.now()
    now = before - HOURS
    advance_clocks(before, now)
    seconds = timed.night.current.countdown.seconds_left
    assert 50 < seconds <= 60
    assert timed.night.current.countdown.ends_at == now + timedelta(seconds=seconds)

    for second in range(seconds):
        assert not timed.night.current.bell
        advance_clocks(now + timedelta(seconds=second), now + timedelta(seconds=second + 1))
    assert timed.night.current.bell


def test_a_pause_in_the_instant_that_the_system_clock_goes_back_adds_no_time(timed):
    Clock.objects.update(ends_at=timezone.now() + HOURS)
    timed.do(pause_clock, 1)
    assert Evening(load(timed.exported)).night.current.countdown.seconds_left == 60


def test_a_laptop_that_sleeps_for_hours_wakes_with_the_clock_paused(timed):
    before = timezone.now()
    advance_clocks(before, before + HOURS)
    assert timed.night.current.countdown == (60, None)
    assert not timed.night.current.bell


@pytest.mark.slow
def test_a_served_round_keeps_the_laptop_awake_and_is_paused_by_a_sleep_all_the_same(tmp_path):
    with RealServer(tmp_path) as server, Phones(server.load(party_file(4, rules=TIMED))) as phones:
        pad, log = phones.pad(1), tmp_path / "data" / "bunco-night.log"
        wait_until(lambda: log.exists() and "Keeping the laptop awake" in log.read_text(), "waking")
        phones.press("start-clock", round=1)
        server.stall(seconds=SECONDS_ASLEEP + 1).join()
        pad.wait_for("clock", "Paused")


def test_a_party_is_in_play_until_it_is_left_alone_or_its_awards_are_over(db):
    evening, watched, clock = Evening.of(4, rules={"targets": [1, 2]}), [], [0]
    in_play = PartiesInPlay(lambda: watched, lambda: clock[0])
    assert not in_play.exist()

    evening.play_round()
    assert in_play.exist()
    clock[0] += SECONDS_AFTER_A_CHANGE
    assert not in_play.exist()
    watched.append(evening.party.pk)
    assert in_play.exist()

    evening.play_round()
    assert in_play.exist()
    clock[0] += SECONDS_ONCE_FINISHED
    assert not in_play.exist()
