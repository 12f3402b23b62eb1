from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from tables.models import Party, Ticket
from tables.rules.tickets import UnusedTicket, own_price


def unused_tickets(parties: Sequence[Party]) -> dict[int, list[UnusedTicket]]:
    unused = defaultdict(list)
    rows = Ticket.objects.filter(party__in=parties, guest=None)
    for party, pk, listed, *rest in rows.values_list(
        "party", "pk", "listed", "buyer", "paid", "price"
    ):
        unused[party].append(UnusedTicket(pk, listed["name"] if listed else "", *rest))
    return unused


def without_a_ticket(party: Party) -> set[int]:
    """The guests whose tickets no longer stand."""
    void = party.tickets.filter(stands=False).exclude(guest=None)
    return set(void.values_list("guest", flat=True))


def spare_prices(party: Party) -> dict[int, list[Decimal | None]]:
    """By buyer. It has an empty list for any other guest."""
    prices = defaultdict(list)
    for buyer, price in party.tickets.filter(guest=None).values_list("buyer", "price"):
        prices[buyer].append(price)
    return prices


def own_prices(party: Party) -> dict[int, Decimal | None]:
    """What each guest's own seat costs."""
    spares = spare_prices(party)
    amounts = party.guests.values_list("pk", "amount")
    return {guest: own_price(amount, spares[guest]) for guest, amount in amounts}


def usual_price(party: Party) -> Decimal | None:
    """What most seats cost. One guest's own price, set by hand, is not a usual one."""
    prices = Counter(filter(None, own_prices(party).values()))
    if prices.total() > 1 or (prices and party.tickets.exists()):
        return prices.most_common(1)[0][0]
    return None
