"""A night on paper cards: calling its rounds, and typing in the cards at the end."""

from collections.abc import Mapping

from scoring.models import Clock, Handover
from scoring.rules.card_rounds import card_to_edit, cover_of, last_round
from scoring.rules.night import Night
from scoring.rules.typed_cards import Covers, TypedCard
from scoring.rules.ways import Way
from scoring.services.card_rounds import correct_cover, expect_cards, make_room_for, store_card
from scoring.services.paper_rounds import close_tables
from scoring.services.writing import latest_entry, lock_night
from tables.models import Party, Round
from tables.rules.history import Event
from tables.rules.names import counted
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId
from tables.services.seating import discard_round, note_round_called
from tables.services.writing import record, update_party, writes

# By figure. None empties a box.
Boxes = Mapping[str, int | None]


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
    cover = cover_of(night)
    make_room_for(party, night, number)
    if number < seen == cover.last:
        correct_cover(party, Covers(min(cover.first, number), number))
    elif night.cards_cover:
        expect_cards(party, Covers(min(cover.first, number), max(number, night.covered.last)))
    Clock.objects.filter(round__party=party).update(ends_at=None)
    Round.objects.filter(party=party, called=True).delete()
    Round.objects.create(party=party, number=number, called=True)
    note_round_called(party, number)
    if night.ended:
        update_party(party, ended=False)
    keep_cards_full(party, last_round(night))


@writes
def type_cards(party: Party, cards: Mapping[GuestId, TypedCard | None]) -> None:
    """Store these guests' cards, working out any losses that are left out. None removes one."""
    night = lock_night(party)
    if night.finished and not night.current and not any({**night.typed, **cards}.values()):
        raise Refusal("The night has finished, so it needs at least one card.")
    whole_night = Covers(1, last_round(night))
    for guest, card in cards.items():
        covers = (card and card.covers) or whole_night
        covers.check(night.rules.round_count)
        if not night.finished and not party.cards_cover:
            expect_cards(party, covers)
        store_card(party, night, guest, card and card.with_losses(covers.length))


@writes
def type_boxes(party: Party, changed: Mapping[GuestId, Boxes]) -> None:
    """Change only these figures, on cards that cover what the host has said."""
    night = lock_night(party)
    cover = cover_of(night)
    if changed:
        expect_cards(party, cover)
    cards = {
        guest: TypedCard.from_stored(
            {**card_to_edit(night, guest, cover).as_stored, **boxes, "unchecked": False}
        )
        for guest, boxes in changed.items()
    }
    type_cards(party, {guest: card if card.figures else None for guest, card in cards.items()})


@writes
def type_own_card(party: Party, guest: GuestId, card: TypedCard) -> None:
    night = lock_night(party)
    if why := why_not_own_card(night, guest):
        raise Refusal(why)
    if card.wins is None:
        raise Refusal("Type how many rounds you won.")
    cover = cover_of(night)
    covers = card_to_edit(night, guest, cover).covers or cover
    if (rounds := card.wins + (card.losses or 0)) > covers.length:
        raise Refusal(
            f"That makes {counted(rounds, 'round')}, but your card is for {covers.in_words}. "
            "Add it up again, or tell the host."
        )
    expect_cards(party, cover)
    type_cards(party, {guest: card._replace(unchecked=True, covers=covers)})


def why_not_own_card(night: Night, guest: GuestId) -> str:
    if why := night.way.why_not_own_card:
        return why
    if night.finished:
        return "The night has finished. To change your card, tell the host."
    if (
        guest in night.typed
        and not night.typed[guest].unchecked
        and not card_is_behind(night, guest)
    ):
        return "The host has your card. To change it, tell the host."
    return ""


def card_is_behind(night: Night, guest: GuestId) -> bool:
    """The room has played on since this guest's card was typed."""
    covers = night.typed[guest].covers
    return bool(covers and covers.last < last_round(night))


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
    first = cover_of(lock_night(party)).first
    correct_cover(party, Covers(first if first <= count else 1, count))


@writes
def keep_cards_full(party: Party, rounds_before: int) -> None:
    """Cards for the whole night follow its length: a full one's losses are worked out again."""
    typed = lock_night(party).typed
    whole = [guest for guest in typed if typed[guest].covers is None]
    type_cards(party, {guest: typed[guest].without_full_losses(rounds_before) for guest in whole})


@writes
def name_last_holder(party: Party, guest: GuestId | None) -> None:
    """Say who ended the night with the traveler. With None, the rounds say."""
    night = lock_night(party)
    if guest is None:
        Handover.objects.filter(party=party, at_the_end=True).delete()
    elif guest != night.traveler:
        night.player(guest)
        held = {"guest_id": guest, "round_number": 1, "after_entry": 0, "at_the_end": True}
        if night.on_pads and not night.finished:
            # The pads may play on, and a later roll then takes it.
            number = max(night.on_pads.number, cover_of(night).last)
            held |= {"round_number": number, "after_entry": latest_entry(), "at_the_end": False}
        Handover.objects.update_or_create(party=party, defaults=held)


@writes
def finish_on_cards(party: Party) -> str:
    night = lock_night(party)
    if night.finished:
        update_party(party, cards_cover=None)
        return "The cards are saved."
    if not night.typed:
        raise Refusal("Type at least one card first.")
    if night.current and not any(tally.begun for tally in night.current.tallies):
        discard_round(party, night.current.number)
    close_tables(party, len(night.rounds))
    update_party(party, ended=True, cards_cover=None)
    return record(party, Event.FINISHED_ON_CARDS.of(cards=counted(len(night.typed), "card")))
