"""What a row of a list is read as: a guest, or a line to skip."""

import re
from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal
from typing import NamedTuple

from bunco_night.guest_lists.columns import Column
from bunco_night.guest_lists.roles import TYPE
from bunco_night.guest_lists.sheets import Row
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.names import clean_name, unnumbered
from tables.rules.refusal import Refusal

PLUS_ONE = "'s guest"


class Listed(NamedTuple):
    row: int
    name: str
    tickets: int = 1
    # The list's own word for it, such as Refunded.
    not_coming: str = ""
    status: str = ""
    # The heading that it stands under, such as "Subs:".
    under: str = ""
    # Everybody that the row names, where that is more than one.
    together: tuple[str, ...] = ()
    source: Row = Row(0, ())
    column: Column | None = None
    table: str = ""
    paid: bool = False
    amount: Decimal | None = None

    @property
    def kind(self) -> str:
        """Its ticket type."""
        return self.column.cell(self.source, TYPE) if self.column else ""

    @property
    def spare_tickets(self) -> int:
        return self.tickets - max(len(self.together), 1)

    @property
    def details(self) -> str:
        """Such as "Table 3, paid 30.00"."""
        table = f"Table {self.table}" if self.table.isdecimal() else self.table
        money = "paid" if self.paid else ""
        if self.amount is not None:
            money = f"{money or 'owes'} {self.amount:,.2f}"
        return ", ".join(filter(None, [table, money]))

    def shared_with(self, others: Sequence[str]) -> list["Listed"]:
        """Each of the `others` takes one of the tickets, and that share of what was paid."""
        share = rest = self.amount
        if self.amount is not None:
            share = (self.amount / self.tickets).quantize(Decimal("0.01"), ROUND_DOWN)
            rest = self.amount - share * len(others)
        first = self._replace(tickets=self.tickets - len(others), together=(), amount=rest)
        return [first, *(first._replace(name=other, tickets=1, amount=share) for other in others)]


class Skipped(NamedTuple):
    row: int
    text: str
    why: str
    guest: Listed | None = None

    def __str__(self) -> str:
        return f"Row {self.row:,}: {self.text[:MAX_NAME_LENGTH]!r} ({self.why})"

    @property
    def key(self) -> str:
        return f"{self.row}-{self.text[:MAX_NAME_LENGTH]}"

    @property
    def as_guest(self) -> Listed:
        return self.guest or Listed(self.row, self.text[:MAX_NAME_LENGTH].strip())


def guest_of(name: str) -> str:
    if unnumbered(name).endswith(PLUS_ONE):
        return unnumbered(name)
    return name[: MAX_NAME_LENGTH - len(PLUS_ONE)] + PLUS_ONE


def checked_name(row: int, name: str) -> str:
    try:
        # A spreadsheet's apostrophe, which kept a name such as =Dee from being run.
        return clean_name(re.sub(r"^'(?=[-=+@])", "", name))
    except Refusal as refusal:
        raise Refusal(f"Row {row:,}: {refusal}") from None
