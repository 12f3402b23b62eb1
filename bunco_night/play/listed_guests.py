"""Putting a list's guests into a party."""

from collections.abc import Sequence

from bunco_night.guest_lists.changes import Use
from bunco_night.guest_lists.guest_list import GuestList
from bunco_night.guest_lists.listings import headings_of
from bunco_night.play.arrivals import add_listed_guests
from bunco_night.play.namesakes import telling_notes
from bunco_night.play.ticket_lists import apply_list, compare
from scoring.services.seats import When, set_playing
from scoring.services.writing import lock_night
from tables.models import Guest, Party
from tables.services.guests import Added, remove_guest
from tables.services.tickets import store_spares
from tables.services.writing import writes

DETAILS = ["table", "paid", "amount", "spare_tickets", "note"]


@writes
def add_list(party: Party, found: GuestList) -> tuple[Added, str]:
    """Also returns what the host should know about it. Bare names are guests with no tickets."""
    if any(guest.details or guest.tickets > 1 for guest in found.guests):
        changes = compare(party, found, Use.ANOTHER_LIST).changes()
        return apply_list(party, changes, headings_of(found))
    notes = telling_notes(party.guests.all(), found)
    added, advice = add_listed_guests(party, found.names)
    for guest, note in zip(added.guests, notes, strict=True):
        guest.note = note
    store_details(party, [guest for guest in added.guests if guest.note])
    return added, advice


@writes
def store_details(party: Party, guests: Sequence[Guest]) -> None:
    Guest.objects.bulk_update(guests, DETAILS, batch_size=200)
    party.tickets.filter(buyer__in=guests, guest=None).delete()
    store_spares(party, guests)


@writes
def take_off(party: Party, guests: Sequence[Guest]) -> None:
    """For other programs. Whoever has had a seat keeps a card, so they leave instead."""
    rounds = lock_night(party).rounds
    for guest in guests:
        if any(guest.pk in played.places for played in rounds):
            set_playing(party, guest.pk, playing=False, when=When.SOONEST)
        else:
            remove_guest(party, guest.pk)
