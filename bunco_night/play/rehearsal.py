"""A whole party played with simulated dice, through the services that the pads use."""

from collections.abc import Callable, Collection
from random import Random

from awards.queries import left_to_the_host
from awards.services import reveal_awards
from awards.services.going_on import go_on_regardless
from bunco_night.play.made_up_names import made_up_names
from bunco_night.play.paper_rehearsal import play_on_paper
from bunco_night.play.parties import create_party
from scoring.queries.nights import load_night
from scoring.rules.round_play import RoundPlay
from scoring.rules.simulation import latest_order, simulate
from scoring.rules.taps import Tap
from scoring.rules.ways import WAYS
from scoring.services.bell import ring_bell, start_clock
from scoring.services.results import declare_result, finish_table
from scoring.services.rounds import seat_first_round
from scoring.services.taps import record_taps
from tables.models import Party
from tables.rules.house_rules import HouseRules
from tables.rules.options import Kind, Scoring
from tables.rules.seating import check_head_count
from tables.services.guests import check_room_for
from tables.services.writing import writing

Report = Callable[[int, int], None]


def rehearse(
    rules: HouseRules, guest_count: int, rng: Random, report: Report = lambda done, total: None
) -> Party:
    check_room_for(guest_count)
    check_head_count(rules, guest_count)
    party = create_party(rules, made_up_names(guest_count), name="Rehearsal")
    play_to_the_end(party, rng, report)
    return party


def play_to_the_end(party: Party, rng: Random, report: Report = lambda done, total: None) -> None:
    """From wherever a new party stands. If that fails, the party is deleted."""
    history = list(party.changes.values_list("pk", flat=True))
    try:
        _play_rounds(party, rng, report)
        with writing(party, rng=rng):
            go_on_regardless(party)
        if not left_to_the_host(party, load_night(party)):
            reveal_awards(party)
    except BaseException:
        # Not one transaction, which would lock out a real party's taps for the whole rehearsal.
        with writing(party):
            party.delete()
        raise
    # The history would differ between two runs of one seed, by its times alone.
    with writing(party):
        party.changes.filter(pk__gt=max(history, default=0)).delete()


def _play_rounds(party: Party, rng: Random, report: Report) -> None:
    while not (night := load_night(party)).finished:
        if night.current and not night.current.complete:
            play_round(party, night.current.number, rng)
            report(night.current.number, night.rules.round_count)
        elif night.way.why_not_seat:
            play_on_paper(party, rng)
        else:
            seat_first_round(party, rng=rng)


def play_round(party: Party, number: int, rng: Random) -> None:
    played = load_night(party).round(number)
    rolled = simulate(played, rng)
    if played.rules.timed and not played.bell:
        start_clock(party, number)
    begun_at = latest_order(played)
    # Only phone dice enter their misses, and a table that began on them goes on so.
    dice = {t.number for t in played.tallies if any(roll.kind is Kind.MISS for roll in t.rolls)}
    if rolled.rung_after not in (None, played.rung_after):
        record_taps(party, scoring_taps(rolled, begun_at, rolled.rung_after, dice))
        ring_bell(party, number)
        begun_at = rolled.rung_after or begun_at
    record_taps(party, scoring_taps(rolled, begun_at, on_phone_dice=dice))
    for tally in rolled.tallies:
        if tally.over or tally.leader is None:
            continue
        with writing(party, rng=rng):
            if played.rules.scoring is Scoring.WINNERS:
                declare_result(party, number, tally.number, winner=tally.leader)
            else:
                finish_table(party, number, tally.number, totals_seen=tally.totals, confirmed=True)


def scoring_taps(
    rolled: RoundPlay, after: int = 0, until: int | None = None, on_phone_dice: Collection[int] = ()
) -> list[Tap]:
    """What the scorekeepers would have tapped between two rolls' orders."""
    rolls = sorted((roll, tally.number) for tally in rolled.tallies for roll in tally.rolls)
    seatings = [tally.seating_name for tally in rolled.tallies]
    tapped = WAYS[rolled.rules.scoring].tapped
    return [
        Tap(
            roll.key, rolled.number, table, seatings[table - 1], roll.seat, roll.kind, "", roll.dice
        )
        for roll, table in rolls
        if after < roll.order <= (until or roll.order)
        if roll.kind in tapped or table in on_phone_dice
    ]
