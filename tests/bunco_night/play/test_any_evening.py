"""Anything that pads and the console can do, in any order, with the invariants after each step."""

import os
from contextlib import suppress
from itertools import count
from random import Random

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from awards.queries import load_prizes
from awards.services import choose_winners
from bunco_night.party_file.exporting import export_party
from bunco_night.play.arrivals import add_late_guests
from bunco_night.play.flow import play_another_game
from scoring.rules.rolls import points_by_kind
from scoring.services.bell import ring_bell, start_clock, take_back_bell
from scoring.services.corrections import (
    add_entry,
    hand_over_traveler,
    remove_entry,
    settle_uncounted_tap,
)
from scoring.services.results import declare_result, finish_table, reopen_table
from scoring.services.rounds import end_early
from scoring.services.seats import When, set_playing, swap_seats
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.services.guests import remove_guest
from tests.evening import Evening, load
from tests.random_parties import random_awards, random_pot, random_rules
from tests.referee import check_results, check_seats

# Each step makes its own choices, among whatever the night holds by then.
step = rule(rng=st.integers(0, 2**32).map(Random))
EVENINGS = int(os.environ.get("BUNCO_EVENINGS", 4))
STEPS = 50
# It costs more than the other checks together, and what it finds lasts for many steps.
STEPS_BETWEEN_IMPORTS = 4


