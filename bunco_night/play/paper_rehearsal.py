"""Rehearsing a night on paper cards: the rounds are played unrecorded, and the totals typed in."""

from dataclasses import replace
from random import Random

from scoring.queries.nights import load_night
from scoring.rules.next_seats import next_seats
from scoring.rules.night import Night
from scoring.rules.round_play import seated_round
from scoring.rules.simulation import simulate
from scoring.rules.tally import Finish
from scoring.rules.typed_cards import FIGURES, Covers, TypedCard
from scoring.services.card_rounds import expect_cards
from scoring.services.paper_cards import (
    finish_on_cards,
    name_last_holder,
    type_cards,
)
from tables.models import Party
from tables.rules.opening_seats import seating_as_booked
from tables.services.writing import writing


def play_on_paper(party: Party, rng: Random) -> None:
    """Cards that are already typed stay as they are."""
    stored = load_night(party)
    night = replace(stored, typed={})
    while not night.finished:
        night = _with_another_round(night, rng)
    cards = {
        guest: TypedCard(**{figure: getattr(card, figure) for figure in FIGURES})
        for guest, card in night.cards.items()
        if card.rounds_played and guest not in stored.typed
    }
    with writing(party, rng=rng):
        if stored.called or stored.cards_cover:
            expect_cards(party, Covers(1, len(night.rounds)))
        type_cards(party, cards)
        if night.traveler:
            name_last_holder(party, night.traveler)
        finish_on_cards(party)


def _with_another_round(night: Night, rng: Random) -> Night:
    rules, number = night.rules, len(night.rounds) + 1
    if night.current:
        seating = next_seats(night, night.current, rng)
    else:
        seating = seating_as_booked(rules, {g: night.guests[g].table for g in night.playing}, rng)
    rolled = simulate(seated_round(rules, number, seating), rng)
    played = replace(rolled, tallies=tuple(replace(t, finish=Finish()) for t in rolled.tallies))
    return replace(night, past=night.past.covering(night.rounds), current=played)
