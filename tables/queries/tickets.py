from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal

from tables.models import Party, Ticket
from tables.rules.names import counted
from tables.rules.tickets import UnusedTicket, own_price


def unused_tickets(parties: Sequence[Party]) -> dict[int, list[UnusedTicket]]:
    unused = defaultdict(list)
    rows = Ticket.objects.filter(party__in=parties, guest=None)
    for party, pk, listed, buyer, paid, price in rows.values_list(
        "party", "pk", "listed", "buyer", "paid", "price"
    ):
        unused[party].append(UnusedTicket(pk, listed["name"] if listed else "", buyer, paid, price))
    return unused


def cancelled_tickets(party: Party) -> dict[int, str]:
    """What to say beside each guest whose ticket no longer stands."""
    void = party.tickets.filter(stands=False).exclude(guest=None)
    return dict.fromkeys(void.values_list("guest", flat=True), "Ticket cancelled")


def ticket_notes(party: Party) -> dict[int, str]:
    """That, or how many spares a guest holds."""
    spares = {g: counted(len(each), "spare ticket") for g, each in spare_prices(party).items()}
    return spares | cancelled_tickets(party)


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
