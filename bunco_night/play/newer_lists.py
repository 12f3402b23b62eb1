"""Released questions about a newer copy of a list. `ticket_lists` compares and applies one."""

from collections.abc import Sequence
from copy import copy

from bunco_night.guest_lists.changes import Change, Kind, Use
from bunco_night.guest_lists.guest_list import ALREADY_LISTED, GuestList
from bunco_night.play.ticket_lists import compare
from tables.models import Guest
from tables.rules.tickets import amount_for_all


def no_longer_coming(guests: Sequence[Guest], found: GuestList) -> list[Guest]:
    """The party's guests whose rows this list leaves out for their status."""
    gone = {each.before.guest_id for each in _changes(guests, found) if each.why}
    return [
        guest for guest in guests if guest.pk in gone and guest.playing and not guest.checked_in
    ]


def brought_up_to_date(guests: Sequence[Guest], found: GuestList) -> list[Guest]:
    """Unsaved copies of those to whom a newer list gives another table or payment."""
    changes, newer = _changes(guests, found), []
    changed = {each.after.guest_id: each.after for each in changes if each.kind is Kind.CHANGED}
    for guest in (copy(guest) for guest in guests if guest.pk in changed):
        held = changed[guest.pk]
        spares = [c.after for c in changes if c.after.buyer == held.name and not c.after.name]
        guest.table, guest.paid, guest.spare_tickets = held.table, held.paid, len(spares)
        guest.amount = amount_for_all(held.price, (spare.price for spare in spares))
        newer.append(guest)
    return newer


def _changes(guests: Sequence[Guest], found: GuestList) -> list[Change]:
    whole = found.put_back([line for line in found.skipped if line.why == ALREADY_LISTED])
    return compare(guests[0].party, whole, Use.MORE_NAMES).changes().tickets if guests else []
