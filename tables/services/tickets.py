"""What the host and the door do with tickets."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal

from django.db.models import Q

from tables.models import Guest, Party, Ticket
from tables.queries.tickets import own_prices, spare_prices
from tables.rules.refusal import Refusal
from tables.rules.tickets import amount_for_all, check_ticket_count, prices_in
from tables.services.writing import writes, writing


@contextmanager
def changing_tickets(party: Party) -> Iterator[dict[int, Decimal | None]]:
    """Keeps each guest's `amount` and `spare_tickets` equal to the tickets that they hold.

    It gives the price of each guest's own seat, which may be changed too.
    """
    with writing(party):
        own = own_prices(party)
        yield own
        spares, changed = spare_prices(party), []
        for pk, *stored in party.guests.values_list("pk", "amount", "spare_tickets"):
            amount, count = amount_for_all(own.get(pk), spares[pk]), len(spares[pk])
            if stored != [amount, count]:
                changed.append(Guest(pk=pk, amount=amount, spare_tickets=count))
        Guest.objects.bulk_update(changed, ["amount", "spare_tickets"], batch_size=200)


@writes
def store_spares(party: Party, buyers: Sequence[Guest]) -> None:
    """Make tickets of their `spare_tickets`, each with its share of their `amount`.

    With no amount, nothing says that a spare was paid for, so it counts once it is used.
    """
    check_ticket_count(sum(buyer.spare_tickets for buyer in buyers))
    Ticket.objects.bulk_create(
        Ticket(party=party, buyer=buyer, paid=buyer.paid and price is not None, price=price)
        for buyer in buyers
        for price in prices_in(buyer.amount, buyer.spare_tickets + 1)[1:]
    )


@writes
def use_spare(party: Party, buyer: Guest, guest: int) -> None:
    with changing_tickets(party) as own:
        ticket = party.tickets.filter(buyer=buyer, guest=None).order_by("-paid", "pk").first()
        if ticket is None:
            raise Refusal(f"{buyer.name} has no spare ticket left.")
        party.tickets.filter(pk=ticket.pk).update(guest=guest)
        paid = ticket.paid or (buyer.paid and not ticket.listed)
        party.guests.filter(pk=guest).update(paid=paid, table=buyer.table)
        own[guest] = ticket.price


@writes
def give_up_ticket(party: Party, guest: Guest) -> None:
    """Before a guest is taken off. If it is paid for or was a spare, its buyer may use it."""
    if ticket := party.tickets.filter(guest=guest).first():
        is_spare = ticket.stands and (guest.paid or not ticket.listing or ticket.listing.spare)
        with changing_tickets(party):
            buyer = ticket.buyer_id if is_spare else None
            party.tickets.filter(pk=ticket.pk).update(guest=None, buyer=buyer)


@writes
def mark_tickets_paid(party: Party, guests: Collection[int], *, paid: bool) -> None:
    party.tickets.filter(_held_by(guests)).update(paid=paid)


@writes
def set_price(party: Party, guest: int, amount: Decimal | None) -> None:
    """One amount for all that they hold."""
    with changing_tickets(party) as own:
        spares = party.tickets.filter(buyer=guest, guest=None)
        own[guest], *prices = prices_in(amount, spares.count() + 1)
        party.tickets.filter(guest=guest).update(price=own[guest])
        spares.update(price=prices[0] if prices else None)


@writes
def give_a_price(party: Party, guests: Collection[int], price: Decimal) -> None:
    """To each of their tickets that has none. These guests have none for their own seat."""
    with changing_tickets(party) as own:
        party.tickets.filter(_held_by(guests), price=None).update(price=price)
        own.update(dict.fromkeys(guests, price))


def tickets_of(party: Party, guest: int) -> list[Ticket]:
    return list(party.tickets.filter(_held_by([guest])))


@writes
def hand_on(party: Party, tickets: Sequence[Ticket], heir: Guest | None) -> None:
    """One person was on the list twice, and pays once. `tickets` were the other name's."""
    if heir is None or tickets_of(party, heir.pk):
        party.tickets.filter(pk__in=[ticket.pk for ticket in tickets]).delete()
    elif tickets:
        for ticket in tickets:
            party.tickets.filter(pk=ticket.pk).update(guest=ticket.guest_id and heir, buyer=heir)
        spares = sum(ticket.guest_id is None for ticket in tickets)
        party.guests.filter(pk=heir.pk).update(spare_tickets=spares)


@writes
def forget_tickets(party: Party, guests: Collection[int]) -> None:
    """Drop all that a list said of these guests, so that nothing names them."""
    party.tickets.filter(guest__in=guests).delete()
    party.tickets.filter(buyer__in=guests).update(source=None, listed=None)
    party.ticket_lists.update(undo="", choices={})


def _held_by(guests: Collection[int]) -> Q:
    """Their own tickets, and their spares."""
    return Q(guest__in=guests) | Q(buyer__in=guests, guest=None)
