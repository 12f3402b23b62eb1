"""Tickets in the party file, and the lists that they came from.

A spare that follows from its buyer's `amount` and `spare_tickets` needs no item of its own.
"""

from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

import msgspec

from awards.rules.pot import check_money
from bunco_night.party_file.places import at
from bunco_night.party_file.reading_rounds import GuestIndex
from bunco_night.party_file.schema import PartyItem, TicketItem
from tables.models import Guest, Party, Ticket, TicketList
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal
from tables.rules.tickets import check_ticket_count, own_price, prices_in
from tables.services.tickets import store_spares

Json = dict[str, Any]


def check_tickets(item: PartyItem, guests: GuestIndex) -> None:
    check_ticket_count(max(len(item.tickets), sum(guest.spare_tickets for guest in item.guests)))
    for number, each in enumerate(item.lists, 1):
        with at(f"lists {number}"):
            if "\\u0000" in msgspec.json.encode(each).decode():
                raise Refusal("It has a control character in it.")
            for amount in each.extras.values():
                check_money("The amount", amount)
    sitting = set()
    for number, ticket in enumerate(item.tickets, 1):
        with at(f"tickets {number}"):
            _check_ticket(ticket, len(item.lists))
            guests.find(ticket.buyer)
            if (guest := guests.find(ticket.guest)) and guest in sitting:
                raise Refusal(f"{ticket.guest} sits on two tickets.")
            sitting.add(guest)
    for position, prices in _spare_prices(item, guests).items():
        buyer = item.guests[position - 1]
        with at(f"guests, {buyer.name}"):
            if (own_price(buyer.amount, prices) or 0) < 0:
                raise Refusal("The amount is less than their spare tickets cost.")


def store_tickets(
    party: Party, item: PartyItem, index: GuestIndex, stored: Sequence[Guest]
) -> None:
    """`stored` are the file's guests."""
    guests, spares = dict(enumerate(stored, 1)), _spare_prices(item, index)
    if buyers := [guest for n, guest in guests.items() if guest.spare_tickets and n not in spares]:
        store_spares(party, buyers)
    lists = TicketList.objects.bulk_create(
        TicketList(party=party, **msgspec.to_builtins(each)) for each in item.lists
    )
    tickets = []
    for each in item.tickets:
        sitting = index.find(each.guest) or 0
        guest = guests.get(sitting)
        tickets.append(
            Ticket(
                party=party,
                guest=guest,
                buyer=guests.get(index.find(each.buyer) or 0),
                paid=guest.paid if guest else each.paid,
                price=own_price(guest.amount, spares.get(sitting, ())) if guest else each.price,
                stands=each.stands,
                source=lists[each.list - 1] if each.list else None,
                listed=msgspec.to_builtins(each.listed),
            )
        )
    Ticket.objects.bulk_create(tickets)


def export_tickets(party: Party) -> Json:
    tickets = list(party.tickets.all())
    lists = list(party.ticket_lists.defer("undo"))
    guests = party.guests.in_bulk() if tickets else {}
    spares: dict[int, list[Ticket]] = defaultdict(list)
    for ticket in tickets:
        if ticket.buyer_id and ticket.guest_id is None:
            spares[ticket.buyer_id].append(ticket)
    implied = {pk for pk, theirs in spares.items() if _are_implied(guests[pk], theirs)}
    numbers = {each.pk: number for number, each in enumerate(lists, 1)}
    content = {
        "lists": [
            {"headings": each.headings, "choices": each.choices, "extras": each.extras}
            for each in lists
        ],
        "tickets": [
            _ticket(ticket, guests, numbers)
            for ticket in tickets
            if (ticket.listed if ticket.guest_id else ticket.buyer_id not in implied)
        ],
    }
    return {key: value for key, value in content.items() if value}


def _check_ticket(ticket: TicketItem, list_count: int) -> None:
    if ticket.list and ticket.list > list_count:
        raise Refusal(f"There is no list {ticket.list}.")
    if bool(ticket.list) != bool(ticket.listed):
        raise Refusal("It needs both `list` and `listed`, or neither.")
    prices = [ticket.price]
    if listed := ticket.listed:
        prices.append(listed.price)
        clean_name(listed.name)
        for text in filter(None, [listed.order, listed.contact, listed.comes_with, listed.table]):
            clean_name(text)
    for price in prices:
        if price is not None:
            check_money("The price", price)


def _spare_prices(item: PartyItem, guests: GuestIndex) -> dict[int, list[Decimal | None]]:
    """By each buyer's position."""
    prices = defaultdict(list)
    for ticket in item.tickets:
        if not ticket.guest and (buyer := guests.find(ticket.buyer)):
            prices[buyer].append(ticket.price)
    return prices


def _are_implied(buyer: Guest, spares: Sequence[Ticket]) -> bool:
    _, *prices = prices_in(buyer.amount, buyer.spare_tickets + 1)
    implied = [(None, buyer.paid and price is not None, price) for price in prices]
    return [(spare.listed, spare.paid, spare.price) for spare in spares] == implied


def _ticket(ticket: Ticket, guests: dict[int, Guest], lists: dict[int, int]) -> Json:
    guest, buyer = (guests[pk].name if pk else None for pk in (ticket.guest_id, ticket.buyer_id))
    item = TicketItem(
        guest=guest,
        buyer=buyer,
        paid=ticket.paid and not guest,
        price=None if guest else ticket.price,
        stands=ticket.stands,
        list=lists.get(ticket.source_id or 0),
        listed=ticket.listing,
    )
    return dict(msgspec.to_builtins(item))
