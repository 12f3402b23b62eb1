"""Tickets: seats that were sold ahead, whether or not anybody sits on them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct

from tables.rules.limits import MAX_GUESTS
from tables.rules.refusal import Refusal

_MAX_TICKETS = 4 * MAX_GUESTS


class Listing(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a guest list last said of a ticket. Wherever the party differs, a person changed it."""

    name: str
    order: str = ""
    # A digest of its email address or phone number, which tells it again and gives neither away.
    contact: str = ""
    # The first name in its row, if it is one of that row's further tickets.
    comes_with: str = ""
    table: str = ""
    paid: bool = False
    price: Decimal | None = None
    # It was not given a guest.
    spare: bool = False


class Choices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a host pointed at and ticked in a list's preview."""

    sheets: tuple[str, ...] = ()
    # For each sheet, the role of each column that was changed.
    columns: dict[str, dict[str, str]] = {}
    # Whether each status means coming, each type is a seat, and each other option is ticked.
    statuses: dict[str, bool] = {}
    types: dict[str, bool] = {}
    options: dict[str, bool] = {}
    # The words of the skipped rows that are guests after all.
    put_back: tuple[str, ...] = ()


class UnusedTicket(NamedTuple):
    """One that nobody sits on. With a buyer, it is their spare."""

    ticket_id: int
    name: str
    buyer: int | None
    paid: bool
    price: Decimal | None


def check_ticket_count(count: int) -> None:
    if count > _MAX_TICKETS:
        raise Refusal(f"{count:,} tickets is over the limit of {_MAX_TICKETS:,} in a party.")


def shares_of(amount: Decimal, weights: Sequence[int | Decimal]) -> list[Decimal]:
    """To the cent. The first that has a share takes the odd cents."""
    whole = sum(weights)
    cents = [amount * 100 * weight // whole for weight in weights]
    cents[next(n for n, weight in enumerate(weights) if weight)] += amount * 100 - sum(cents)
    return [Decimal(int(each)).scaleb(-2) for each in cents]


def amount_for_all(own: Decimal | None, spares: Iterable[Decimal | None]) -> Decimal | None:
    """A guest's amount covers their spare tickets too."""
    return None if own is None else own + sum(filter(None, spares))


def own_price(amount: Decimal | None, spares: Iterable[Decimal | None]) -> Decimal | None:
    return None if amount is None else amount - sum(filter(None, spares))


def prices_in(amount: Decimal | None, tickets: int) -> Sequence[Decimal | None]:
    """Each ticket's, where one amount covers them all."""
    return [None] * tickets if amount is None else shares_of(amount, [1] * tickets)
