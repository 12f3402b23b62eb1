"""Seating each round, and the end of the night."""

from collections.abc import Sequence
from random import Random

from scoring.models import Clock
from scoring.rules.card_rounds import cover_of, last_round, rounds_on_paper
from scoring.rules.next_seats import next_seats
from scoring.rules.night import Night
from scoring.rules.round_play import Countdown
from scoring.rules.typed_cards import Covers
from scoring.services.card_rounds import expect_cards, make_room_for, pin_cards
from scoring.services.paper_cards import call_round
from scoring.services.paper_rounds import pass_paper_rounds
from scoring.services.writing import SYSTEM_DICE, lock_night
from tables.models import Party, Round
from tables.rules.history import Event
from tables.rules.names import counted
from tables.rules.opening_seats import seating_as_booked, seating_as_sat
from tables.rules.refusal import Refusal
from tables.rules.seating import Occupant, Seating, guests_in
from tables.services.seating import (
    discard_round,
    name_tables,
    note_round_called,
    note_who_is_redirected,
    store_round,
)
from tables.services.writing import record, update_party, writes


@writes
def seat_first_round(
    party: Party, *, again: bool = False, only_checked_in: bool = False, rng: Random = SYSTEM_DICE
) -> str:
    """Shuffle the guests into round 1, or with `again` reshuffle them before anyone has rolled."""
    night = lock_night(party)
    if why := night.way.why_not_seat:
        raise Refusal(why)
    if night.begun:
        raise Refusal("Play has begun, so the seats cannot be shuffled. Swap people instead.")
    if night.current and not again:
        return "The guests are seated."
    guests = [g for g in night.playing if night.guests[g].checked_in or not only_checked_in]
    seating = seating_as_booked(night.rules, {g: night.guests[g].table for g in guests}, rng)
    if only_checked_in:
        party.guests.filter(checked_in=False).update(playing=False)
        update_party(party, seated_by_check_in=True)
    return _open_with(party, night, seating, rng)


@writes
def seat_as_sat(
    party: Party, sat: Sequence[Occupant], *, only_these: bool = False, rng: Random = SYSTEM_DICE
) -> str:
    """Round 1 as people sat, going round each table in turn. Others fill the gaps, or sit out."""
    night = lock_night(party)
    if night.begun:
        raise Refusal("Play has begun, so the seats cannot be set again. Swap people instead.")
    named = {guest for guest in sat if guest is not None and night.player(guest)}
    others = [guest for guest in night.playing if guest not in named]
    seating = seating_as_sat(night.rules, sat, [] if only_these else others, rng)
    party.guests.filter(pk__in=named, playing=False).update(playing=True)
    if only_these:
        party.guests.filter(pk__in=others).update(playing=False)
    return _open_with(party, night, seating, rng)


def _open_with(party: Party, night: Night, seating: Seating, rng: Random) -> str:
    if not party.printed_address:
        name_tables(party, len(seating))
    discard_round(party, 1)
    _seat(party, 1, seating, night.current.seating if night.current else (), rng)
    pass_paper_rounds(party, rounds_on_paper(night), rng)
    tables = counted(len(seating), "table")
    return record(party, Event.SEATED.of(count=len(guests_in(seating)), tables=tables))


@writes
def seat_next_round(party: Party, night: Night, rng: Random) -> None:
    """Once a round's last table has finished, and unless the party has."""
    played = night.current
    if played is None or not played.complete:
        return
    if played.countdown not in (None, Countdown(0)):
        Clock.objects.filter(round=played.round_id).update(ends_at=None, seconds_left=0)
    if night.on_last_round or not night.on_pads:
        return
    if played.withdrawn:
        Round.objects.filter(pk=played.round_id).update(withdrawn=None)
    told = played.withdrawn.seating if played.withdrawn else ()
    _seat(party, played.number + 1, next_seats(night, played, rng), told, rng)


def _seat(party: Party, number: int, seating: Seating, told: Seating, rng: Random) -> None:
    store_round(party, number, seating, rng)
    if number > 1:
        # The first round may be seated long before anybody rolls.
        note_round_called(party, number)
    note_who_is_redirected(party, number, told, seating)


@writes
def make_last_round(party: Party, round_number: int, *, last: bool = True) -> str:
    """The night ends when this round does, and nothing is discarded."""
    night = lock_night(party)
    night.round_in_play(round_number)
    if party.ended == last:
        return "That is already done."
    if night.typed:
        expect_cards(party, cover_of(night))
    update_party(party, ended=last)
    return record(party, (Event.MADE_LAST if last else Event.NO_LONGER_LAST).of(round=round_number))


@writes
def end_early(party: Party, round_number: int) -> str:
    """Finish the party with the round before this one, which is discarded."""
    lock_night(party).round_in_play(round_number)
    if round_number == 1:
        raise Refusal("No round has been finished yet, so there would be no awards to give.")
    discard_round(party, round_number)
    update_party(party, ended=True)
    return record(party, Event.ENDED_EARLY.of(round=round_number - 1))


@writes
def play_on(party: Party, round_number: int) -> str:
    """Reopen a party that finished with this round, adding a game if all are played."""
    night = lock_night(party)
    if not night.finished or len(night.rounds) != round_number:
        raise Refusal("The party is already playing on.")
    played = max(round_number, last_round(night))
    pin_cards(party)
    make_room_for(party, night, played + 1)
    update_party(party, ended=False)
    pass_paper_rounds(party, played)
    if night.typed and not night.way.why_not_call:
        _call_after(party, night, played)
    return record(party, Event.PLAYED_ON.of(round=played + 1))


def _call_after(party: Party, before: Night, played: int) -> None:
    now = lock_night(party).announced
    call_round(party, played + 1, seen=now.number if now else 0)
    # A room that was not calling its rounds will not say when it reaches the last.
    was_calling = before.called and before.called.number == played
    last = played + 1 if was_calling else party.rules.round_count
    expect_cards(party, Covers(cover_of(before).first, last))
