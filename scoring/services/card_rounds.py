"""Saying which rounds the typed cards cover, and with that how long the night is."""

from dataclasses import replace
from math import ceil

from scoring.rules.card_rounds import cover_of, last_round
from scoring.rules.night import Night
from scoring.rules.typed_cards import Covers, TypedCard
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.history import Event
from tables.rules.house_rules import RANGES
from tables.rules.names import counted
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId
from tables.services.writing import Reach, changing_only, record, update_party, writes


@writes
def expect_cards(party: Party, cover: Covers) -> None:
    """The cards that are typed from now on cover these rounds. Earlier ones keep theirs."""
    night = lock_night(party)
    if cover != night.cards_cover and not (night.finished and night.typed):
        update_party(party, cards_cover=list(cover))


@writes
def correct_cover(party: Party, cover: Covers) -> str:
    """Those typed for the rounds that were shown move too, with their losses worked out again."""
    night = lock_night(party)
    shown = cover_of(night)
    if cover != shown:
        if night.finished and not night.ended and cover.last > night.length:
            raise Refusal(f"The night had {counted(night.length, 'round')}.")
        make_room_for(party, night, cover.last)
        cover.check(party.rules.round_count)
        for guest, card in night.typed.items():
            own = card.covers or Covers(1, last_round(night))
            runs_past = own.first == shown.first and own.last > cover.last
            if card.covers in (None, shown) or runs_past:
                bare = card.without_full_losses(own.length)._replace(covers=cover)
                store_card(party, night, guest, bare.with_losses(cover.length))
    expect_cards(party, cover)
    return f"The cards cover {cover.in_words}."


@writes
def pin_cards(party: Party) -> None:
    """Before the night grows, a card for the whole of it is held to the rounds so far."""
    night = lock_night(party)
    so_far = Covers(1, max(last_round(night), 1))
    for guest, card in night.typed.items():
        if card.covers is None:
            store_card(party, night, guest, card._replace(covers=so_far))


def store_card(party: Party, night: Night, guest: GuestId, card: TypedCard | None) -> None:
    name, before = night.player(guest).name, night.typed.get(guest)
    if card == before:
        return
    if card:
        card.check()
    with changing_only(party, Reach.CARDS, [guest]):
        party.guests.filter(pk=guest).update(card=card and card.as_stored)
    was, now = (before or TypedCard()).in_words, (card or TypedCard()).in_words
    if night.finished and was != now:
        record(party, Event.CHANGED_CARD.of(guest=[name], before=was, after=now))


@writes
def make_room_for(party: Party, night: Night, round_number: int) -> None:
    games, (_, most) = ceil(round_number / len(night.rules.targets)), RANGES["games"]
    if games > most:
        raise Refusal(f"A party has at most {most} games.")
    if games > night.rules.games:
        party.rules = replace(night.rules, games=games)
        update_party(party, options=party.options)
