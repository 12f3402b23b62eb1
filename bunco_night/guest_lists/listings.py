"""A list that has been read, as one line for each ticket."""

import hashlib
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from bunco_night.guest_lists.guest_list import GuestList
from bunco_night.guest_lists.lines import Listed, guest_of
from bunco_night.guest_lists.roles import CONTACT, ORDER
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.names import name_key
from tables.rules.tickets import Listing, check_ticket_count, prices_in

_ADDRESS = re.compile(r"[\w.+'-]{1,64}@[\w.-]{1,160}")
_FEWEST_DIGITS = 7


class Sale(NamedTuple):
    listing: Listing
    row: Listed
    # Something that tells its guest from a namesake.
    note: str = ""


def sales_in(rows: Sequence[Listed], notes: Sequence[str]) -> list[Sale]:
    check_ticket_count(sum(row.tickets for row in rows))
    own_rows = {name_key(row.name) for row in rows}
    sales: list[Sale] = []
    first = None
    for row, note in zip(rows, notes, strict=True):
        if not (first and row.column and row.source is first.source):
            first = row
        # Partners who name each other have a ticket each.
        count = row.tickets - sum(name_key(name) in own_rows for name in row.together[1:])
        sales += [Sale(each, row, note) for each in _listings(row, first, max(count, 1))]
    return sales


def extras_in(found: GuestList) -> dict[str, Decimal]:
    """What was paid for each type that is not a seat."""
    spelt: dict[str, str] = {}
    sums: dict[str, Decimal] = defaultdict(Decimal)
    for row in found.extras:
        if row.paid and row.amount:
            sums[spelt.setdefault(name_key(row.kind), row.kind)] += row.amount
    return dict(sums)


def headings_of(found: GuestList) -> list[str]:
    return sorted({key for column in found.read for key in column.heading_keys if key})


def _listings(row: Listed, first: Listed, count: int) -> Iterator[Listing]:
    order = row.column.cell(row.source, ORDER) if row.column else ""
    order = "".join(filter(str.isprintable, order))[:MAX_NAME_LENGTH]
    contact = _contact(row)
    for n, price in enumerate(prices_in(row.amount, count)):
        yield Listing(
            name=guest_of(row.name) if n else row.name,
            order=order,
            contact=contact,
            comes_with=first.name if n or row is not first else "",
            table=row.table,
            paid=row.paid,
            price=price,
            spare=n > 0,
        )


def _contact(row: Listed) -> str:
    if row.column is None:
        return ""
    cells = [row.source.cell(n) for n in (*row.column.numbers, *row.column.columns_for(CONTACT))]
    addresses = [found[0].lower() for cell in cells if (found := _ADDRESS.search(cell[:400]))]
    numbers = [re.sub(r"\D", "", cell) for cell in cells]
    known = addresses or [digits for digits in numbers if len(digits) >= _FEWEST_DIGITS]
    return hashlib.sha256(ascii(sorted(set(known))).encode()).hexdigest()[:12] if known else ""
