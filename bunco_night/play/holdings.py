"""A party's guests and tickets as `Holding`s, read and written."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from bunco_night.guest_lists.changes import Change
from bunco_night.guest_lists.holdings import Holding, same_name
from bunco_night.play.arrivals import add_listed_guests
from bunco_night.play.door import has_played
from scoring.queries.nights import load_night
from scoring.rules.night import Night
from scoring.services.seats import When, set_playing
from tables.models import Guest, Party, Ticket
from tables.queries.tickets import own_prices
from tables.rules.history import Event
from tables.rules.names import told_apart, unnumbered
from tables.rules.refusal import Refusal
from tables.services.guests import Added, remove_guest
from tables.services.matching import drop_slips, match_again
from tables.services.tickets import changing_tickets
from tables.services.writing import record, writes

# A holding's fields that are stored as they are, and the columns that hold them.
_OF_A_GUEST = {
    "name": "name",
    "paid": "paid",
    "table": "table",
    "note": "note",
    "listed_as": "listed_as",
    "stays": "stays",
}
_OF_A_TICKET = ["guest", "buyer", "paid", "price", "stands", "source", "listed"]


def load_holdings(party: Party, night: Night | None = None) -> list[Holding]:
    night = night or load_night(party)
    guests = {guest.pk: guest for guest in party.guests.all()}
    seated = {guest for played in night.rounds for guest in played.places}
    tickets, prices = list(party.tickets.all()), own_prices(party)
    theirs = {ticket.guest_id: ticket for ticket in tickets}
    pairs = [
        *((theirs.get(guest.pk), guest) for guest in guests.values()),
        *((ticket, None) for ticket in tickets if ticket.guest_id is None),
    ]
    holdings = []
    for ticket, guest in pairs:
        fields: dict[str, Any] = {}
        if ticket:
            buyer = guests.get(ticket.buyer_id or 0)
            fields |= {
                "ticket_id": ticket.pk,
                "is_ticket": True,
                "source": ticket.source_id,
                "listing": ticket.listing,
                "stands": ticket.stands,
                "buyer": buyer.name if buyer else "",
                "paid": ticket.paid,
                "price": ticket.price,
            }
        if guest:
            fields |= {field: getattr(guest, column) for field, column in _OF_A_GUEST.items()}
            fields |= {
                "guest_id": guest.pk,
                "price": prices[guest.pk],
                "playing": guest.playing,
                "checked_in": guest.checked_in,
                "seated": guest.pk in seated,
                "played": has_played(night, guest.pk),
            }
        holdings.append(Holding(**fields))
    return holdings


@writes
def store_changes(
    party: Party, changes: Sequence[Change], source: int
) -> tuple[Added, str, list[Holding]]:
    """A ticket with a listing and no list is `source`'s.

    Returns who was added, what the host should know about it, and each holding with its ids.
    """
    with changing_tickets(party) as prices:
        added, advice = _come_and_go(party, changes)
        guests = iter(added.guests)
        stored = [
            _with_guest(each.after, next(guests) if each.adds_a_guest else None) for each in changes
        ]
        _store_guests(party, stored)
        prices.update({held.guest_id: held.price for held in stored if held.guest_id})
        # Buyers are known by the names that they were to have.
        ids = dict(party.guests.values_list("name", "pk"))
        ids |= {
            c.after.name: h.guest_id for c, h in zip(changes, stored, strict=True) if h.guest_id
        }
        return added, advice, _store_tickets(party, stored, ids, source)


def _come_and_go(party: Party, changes: Sequence[Change]) -> tuple[Added, str]:
    """Whoever arrives is added before anybody leaves a seat, so that the game never runs short."""
    leaving = [each.before for each in changes if each.before.name and not each.after.name]
    staying = [(old, new) for old, new, *_ in changes if old.name and new.name]
    _remove(party, [held for held in leaving if not held.seated])
    _rename(party, [(old, new) for old, new in staying if old.name != new.name])
    new_names = [each.after.name for each in changes if each.adds_a_guest]
    added = add_listed_guests(party, _to_add(party, new_names))
    for old, new in sorted(staying, key=lambda pair: not pair[1].playing):
        if old.playing != new.playing:
            set_playing(party, old.guest_id or 0, playing=new.playing, when=When.SOONEST)
    for held in leaving:
        if held.seated:
            _unseat(party, held.guest_id or 0)
    return added


def _to_add(party: Party, names: list[str]) -> list[str]:
    """Without their numbers if they would get the same again, so that the host is told of them."""
    plain = [unnumbered(name) for name in names]
    taken = party.guests.values_list("name", flat=True)
    return plain if told_apart(plain, taken) == names else names


def _with_guest(held: Holding, new: Guest | None) -> Holding:
    if new:
        return msgspec.structs.replace(held, guest_id=new.pk, name=new.name, playing=new.playing)
    return held if held.name else msgspec.structs.replace(held, guest_id=None)


def _remove(party: Party, leaving: Sequence[Holding]) -> None:
    if leaving:
        party.guests.filter(pk__in=[held.guest_id for held in leaving]).delete()
        drop_slips(party.group_id)
        record(party, Event.REMOVED_GUEST.of(guest=[held.name for held in leaving]))


def _unseat(party: Party, guest: int) -> None:
    set_playing(party, guest, playing=False, when=When.SOONEST)
    # If others would have to move in mid-round, the seat is theirs until the bell.
    with suppress(Refusal):
        remove_guest(party, guest)


def _rename(party: Party, renamed: Sequence[tuple[Holding, Holding]]) -> None:
    """In two steps, since one guest may be taking another's name."""
    aside = [Guest(pk=old.guest_id, name=f"\n{old.guest_id}") for old, _ in renamed]
    for guests in (aside, [Guest(pk=old.guest_id, name=new.name) for old, new in renamed]):
        Guest.objects.bulk_update(guests, ["name"], batch_size=200)
    for old, new in renamed:
        record(party, Event.RENAMED.of(old=[old.name], new=[new.name]))
        if party.group_id and not same_name(old.name, new.name):
            match_again(party, old.guest_id or 0)


