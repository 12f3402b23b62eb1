"""What a ticket list says beside each name: the table, whether it is paid for, and how much."""

import re
from dataclasses import replace
from decimal import Decimal

from awards.rules.pot import check_money
from bunco_night.guest_lists.columns import Column
from bunco_night.guest_lists.companions import NOBODY, is_placeholder
from bunco_night.guest_lists.guest_list import GuestList
from bunco_night.guest_lists.lines import Listed
from bunco_night.guest_lists.stand_ins import ORDER
from bunco_night.guest_lists.statuses import CALLED_OFF, YES
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.names import clean_name
from tables.rules.places import HEAD_TABLE
from tables.rules.refusal import Refusal

CURRENCY = "(usd|cad|aud|gbp|eur)?"
TABLE = re.compile("(assigned|seating)?table(no|num|number|name|assignment|group)?|seating(group)?")
TEAM = re.compile("(team|group)(name)?")
PAYMENT = re.compile(
    f"(has|is)?paid(status|infull)?{CURRENCY}|(payment|financial)(status|received)?"
)
TOTAL = re.compile(
    f"((amount|amt|total)(paid|received)?|(paid|total|payment)amount|gross){CURRENCY}"
)
ORDER_TOTAL = re.compile(f"order(total|amount){CURRENCY}")
PRICE = re.compile(f"(ticket|unit)?(price|cost){CURRENCY}")

TABLE_NUMBER = re.compile(r"(?:table|tbl|t)?[ .#-]*(?:no\.? ?)?0*(\d{1,4})(?:[.,]0+)?")
PAID = re.compile(
    rf"{YES.pattern}|(fully |pre.?)?paid|pd\b|cash|che(ck|que)\b|card|credit"
    r"|venmo|paypal|zelle|online|comp|succe|received|free|partial(ly)? refund|\d+[/-]\d"
)
UNPAID = re.compile(r"unpaid|not paid|\bdue\b|\bowe|pending|door|later|awaiting|failed")
FREE = re.compile(r"free|comp(ed|limentary)?")
SIGN = r"(?:(?:us|ca|au?)?\$|[£€]|usd|cad|aud|gbp|eur)? ?"
# 1,234.50 or 1.234,50. A lone 1.234 could be either, so it matches neither.
MONEY = re.compile(
    rf"{SIGN}(?P<whole>\d+|\d{{1,3}}([, ']\d{{3}})+|\d{{1,3}}(\.\d{{3}})+(?=,))"
    rf"([.,](?P<cents>\d\d?))? ?{SIGN}"
)


def with_details(found: GuestList) -> GuestList:
    """Read before tickets are shared out, so that each takes its share of the amount."""
    readers = {column: _DetailReader(column) for column in found.read}
    guests = []
    for guest in found.guests:
        try:
            guests.append(readers[guest.column].read(guest) if guest.column else guest)
        except Refusal as refusal:
            raise Refusal(f"Row {guest.row:,}: {refusal}") from None
    return replace(found, guests=guests)


class _DetailReader:
    def __init__(self, column: Column) -> None:
        self.table = (column.headed(TABLE) or column.headed(TEAM))[:1]
        self.payment = column.headed(PAYMENT)[:1]
        self.total = column.headed(TOTAL)[:1]
        self.order_total = [] if self.total else column.headed(ORDER_TOTAL)[:1]
        self.order, self.price = column.headed(ORDER)[:1], column.headed(PRICE)[:1]
        self.orders_counted: set[str] = set()
        # A Paid column holds sums of money, unless its only figures are 1 and 0.
        marks = {row.text(self.payment).lower() for row in column.rows} - {"0", "1"}
        self.paid_holds_money = any(map(MONEY.fullmatch, marks))

    def read(self, guest: Listed) -> Listed:
        row = guest.source
        payment, status = row.text(self.payment).lower(), guest.status.lower()
        total = _money(row.text(self.total or self.order_total))
        is_sum = self.paid_holds_money and MONEY.fullmatch(payment)
        if is_sum or FREE.fullmatch(payment):
            total = _money(payment) if total is None else total
        if UNPAID.search(f"{payment} {status}") or CALLED_OFF.search(f"{payment} {status}"):
            paid = False
        elif self.payment:
            paid = bool(_money(payment) if is_sum else PAID.match(payment))
        else:
            paid = bool(total or "paid" in status or FREE.fullmatch(row.text(self.total).lower()))
        if total and self.order_total and (order := row.text(self.order)):
            # Every ticket of an order repeats its total.
            total = Decimal(0) if order in self.orders_counted else total
            self.orders_counted.add(order)
        if total is None and (price := _money(row.text(self.price))) is not None:
            total = price * guest.tickets
        if total is not None:
            check_money("The amount", total)
        return guest._replace(
            table=_table(row.text(self.table) or _table_heading(guest.under)),
            paid=paid,
            amount=total if total or paid else None,
        )


def _money(cell: str) -> Decimal | None:
    if FREE.fullmatch(cell.lower()):
        return Decimal(0)
    if not re.search(r"\d", cell):
        return None
    if not (money := MONEY.fullmatch(cell.lower())):
        raise Refusal(f"{cell[:40]!r} is not plainly an amount. Write it like 1234.50.")
    return Decimal(f"{re.sub(r'[^0-9]', '', money['whole'])}.{money['cents'] or 0}")


def _table_heading(heading: str) -> str:
    return heading.strip(": ") if "table" in heading.lower() else ""


def _table(cell: str) -> str:
    if number := TABLE_NUMBER.fullmatch(cell.lower()):
        return "" if number[1] == "0" else number[1]
    if cell.lower() in ("head", "head table"):
        return str(HEAD_TABLE)
    if not cell or is_placeholder([cell]) or NOBODY.fullmatch(cell):
        return ""
    return clean_name(cell[:MAX_NAME_LENGTH])
