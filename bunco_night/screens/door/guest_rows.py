"""What the door shows of each guest. Phones hold all of it, so as to search without a signal."""

from typing import NamedTuple

from awards.queries import load_purse
from awards.rules.accounts import owed_by, spares_by_buyer
from awards.rules.pot import NOTHING, in_currency
from bunco_night.guest_lists.lines import guest_of
from bunco_night.screens.console.guest_details import whereabouts
from scoring.rules.night import Night
from tables.models import Party
from tables.queries.tickets import cancelled_tickets, usual_price
from tables.rules.names import search_key


class GuestRow(NamedTuple):
    id: int
    name: str
    search_key: str
    came: bool
    paid: bool
    # Shown once the guest has come.
    seat: str
    # Shown until the guest has paid.
    owes: str
    note: str
    spare_tickets: int
    # What to call somebody who comes on one of those tickets.
    spare_name: str
    walk_in_key: str


def guest_rows(party: Party, night: Night) -> dict[int, GuestRow]:
    purse, void, rows = load_purse(party), cancelled_tickets(party), {}
    usual = purse.buy_in or usual_price(party) or NOTHING
    spares = spares_by_buyer(night)
    for guest in party.guests.values_list("pk", "note", "walk_in_key", named=True):
        if player := night.guests.get(guest.pk):
            theirs = spares[guest.pk]
            owed = owed_by(player, theirs, usual)
            notes = [guest.note, void.get(guest.pk)]
            rows[guest.pk] = GuestRow(
                id=guest.pk,
                name=player.name,
                search_key=search_key(player.name),
                came=player.checked_in,
                paid=player.paid,
                seat=whereabouts(night, guest.pk) if player.playing or player.checked_in else "",
                owes=f"Owes {in_currency(owed, purse.currency)}" if owed else "",
                note=" · ".join(filter(None, notes)),
                spare_tickets=len(theirs),
                spare_name=guest_of(player.name) if theirs else "",
                walk_in_key=guest.walk_in_key,
            )
    return rows
