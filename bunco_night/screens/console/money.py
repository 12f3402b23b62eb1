"""The console's page for the ledger, and for guests who pay other than the buy-in."""

from decimal import Decimal
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from awards.queries import load_purse
from awards.rules.accounts import spares_by_buyer, unused_name, unused_price
from awards.rules.amounts import read_amount
from awards.rules.loose_ends import not_marked_paid
from awards.services import money
from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.finding import alphabetical
from bunco_night.web.access import link_for
from bunco_night.web.forms import Flag, Number, Text
from tables.models import Party
from tables.rules.roles import Role
from tables.rules.tickets import own_price


class Amount(forms.DecimalField):
    def to_python(self, value: Any) -> Any:
        text = (value or "").strip()
        sign = -1 if text.startswith("-") else 1
        return sign * read_amount(text.removeprefix("-")) if text else None


@link_for(Role.HOST)
def money_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    night, purse = scene.night, load_purse(party)
    guests = [(guest, night.guests[guest]) for guest in alphabetical(night)]
    spares = spares_by_buyer(night)
    # A guest's amount is for their spare tickets too.
    prices = [(p.name, own_price(p.amount, (t.price for t in spares[g]))) for g, p in guests]
    return console_page(
        request,
        "console/money.html",
        scene,
        prizes=scene.prizes,
        accounts=scene.prizes.accounts,
        cautions=not_marked_paid(night, scene.prizes),
        guests=guests,
        unused=[
            (ticket, unused_name(night, ticket), unused_price(ticket, purse.pot))
            for ticket in night.unused_tickets
        ],
        priced=[(name, price) for name, price in prices if price not in (None, purse.buy_in)],
    )


@button(what=Text(), amount=Amount(), spent=Flag())
def add_to_ledger(party: Party, what: str, amount: Decimal, spent: bool) -> str:
    return money.add_to_ledger(party, what, amount.copy_abs().copy_negate() if spent else amount)


@button(line=Number())
def remove_from_ledger(party: Party, line: int) -> str:
    return money.remove_from_ledger(party, line)


@button(guest=Number(), amount=Amount(required=False))
def set_amount(party: Party, guest: int, amount: Decimal | None) -> str:
    return money.set_amount(party, guest, amount)


@button(ticket=Number(), paid=Flag())
def set_ticket_paid(party: Party, ticket: int, paid: bool) -> str:
    return money.set_ticket_paid(party, ticket, paid=paid)
