"""A night on paper cards: calling its rounds, and typing in the cards at the end."""

from collections.abc import Mapping
from dataclasses import replace
from math import ceil

from scoring.models import Clock, Handover
from scoring.rules.card_doubts import rounds_held
from scoring.rules.night import Night
from scoring.rules.typed_cards import TypedCard
from scoring.rules.ways import Way
from scoring.services.writing import lock_night
from tables.models import Party, Round
from tables.rules.history import Event
from tables.rules.house_rules import RANGES
from tables.rules.names import counted
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId
from tables.services.seating import discard_round, note_round_called
from tables.services.writing import Reach, changing_only, record, update_party, writes


@writes
def call_round(party: Party, number: int, seen: int) -> None:
    """Move the room to a round. `seen` is the one that the button was beside, or 0 before any."""
    night = lock_night(party)
    if night.way.why_not_call or night.finished:
        raise Refusal(Way.why_not_call)
    if seen != (night.announced.number if night.announced else 0):
        # The console and the head table may both have tapped.
        return
    if number < max(len(night.rounds), 1):
        raise Refusal(f"There is no going back before round {seen}.")
    _make_room_for(party, night, number)
    _store_called(party, number)
    note_round_called(party, number)
    keep_cards_full(party, rounds_held(night))


@writes
def type_cards(party: Party, cards: Mapping[GuestId, TypedCard | None]) -> None:
    """Store these guests' cards, working out any losses that are left out. None removes one."""
    night = lock_night(party)
    if night.finished and not night.current and not any({**night.typed, **cards}.values()):
        raise Refusal("The night has finished, so it needs at least one card.")
    for guest, typed in cards.items():
        name, before = night.player(guest).name, night.typed.get(guest)
        card = typed and typed.with_losses(rounds_held(night))
        if card == before:
            continue
        if card:
            card.check()
        with changing_only(party, Reach.CARDS, [guest]):
            party.guests.filter(pk=guest).update(card=card and card.as_stored)
        was, now = (before or TypedCard()).in_words, (card or TypedCard()).in_words
        if night.finished and was != now:
            record(party, Event.CHANGED_CARD.of(guest=[name], before=was, after=now))


@writes
def type_own_card(party: Party, guest: GuestId, card: TypedCard) -> None:
    night = lock_night(party)
    if why := why_not_own_card(night, guest):
        raise Refusal(why)
    if card.wins is None:
        raise Refusal("Type how many rounds you won.")
    type_cards(party, {guest: card._replace(unchecked=True)})


def why_not_own_card(night: Night, guest: GuestId) -> str:
    if why := night.way.why_not_own_card:
        return why
    if night.finished:
        return "The night has finished. To change your card, tell the host."
    if guest in night.typed and not night.typed[guest].unchecked:
        return "The host has your card. To change it, tell the host."
    return ""


@writes
def vouch_for_card(party: Party, guest: GuestId) -> str:
    night = lock_night(party)
    name = night.player(guest).name
    if guest in night.typed:
        type_cards(party, {guest: night.typed[guest]._replace(unchecked=False)})
    return f"The card of {name} is checked."


@writes
def set_rounds_held(party: Party, count: int) -> None:
    """Say how long the night was."""
    night = lock_night(party)
    before = rounds_held(night)
    if count == before:
        return
    if count < max(len(night.rounds), 1):
        raise Refusal(f"The night had at least {counted(max(len(night.rounds), 1), 'round')}.")
    _make_room_for(party, night, count)
    _store_called(party, count)
    keep_cards_full(party, before)


@writes
def keep_cards_full(party: Party, rounds_before: int) -> None:
    """Once the night is longer or shorter, work out again the losses of each card that was full."""
    typed = lock_night(party).typed
    type_cards(party, {guest: typed[guest].without_full_losses(rounds_before) for guest in typed})


@writes
def name_last_holder(party: Party, guest: GuestId | None) -> None:
    """Say who ended the night with the traveler. With None, the rounds say."""
    night = lock_night(party)
    if guest is None:
        Handover.objects.filter(party=party, at_the_end=True).delete()
    elif guest != night.traveler:
        night.player(guest)
        held = {"guest_id": guest, "round_number": 1, "after_entry": 0, "at_the_end": True}
        Handover.objects.update_or_create(party=party, defaults=held)


@writes
def finish_on_cards(party: Party) -> str:
    night = lock_night(party)
    if night.finished:
        return "The cards are saved."
    if not night.typed:
        raise Refusal("Type at least one card first.")
    if night.current and not night.current.begun:
        discard_round(party, night.current.number)
    Clock.objects.filter(round__party=party).update(ends_at=None)
    update_party(party, ended=True)
    return record(party, Event.FINISHED_ON_CARDS.of(cards=counted(len(night.typed), "card")))


def _make_room_for(party: Party, night: Night, number: int) -> None:
    games, (_, most) = ceil(number / len(night.rules.targets)), RANGES["games"]
    if games > most:
        raise Refusal(f"A party has at most {most} games.")
    if games > night.rules.games:
        party.rules = replace(night.rules, games=games)
        update_party(party, options=party.options)


def _store_called(party: Party, number: int) -> None:
    Clock.objects.filter(round__party=party).update(ends_at=None)
    Round.objects.filter(party=party, called=True).delete()
    Round.objects.create(party=party, number=number, called=True)
