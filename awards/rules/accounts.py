"""All of a night's money: tickets, the ledger's lines and the prizes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from awards.rules.pot import MAX_MONEY, NOTHING, PotTerms, check_money
from scoring.rules.night import Night, Player
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId
from tables.rules.tickets import UnusedTicket, own_price

MAX_LEDGER_LINES = 1_000


class Line(NamedTuple):
    """A line of the ledger. Money spent is negative."""

    what: str
    amount: Decimal
    line_id: int = 0


class Tickets(NamedTuple):
    price: Decimal
    sold: int

    @property
    def total(self) -> Decimal:
        return self.price * self.sold


def checked_line(what: str, amount: Decimal) -> Line:
    if not what.strip():
        raise Refusal("Say what the money was for.")
    check_money("The amount", amount, least=-MAX_MONEY)
    return Line(clean_name(what), amount)


def check_line_count(count: int) -> None:
    if count > MAX_LEDGER_LINES:
        raise Refusal(f"{count:,} lines is over the ledger's limit of {MAX_LEDGER_LINES:,}.")


def total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, NOTHING)


def price_for(player: Player, pot: PotTerms | None) -> Decimal:
    return _or_the_buy_in(player.amount, pot)


def _or_the_buy_in(price: Decimal | None, pot: PotTerms | None) -> Decimal:
    if price is not None:
        return price
    return pot.buy_in if pot else NOTHING


def tickets_paid(night: Night, pot: PotTerms | None) -> list[tuple[str, Decimal]]:
    """Each with its name and its price, whether or not anybody has used it."""
    spares = spares_by_buyer(night)
    used = [
        (
            player.name,
            _or_the_buy_in(own_price(player.amount, (t.price for t in spares[guest])), pot),
        )
        for guest, player in night.guests.items()
        if player.paid
    ]
    unused = [(unused_name(night, t), unused_price(t, pot)) for t in night.unused_tickets if t.paid]
    away = [(f"{name} (away)", pot.buy_in) for name in night.paid_away] if pot else []
    return used + unused + away


def spares_by_buyer(night: Night) -> dict[GuestId | None, list[UnusedTicket]]:
    """It has an empty list for any other guest."""
    spares = defaultdict(list)
    for ticket in night.unused_tickets:
        spares[ticket.buyer].append(ticket)
    return spares


def owed_by(player: Player, spares: Sequence[UnusedTicket], usual: Decimal) -> Decimal:
    """By somebody who has not paid: for their own seat, and any spares that are not paid for."""
    own = own_price(player.amount, (ticket.price for ticket in spares))
    prices = [own, *(ticket.price for ticket in spares if not ticket.paid)]
    return total(usual if price is None else price for price in prices)


def unused_name(night: Night, ticket: UnusedTicket) -> str:
    if ticket.buyer:
        return f"{night.name(ticket.buyer)} (spare)"
    return f"{ticket.name} (not used)".strip()


def unused_price(ticket: UnusedTicket, pot: PotTerms | None) -> Decimal:
    return _or_the_buy_in(ticket.price, pot)


def yet_to_pay(night: Night) -> list[GuestId]:
    """Those who are playing or have played, and are not marked as paid."""
    return [
        guest
        for guest, player in night.guests.items()
        if not player.paid and not player.computer and (player.playing or guest in night.took_part)
    ]


@dataclass(frozen=True)
class Accounts:
    # Those that are paid for, dearest first.
    tickets: tuple[Tickets, ...]
    ledger: tuple[Line, ...]
    prizes: Decimal

    @property
    def money_in(self) -> list[Line]:
        return [line for line in self.ledger if line.amount >= 0]

    @property
    def money_out(self) -> list[Line]:
        return [line for line in self.ledger if line.amount < 0]

    @property
    def from_tickets(self) -> Decimal:
        return total(each.total for each in self.tickets)

    @property
    def taken(self) -> Decimal:
        return self.from_tickets + total(line.amount for line in self.money_in)

    @property
    def spent(self) -> Decimal:
        return total(-line.amount for line in self.money_out)

    @property
    def in_hand(self) -> Decimal:
        """Before the envelopes are filled."""
        return self.taken - self.spent

    @property
    def raised(self) -> Decimal:
        return self.in_hand - self.prizes


def accounts_of(
    night: Night, pot: PotTerms | None, ledger: Sequence[Line], prizes: Decimal
) -> Accounts | None:
    """None for a night with no pot, no guest's amount and no ledger."""
    prices = [*(p.amount for p in night.guests.values()), *(t.price for t in night.unused_tickets)]
    if pot is None and not ledger and all(price is None for price in prices):
        return None
    sold = Counter(price for _, price in tickets_paid(night, pot))
    tickets = sorted((Tickets(*each) for each in sold.items()), reverse=True)
    return Accounts(tuple(tickets), tuple(ledger), prizes)