def _store_guests(party: Party, holdings: Sequence[Holding]) -> None:
    guests, changed = party.guests.in_bulk(), []
    for held in holdings:
        if guest := guests.get(held.guest_id or 0):
            values = {column: getattr(held, field) for field, column in _OF_A_GUEST.items()}
            # A member who stays put has just been marked so.
            values["stays"] |= guest.stays
            # `changing_tickets` would put this right, but far more slowly for a whole hall.
            values["amount"] = guest.amount if guest.spare_tickets else held.price
            if any(getattr(guest, column) != value for column, value in values.items()):
                vars(guest).update(values)
                changed.append(guest)
    fields = [*_OF_A_GUEST.values(), "amount"]
    Guest.objects.bulk_create(
        changed, update_conflicts=True, unique_fields=["id"], update_fields=fields
    )


def _store_tickets(
    party: Party,
    stored: Sequence[Holding],
    guest_ids: dict[str, int],
    source: int,
) -> list[Holding]:
    party.tickets.filter(
        pk__in=[h.ticket_id for h in stored if h.ticket_id and not h.is_ticket]
    ).delete()
    tickets = {
        at: Ticket(
            pk=held.ticket_id,
            party=party,
            guest_id=held.guest_id,
            buyer_id=guest_ids.get(held.buyer),
            paid=held.paid,
            price=held.price,
            stands=held.stands,
            source_id=(held.source or source) if held.listing else None,
            listed=msgspec.to_builtins(held.listing),
        )
        for at, held in enumerate(stored)
        if held.is_ticket
    }
    Ticket.objects.bulk_create(
        tickets.values(), update_conflicts=True, unique_fields=["id"], update_fields=_OF_A_TICKET
    )
    return [
        msgspec.structs.replace(held, ticket_id=tickets[at].pk if at in tickets else None)
        for at, held in enumerate(stored)
    ]
