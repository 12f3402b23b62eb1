"""What a page was showing when it sent a request, so that a stale or repeated one does nothing."""

from typing import NamedTuple

from tables.models import Pair, Party, Receipt
from tables.rules.refusal import Refusal
from tables.rules.seating import seating_name, seats_from


class AlreadyDone(Refusal):
    """The second copy of a request. To its sender this is success, not a fault."""


class MadeOn(NamedTuple):
    round: int | None = None
    table: int | None = None
    seating: str | None = None
    # Names one request. Its copies have the same key.
    once: str = ""

    def check(self, party: Party) -> None:
        if self.once and party.receipts.filter(key=self.once).exists():
            raise AlreadyDone("That is already done.")
        if self.seating and self._seating_now(party) not in ("", self.seating):
            raise Refusal("The seats at that table have changed. Look again, then try once more.")

    def remember(self, party: Party) -> None:
        if self.once:
            Receipt.objects.create(party=party, key=self.once)

    def _seating_now(self, party: Party) -> str:
        """Empty where there is no such table, which the service refuses in its own words."""
        if self.round is None or self.table is None:
            return ""
        pairs = Pair.objects.filter(
            table__round__party=party, table__round__number=self.round, table__number=self.table
        ).order_by("side")
        rows = list(pairs.values_list("first", "second", "table__odd"))
        if not rows:
            return ""
        return seating_name(seats_from(party.rules, [row[:2] for row in rows], odd=rows[0][2]))


# For a write that rests on nothing that a page showed.
ANY_STATE = MadeOn()
