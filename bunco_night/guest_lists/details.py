"""What a ticket list says beside each name: the table, whether it is paid for, and how much."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from itertools import compress
from operator import mul

from awards.rules.amounts import read_amount
from awards.rules.pot import check_money
from bunco_night.guest_lists.columns import Column
from bunco_night.guest_lists.companions import NOBODY, is_placeholder
from bunco_night.guest_lists.guest_list import GuestList
from bunco_night.guest_lists.lines import Listed
from bunco_night.guest_lists.roles import AMOUNT, ORDER, ORDER_TOTAL, PAID, PRICE, TABLE
from bunco_night.guest_lists.statuses import CALLED_OFF, YES
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.names import clean_name
from tables.rules.places import HEAD_TABLE
from tables.rules.refusal import Refusal
from tables.rules.tickets import shares_of

REFUNDED = "Refunded"
TEAM = "(team|group)(name)?"
TABLE_NUMBER = re.compile(r"(?:table|tbl|t)?[ .#-]*(?:no\.? ?)?0*(\d{1,4})(?:[.,]0+)?")
_IS_PAID = re.compile(
    rf"{YES.pattern}|(fully |pre.?)?paid|pd\b|cash|che(ck|que)\b|card|credit"
    r"|venmo|paypal|zelle|online|comp|succe|received|free|partial(ly)? refund|\d+[/-]\d"
)
UNPAID = re.compile(r"unpaid|not paid|\bdue\b|\bowe|pending|door|later|awaiting|failed")
FREE = re.compile(r"free|comp(ed|limentary)?")
# -35.00, $-35.00, 35.00- or (35.00).
_MINUS = re.compile(r"^([^\d(]{0,4})[-\u2212\u2013]|-$|[()]")


def with_details(found: GuestList) -> GuestList:
    """Read before tickets are shared out, so that each takes its share of the amount."""
    readers = {column: _DetailReader(column) for column in found.read}
    rows = [*found.guests, *found.extras]
    orders = defaultdict(list)
    for at, row in enumerate(rows):
        if row.column:
            rows[at] = readers[row.column].read(row)
            orders[row.column, readers[row.column].order_of(rows[at])].append(at)
    for (column, order), places in orders.items():
        if order:
            seats = [at < len(found.guests) for at in places]
            shared = readers[column].share_out([rows[at] for at in places], seats)
            for at, row in zip(places, shared, strict=True):
                rows[at] = row
    return replace(found, guests=rows[: len(found.guests)], extras=rows[len(found.guests) :])


def table_columns(column: Column) -> list[int]:
    return column.columns_for(TABLE, [*column.headed(TABLE.headings), *column.headed(TEAM)])


def total_columns(column: Column) -> tuple[list[int], list[int]]:
    """Those of the row's own amount and of its order's, of which only one is read."""
    if whole := column.columns_for(ORDER_TOTAL, []):
        return [], whole
    own = column.columns_for(AMOUNT)
    return own, [] if own else column.columns_for(ORDER_TOTAL)


class _DetailReader:
    def __init__(self, column: Column) -> None:
        self.table, self.payment = table_columns(column), column.columns_for(PAID)
        self.total, self.order_total = total_columns(column)
        self.order, self.price = column.columns_for(ORDER), column.columns_for(PRICE)
        # A Paid column holds sums of money, unless its only figures are 1 and 0.
        marks = {row.text(self.payment).lower() for row in column.rows} - {"0", "1"}
        self.paid_holds_money = any(_plain_amount(mark) is not None for mark in marks)

    def read(self, guest: Listed) -> Listed:
        table = _table(guest.source.text(self.table) or _table_heading(guest.under))
        sums = [self.total, self.order_total, self.price, self.payment]
        if any(_is_money_back(guest.source.text(columns)) for columns in sums):
            status = guest.status if guest.not_coming and is_refunded(guest) else REFUNDED
            return guest._replace(table=table, status=status, not_coming=status)
        try:
            paid, amount = self._payment(guest)
        except Refusal as refusal:
            raise Refusal(f"Row {guest.row:,}: {refusal}") from None
        return guest._replace(table=table, paid=paid, amount=amount)

    def _payment(self, guest: Listed) -> tuple[bool, Decimal | None]:
        row = guest.source
        payment, status = row.text(self.payment).lower(), guest.status.lower()
        total = _money(row.text(self.total or self.order_total))
        is_sum = self.paid_holds_money and _plain_amount(payment) is not None
        if total is None and (is_sum or FREE.fullmatch(payment)):
            total = _money(payment)
        price = _money(row.text(self.price)) if total is None else None
        if UNPAID.search(f"{payment} {status}") or is_refunded(guest):
            paid = False
        elif price == 0 or (total == 0 and not is_sum and payment not in ("no", "n", "false", "0")):
            paid = True
        elif self.payment:
            paid = bool(_money(payment) if is_sum else _IS_PAID.match(payment))
        else:
            paid = bool(total or "paid" in status)
        amount = total if price is None else price * guest.tickets
        if amount is not None:
            check_money("The amount", amount)
        # An unpaid row's 0 is what it has paid so far, and not its price.
        return paid, amount if amount or paid or price == 0 else None

    def order_of(self, guest: Listed) -> str:
        """The order whose total this row has a share in, if that is how the list gives amounts."""
        return guest.source.text(self.order) if self.order_total else ""

    def share_out(self, rows: Sequence[Listed], seats: Sequence[bool]) -> list[Listed]:
        """Among the rows that stand: by their prices, or else evenly among the seats."""
        stands = [not row.not_coming and not is_refunded(row) for row in rows]
        stands = stands if any(stands) else [not is_refunded(row) for row in rows]
        giving = next(
            (
                row
                for row in compress(rows, stands)
                if row.amount and row.source.text(self.order_total)
            ),
            None,
        )
        if giving is None or giving.amount is None:
            return list(rows)
        tickets = [row.tickets * counts for row, counts in zip(rows, stands, strict=True)]
        prices = [_plain_amount(row.source.text(self.price)) or 0 for row in rows]
        by_price, by_seat = list(map(mul, tickets, prices)), list(map(mul, tickets, seats))
        weights = next(filter(any, [by_price, by_seat, tickets]))
        shared = []
        for row, share in zip(rows, shares_of(giving.amount, weights), strict=True):
            paid = row.paid if row.source.text(self.payment) or row.not_coming else giving.paid
            shared.append(row._replace(paid=paid, amount=share if share or paid else None))
        return shared


def is_refunded(row: Listed) -> bool:
    payment = row.column.cell(row.source, PAID) if row.column else ""
    return CALLED_OFF.search(f"{payment} {row.status}".lower()) is not None


def _is_money_back(cell: str) -> bool:
    unsigned = _MINUS.sub(r"\1", cell)
    return unsigned != cell and bool(_plain_amount(unsigned))


def _plain_amount(cell: str) -> Decimal | None:
    try:
        return read_amount(cell)
    except Refusal:
        return None


def _money(cell: str) -> Decimal | None:
    if FREE.fullmatch(cell.lower()):
        return Decimal(0)
    return read_amount(cell) if re.search(r"\d", cell) else None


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
