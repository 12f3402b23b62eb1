"""The ledger, and what each guest paid. Neither changes the pot."""

from collections.abc import Mapping, Sequence
from decimal import Decimal

from awards.models import LedgerLine
from awards.queries import load_purse
from awards.rules.accounts import Line, check_line_count, checked_line
from awards.rules.pot import NOTHING, check_money, in_currency
from scoring.services.writing import lock_night
from tables.models import Party
from tables.queries.tickets import usual_price
from tables.rules.history import Event
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.guests import mark_paid
from tables.services.tickets import give_a_price, set_price
from tables.services.writing import record, writes

_FROM_THE_LIST = ", from the guest list"


@writes
def store_ledger(party: Party, lines: Sequence[Line]) -> None:
    check_line_count(party.ledger.count() + len(lines))
    LedgerLine.objects.bulk_create(
        LedgerLine(party=party, what=line.what, amount=line.amount) for line in lines
    )


@writes
def add_to_ledger(party: Party, what: str, amount: Decimal) -> str:
    line = checked_line(what, amount)
    store_ledger(party, [line])
    return record(party, Event.ADDED_TO_LEDGER.of(what=line.what, amount=_money(party, amount)))


@writes
def remove_from_ledger(party: Party, line_id: int) -> str:
    line = party.ledger.filter(pk=line_id).first()
    if line is None:
        return "That line is already gone."
    line.delete()
    amount = _money(party, line.amount)
    return record(party, Event.REMOVED_FROM_LEDGER.of(what=line.what, amount=amount))


@writes
def set_amount(party: Party, guest: int, amount: Decimal | None) -> str:
    """What this guest pays. With None, it is the buy-in."""
    name = lock_night(party).player(guest).name
    if amount is not None:
        check_money("The amount", amount)
    set_price(party, guest, amount)
    price = "the buy-in" if amount is None else _money(party, amount)
    return record(party, Event.SET_AMOUNT.of(guest=[name], amount=price))


@writes
def take_payment(
    party: Party, guests: Sequence[int] | None, *, paid: bool, role: Role = Role.HOST
) -> str:
    """`mark_paid`. With no buy-in, somebody who has no price of their own pays the usual one."""
    if paid and not load_purse(party).buy_in and (price := usual_price(party)):
        unpriced = party.guests.filter(paid=False, amount=None, computer=False)
        paying = unpriced.filter(playing=True) if guests is None else unpriced.filter(pk__in=guests)
        give_a_price(party, list(paying.values_list("pk", flat=True)), price)
    return mark_paid(party, guests, paid=paid, role=role)


@writes
def set_ticket_paid(party: Party, ticket_id: int, *, paid: bool) -> str:
    """For one that nobody sits on."""
    ticket = party.tickets.filter(pk=ticket_id, guest=None).first()
    if ticket is None:
        raise Refusal("That ticket has been used, or is gone.")
    if ticket.paid == paid:
        return "Nothing needed changing."
    party.tickets.filter(pk=ticket_id).update(paid=paid)
    price = ticket.price if ticket.price is not None else load_purse(party).buy_in or NOTHING
    event = Event.COUNTED_TICKET if paid else Event.REFUNDED_TICKET
    return record(party, event.of(amount=_money(party, price)))


@writes
def add_listed_sums(party: Party, more: Mapping[str, Decimal]) -> None:
    """Each type that is not a seat has one line. What the host has removed does not come back."""
    for kind, amount in more.items():
        what = kind[: MAX_NAME_LENGTH - len(_FROM_THE_LIST)] + _FROM_THE_LIST
        line = party.ledger.filter(what=what).first()
        whole = amount + (line.amount if line else 0)
        if line and whole > 0:
            party.ledger.filter(pk=line.pk).update(amount=checked_line(what, whole).amount)
        elif line:
            line.delete()
        elif whole > 0:
            store_ledger(party, [checked_line(what, whole)])


def _money(party: Party, amount: Decimal) -> str:
    return in_currency(amount, load_purse(party).currency)
