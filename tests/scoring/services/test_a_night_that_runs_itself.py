"""A timed night on paper, with a minute to play and twenty seconds to change tables."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone

from bunco_night.live.timekeeper import advance_clocks
from bunco_night.play.parties import change_rules
from scoring.services.bell import (
    pause_clocks_after_restart,
    start_clock,
    take_back_bell,
    tick_clocks,
)
from tests.evening import Evening, load
from tests.paper_nights import PaperNight, paper_file
from tests.stored import nothing_changes, refused

pytestmark = pytest.mark.django_db
RULES = {"bell": "timer", "timer_seconds": 60, "change_seconds": 20, "targets": [1, 2, 3]}


class Timed(PaperNight):
    def wait(self, seconds, workers=1):
        """From when the running clock stood where it does."""
        left, ends_at = self.stored_clock
        now = ends_at - timedelta(seconds=left) if ends_at else timezone.now()
        for second in range(5, seconds + 1, 5):
            for _ in range(workers):
                tick_clocks(now + timedelta(seconds=second))
        return self.state

    @property
    def stored_clock(self):
        clock = self.party.rounds.filter(called=True)
        return clock.values_list("clock__seconds_left", "clock__ends_at").get()

    @property
    def state(self):
        """The round, whether its bell has rung, and the seconds on a clock that is running."""
        played, (left, ends_at) = self.night.announced, self.stored_clock
        return played.number, played.bell is not None, ends_at and left


def paper(**rules):
    return paper_file(dict.fromkeys(["Ann", "Bea"]), rules=RULES | rules)


@pytest.fixture
def night(client):
    started = Timed(client, load(paper()))
    started.call(0)
    return started


@pytest.mark.parametrize("workers", [1, 2])
def test_one_tap_plays_every_round_and_the_last_bell_stops_it(night, workers):
    states = [night.wait(seconds, workers) for seconds in (55, 5, 15, 5, 60, 20, 60, 600)]
    assert states == [
        *[(1, False, 5), (1, True, 20), (1, True, 5), (2, False, 60)],
        *[(2, True, 20), (3, False, 60), (3, True, None), (3, True, None)],
    ]
    assert (night.night.rules.games, night.night.finished) == (1, False)


def test_the_board_and_the_console_count_down_to_the_next_round_without_ringing_for_it(night):
    night.call(1, "ring")
    assert "Change tables" in night.board
    for page in (night.board, night.client.get(night.console).text):
        assert "until round 2" in page
        assert re.findall('data-rings="([a-z]+)', page) == ["bell"]


def test_pause_holds_the_countdown_even_if_it_is_tapped_a_round_late(night):
    night.call(1, "ring")
    night.call(1, "pause-clock")
    assert night.wait(600) == (1, True, None)
    night.call(1, "start-clock")
    assert night.wait(20) == (2, False, 60)
    night.call(1, "pause-clock")
    night.call(1, "next")
    assert night.wait(600) == (2, False, None)


def test_a_break_holds_the_next_round_until_it_is_ended(night):
    night.client.post(f"{night.console}do/plan-break/", {"after": 1})
    assert (night.wait(600), night.night.on_break) == ((2, False, None), True)
    night.client.post(f"{night.console}do/plan-break/")
    assert night.state == (2, False, 60)


def test_a_restart_or_a_sleep_holds_the_countdown_where_it_stood(night):
    night.wait(65)
    pause_clocks_after_restart()
    assert Evening(load(night.exported)).exported["called"] == {
        "round": 1,
        "rung": True,
        "seconds_left": 15,
    }
    night.call(1, "start-clock")
    assert night.state == (1, True, 15)
    advance_clocks(timezone.now(), timezone.now() + timedelta(hours=1))
    assert night.state == (1, True, None)


def test_taking_back_the_bell_stops_the_countdown(night):
    night.call(1, "ring")
    night.do(take_back_bell, 1)
    assert night.wait(600) == (1, False, None)


def test_turning_the_rule_off_in_a_countdown_calls_no_round(night):
    night.call(1, "ring")
    night.do(change_rules, replace(night.night.rules, change_seconds=0))
    assert night.wait(600) == (1, True, None)


def test_finishing_in_a_countdown_stops_it(night):
    night.call(1, "ring")
    night.type({"Ann": {"wins": 1}}, finish="yes")
    with nothing_changes():
        tick_clocks(timezone.now() + timedelta(hours=1))


def test_the_console_says_beforehand_when_play_will_end_and_it_comes_true(client):
    night = Timed(client, load(paper()))
    before = client.get(night.console).text
    assert ("Play takes 4 minutes" in before, 'data-from-now="220"' in before) == (True, True)
    night.call(0)
    promised = set()
    for seconds in (0, 60, 20, 80):
        night.wait(seconds)
        promised.add(int(re.search(r'data-last-at="(\d+)', client.get(night.console).text)[1]))
    assert promised == {int(night.stored_clock[1].timestamp() * 1000)}


def test_a_night_on_phones_waits_for_its_results_whatever_the_rule_says():
    evening = Evening.of(4, rules=RULES)
    evening.do(start_clock, 1)
    tick_clocks(timezone.now() + timedelta(seconds=61))
    assert evening.night.announced.countdown == (0, None)


@pytest.mark.parametrize("seconds", [-1, 9, 3601])
def test_the_time_to_change_tables_is_none_or_from_ten_seconds_to_an_hour(seconds):
    with refused("change_seconds must be 0 for no countdown, or from 10 to 3600"):
        load(paper(change_seconds=seconds))
