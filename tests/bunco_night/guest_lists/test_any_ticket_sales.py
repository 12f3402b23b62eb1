"""Random ticket sales, with a copy of the list uploaded after every few.

BUNCO_TICKET_SALES=500 runs that many, in place of the usual handful.
"""

import os
from dataclasses import dataclass, replace
from decimal import Decimal
from random import Random

import pytest

from bunco_night.play import door
from bunco_night.play.made_up_names import made_up_names
from bunco_night.play.ticket_lists import last_upload
from tests.benefits import Benefit
from tests.bunco_night.party_file.test_round_trip import survives_a_round_trip

pytestmark = pytest.mark.django_db
SEEDS = range(int(os.environ.get("BUNCO_TICKET_SALES", 2)))
BUY_IN = Decimal(30)
UNNAMED = "Info Requested"
PRICES = [Decimal(price) for price in ("35.00", "35.00", "33.33", "20.00", "0.00")]


@dataclass
class Sale:
    order: int
    name: str
    email: str
    count: int
    total: Decimal
    table: str
    kind: str = "Seat"
    paid: bool = True
    refunded: bool = False


class Site:
    """Sells tickets, and keeps its own books."""

    def __init__(self, rng, *, namesakes):
        self.rng, self.sales, self.orders, self.namesakes = rng, [], 0, namesakes
        self.names = made_up_names(300)[:]
        rng.shuffle(self.names)
        self.has_amounts, self.has_orders, self.has_emails = (rng.random() < 0.8 for _ in range(3))
        # The orders of those whom the door has dealt with in cash.
        self.settled = set()
        self.sell(kind="Seat")

    def new_name(self):
        return "Linda Smith" if self.namesakes and self.rng.random() < 0.25 else self.names.pop()

    def sell(self, kind=None):
        rng, self.orders = self.rng, self.orders + 1
        for n in range(rng.choice([1, 1, 2, 3])):
            name = UNNAMED if n and rng.random() < 0.5 else self.new_name()
            count, price = rng.choice([1, 1, 1, 2, 4]), rng.choice(PRICES)
            email = f"{self.orders}.{n * rng.randrange(2)}@example.org"
            sold = kind or rng.choice(["Seat"] * 5 + ["Raffle"])
            sale = Sale(
                self.orders, name, email, count, price * count, rng.choice(["", "1", "2"]), sold
            )
            self.sales.append(replace(sale, paid=not price or rng.random() < 0.8))

    def change_something(self):
        rng = self.rng
        open_sales = [sale for sale in self.sales[1:] if sale.order not in self.settled]
        sale = rng.choice(open_sales) if open_sales else None
        match sale and rng.randrange(12):
            case 1 | 2:
                sale.name = self.new_name() if sale.name == UNNAMED else sale.name + "e"
            case 3:
                sale.refunded = not sale.refunded
            case 4:
                self.sales = [each for each in self.sales if each is not sale]
            case 5:
                sale.count = rng.randint(1, 4)
            case 6:
                sale.total = Decimal(rng.randint(1, 20_000)) / 100
            case 7:
                sale.table, sale.paid = str(rng.randint(1, 3)), True
            case 8:
                sale.name, sale.email = self.new_name(), f"new{len(self.names)}@example.org"
            case _:
                self.sell()

    def export(self):
        columns = {
            "Order #": self.has_orders and (lambda s: s.order),
            "Name": lambda s: s.name,
            "Email": self.has_emails and (lambda s: s.email),
            "Ticket type": lambda s: s.kind,
            "Quantity": lambda s: s.count,
            "Total": self.has_amounts and (lambda s: f"${s.total}"),
            "Payment status": lambda s: (
                "Refunded" if s.refunded else "Paid" if s.paid else "Unpaid"
            ),
            "Table": lambda s: s.table,
        }
        cells = {heading: cell for heading, cell in columns.items() if cell}
        rows = [",".join(str(cell(sale)) for cell in cells.values()) for sale in self.sales]
        return "\n".join([",".join(cells), *rows])

    @property
    def taken(self):
        paid = [sale for sale in self.sales if sale.paid and not sale.refunded]
        if self.has_amounts:
            return sum(sale.total for sale in paid)
        return sum(BUY_IN * sale.count for sale in paid if sale.kind == "Seat")

    @property
    def seats(self):
        return sum(sale.count for sale in self.sales if sale.kind == "Seat" and not sale.refunded)

    def next_copy(self):
        for _ in range(self.rng.randint(2, 7)):
            self.change_something()
        each_ticket = ["--each-ticket"] * self.rng.randrange(2)
        return self.export(), ["--only-coming", "--details", "--not-a-seat=Raffle", *each_ticket]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_guests_and_the_money_are_always_those_of_the_last_copy_alone(seed):
    site, benefit = Site(Random(seed), namesakes=True), Benefit.new(BUY_IN)
    for _ in range(5):
        copy, alone = site.next_copy(), Benefit.new(BUY_IN)
        before, earlier = (benefit.details, benefit.taken), last_upload(benefit.party)
        benefit.update(*copy)
        if site.rng.random() < 0.3 and last_upload(benefit.party) != earlier:
            benefit.undo_upload()
            assert (benefit.details, benefit.taken) == before
            benefit.update(*copy)
        alone.add(copy[0], *copy[1])
        assert benefit.details == alone.details
        assert benefit.taken == alone.taken == site.taken
        assert sum(1 + guest.spare_tickets for guest in benefit.party.guests.all()) == site.seats
    assert survives_a_round_trip(benefit.party)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_check_in_and_no_cash_from_the_door_is_lost_to_a_newer_copy(seed):
    rng = Random(f"door {seed}")
    site, benefit = Site(rng, namesakes=False), Benefit.new(BUY_IN)
    party, came, cash = benefit.party, set(), Decimal(0)
    site.has_orders = True
    for _ in range(5):
        benefit.update(*site.next_copy())
        assert benefit.taken == site.taken + cash
        assert set(party.guests.filter(checked_in=True).values_list("pk", flat=True)) == came
        guests = list(party.guests.all())
        for guest in rng.sample(guests, min(len(guests), 3)):
            door.check_in(party, guest.pk)
            came.add(guest.pk)
            if guest.spare_tickets and rng.random() < 0.5:
                came.add(benefit.let_in_on_a_spare(guest.name))
            elif not guest.paid:
                cash += (
                    guest.amount
                    if site.has_amounts and guest.amount is not None
                    else BUY_IN * (1 + guest.spare_tickets)
                )
                door.set_paid(party, guest.pk, paid=True)
                ticket = party.tickets.filter(guest=guest).first()
                site.settled |= {int(ticket.listing.order)} if ticket else set()
        came.add(walk_in := door.add_walk_in(party, site.new_name(), 0))
        door.set_paid(party, walk_in, paid=True)
        cash += BUY_IN
    assert survives_a_round_trip(party)