class AnyEvening(RuleBasedStateMachine):
    @initialize(rng=st.integers(0, 2**32).map(Random))
    def sit_down(self, rng):
        rules, guests = random_rules(rng) | {"ghosts": rng.random() < 0.6}, rng.randint(2, 13)
        self.evening = Evening.of(
            guests, rules=rules, awards=random_awards(rng), pot=random_pot(rng)
        )
        self.unsent, self.sent, self.numbers = [], [], count()
        self.rounds_walked_out_of, self.steps = [], count()
        self.attempt(start_clock, 1)

    def attempt(self, service, *args, **kwargs):
        with suppress(Refusal):
            self.evening.do(service, *args, **kwargs)

    def any_tally(self, rng, latest=1):
        return rng.choice(rng.choice(self.evening.night.rounds[-latest:]).tallies)

    def any_guest(self, rng):
        return rng.choice(list(self.evening.night.guests))

    def any_roll(self, rng, tally):
        place = Place(tally.number, rng.randint(1, len(tally.seats)))
        return place, rng.choice(list(points_by_kind(tally.rules, tally.target)))

    def any_taps(self, rng):
        rolls = [self.any_roll(rng, self.any_tally(rng)) for _ in range(3)]
        return [self.evening.prepare_tap(*roll) for roll in rolls]

    def send(self, taps):
        self.evening.send(*taps)
        self.sent += taps
        played = self.evening.night.rounds
        known = {r.key for each in played for tally in each.tallies for r in tally.rolls}
        known |= {key for each in played for tally in each.tallies for key in tally.undone}
        for tap in taps:
            assert (tap.undoes or tap.key) in known or {tap.key, tap.undoes} & set(
                self.evening.night.turned_away
            ), "A tap was lost"

    @step
    def tap(self, rng):
        self.send(self.any_taps(rng))

    @step
    def tap_with_no_signal(self, rng):
        self.unsent += self.any_taps(rng)

    @precondition(lambda self: self.unsent)
    @rule()
    def signal_returns(self):
        self.send(self.unsent)
        self.unsent = []
        before = self.evening.exported
        self.evening.send(*self.sent[-3:])
        assert self.evening.exported == before, "A retry changed something"

    @precondition(lambda self: self.sent)
    @step
    def undo(self, rng):
        tap = rng.choice([tap for tap in self.sent if not tap.undoes][-4:])
        self.send([self.evening.prepare_undo(tap)])

    @step
    def finish(self, rng):
        tally = self.any_tally(rng)
        where = tally.round_number, tally.number
        self.attempt(finish_table, *where, totals_seen=tally.totals, confirmed=True)

    @step
    def finish_the_round_on_paper(self, rng):
        night = self.evening.night
        for tally in night.current.tallies:
            if not tally.finish:
                winner = rng.choice(tally.shape.outcomes)
                self.evening.do(declare_result, tally.round_number, tally.number, winner=winner)
        after = self.evening.night
        if not after.finished:
            assert len(after.rounds) == len(night.rounds) + 1
            assert set(after.current.places) == set(after.playing)
            self.attempt(start_clock, len(after.rounds))

    @step
    def reopen(self, rng):
        tally = self.any_tally(rng, latest=2)
        self.attempt(reopen_table, tally.round_number, tally.number)

    @step
    def correct(self, rng):
        tally, seats = self.any_tally(rng, latest=3), self.evening.exported["rounds"]
        number = tally.round_number
        if tally.rolls and rng.random() < 0.5:
            self.attempt(remove_entry, number, tally.number, rng.choice(tally.rolls).key)
        elif tally.finish and rng.random() < 0.5:
            winner = rng.choice(tally.shape.outcomes)
            self.attempt(declare_result, number, tally.number, winner=winner, correcting=True)
        else:
            self.attempt(add_entry, number, *self.any_roll(rng, tally), f"k{next(self.numbers)}")
        assert seats_in(self.evening.exported["rounds"]) == seats_in(seats)

    @step
    def settle_a_late_tap(self, rng):
        if tap := self.evening.party.uncounted_taps.filter(settled=False).last():
            self.attempt(settle_uncounted_tap, tap.key, count=rng.random() < 0.8)

    @step
    def arrive(self, rng):
        name = f"Late {next(self.numbers)}"
        self.attempt(add_late_guests, [name])
        if guest := self.evening.party.guests.filter(name=name).first():
            self.attempt(set_playing, guest.pk, playing=True, when=rng.choice(list(When)))

    @step
    def leave_or_come_back(self, rng):
        guest = self.any_guest(rng)
        playing, before = not self.evening.night.guests[guest].playing, self.evening.night.current
        self.attempt(set_playing, guest, playing=playing, when=rng.choice(list(When)))
        lost_a_seat = guest in before.places and guest not in self.evening.night.current.places
        if lost_a_seat and before.tables_begun:
            self.rounds_walked_out_of.append(before.round_id)
        if not playing:
            self.attempt(remove_guest, guest)

    @step
    def swap(self, rng):
        tally = self.any_tally(rng)
        place, _ = self.any_roll(rng, tally)
        self.attempt(swap_seats, tally.round_number, self.any_guest(rng), place)

    @step
    def hand_over(self, rng):
        self.attempt(hand_over_traveler, self.any_guest(rng))

    @step
    def ring_or_end_or_play_on(self, rng):
        service = rng.choice([ring_bell, take_back_bell, end_early, play_another_game])
        self.attempt(service, len(self.evening.night.rounds))

    @step
    def record_roll_offs(self, rng):
        for verdict in load_prizes(self.evening.party, self.evening.night).verdicts:
            if verdict.awaits_host:
                self.attempt(
                    choose_winners, verdict.plan.award_id, [rng.choice(verdict.candidates)]
                )

    @invariant()
    def seats_cards_awards_and_money_are_right(self):
        file, results = self.evening.exported, self.evening.results
        numbers = {played.round_id: played.number for played in self.evening.night.rounds}
        check_seats(file, [numbers.get(round_id) for round_id in self.rounds_walked_out_of])
        check_results(file, results)
        assert self.evening.party.finished == results["finished"]
        assert all(table["finished"] for past in file["rounds"][:-1] for table in past["tables"])

    @invariant()
    def export_import_and_export_again_gives_the_same_file(self):
        if next(self.steps) % STEPS_BETWEEN_IMPORTS:
            return
        exported = export_party(self.evening.party)
        copy = Evening(load(exported))
        assert export_party(copy.party) == exported
        assert copy.results == self.evening.results


def seats_in(rounds):
    return [[table["seats"] for table in played["tables"]] for played in rounds]


# Real commits, so that each step catches up a remembered night while the export reads afresh.
@pytest.mark.django_db(transaction=True)
def test_no_order_of_events_breaks_a_night():
    quick = settings(max_examples=EVENINGS, stateful_step_count=STEPS, phases=[Phase.generate])
    run_state_machine_as_test(AnyEvening, settings=quick)
