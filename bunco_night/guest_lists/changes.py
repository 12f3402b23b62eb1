"""What a list would change in a party."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from typing import NamedTuple

from msgspec.structs import replace

from bunco_night.guest_lists.holdings import Holding
from tables.rules.names import counted, name_key, told_apart


class Use(StrEnum):
    """What a list is to a party that has guests already."""

    NEWER_COPY = "update"
    MORE_NAMES = "only-new"
    ANOTHER_LIST = "add"


class Kind(StrEnum):
    NEW = "New"
    RENAMED = "Renamed"
    CHANGED = "Changed"
    REFUNDED = "Refunded"
    GONE = "Gone"


NOBODY = Holding()


class Change(NamedTuple):
    # NOBODY, for a new ticket.
    before: Holding
    after: Holding
    # The list's word for why it no longer stands, if it still has the row.
    why: str = ""
    refunded: bool = False

    @property
    def kind(self) -> Kind | None:
        """None where nothing changes that a host would notice."""
        before, after = self.before, self.after
        if not after.stands:
            same = not before.stands and (before.name, before.paid) == (after.name, after.paid)
            if same or not (before.name or before.stands):
                return None
            return Kind.REFUNDED if self.refunded else Kind.GONE
        if before == NOBODY or (after.name and not before.name) or not before.stands:
            return Kind.NEW
        if after.name and after.name != before.name:
            return Kind.RENAMED
        if self.refunded and before.paid and not after.paid:
            return Kind.REFUNDED
        shown = ("name", "paid", "price", "table")
        return Kind.CHANGED if any(getattr(before, f) != getattr(after, f) for f in shown) else None

    @property
    def adds_a_guest(self) -> bool:
        return bool(self.after.name and self.after.guest_id is None)


@dataclass(frozen=True)
class Changes:
    # The list's own tickets in its order, and then those that it no longer has.
    tickets: list[Change]
    # The stored lists that this is a copy of. It takes the place of them all.
    replaces: list[int]
    # What was paid for each type that is not a seat, by those lists and by this.
    extras_before: dict[str, Decimal]
    extras_after: dict[str, Decimal]

    @property
    def by_kind(self) -> dict[Kind, list[Change]]:
        found = defaultdict(list)
        for change in self.tickets:
            found[change.kind].append(change)
        return {kind: found[kind] for kind in Kind if found[kind]}

    @property
    def new_names(self) -> list[str]:
        return [change.after.name for change in self.tickets if change.adds_a_guest]

    @property
    def ledger(self) -> dict[str, Decimal]:
        """How much each type adds to the ledger, or takes from it."""
        more: dict[str, Decimal] = defaultdict(Decimal, self.extras_after)
        for kind, amount in self.extras_before.items():
            more[kind] -= amount
        return {kind: amount for kind, amount in more.items() if amount}

    @property
    def summary(self) -> str:
        """Such as "2 new, 1 refunded"."""
        counts = Counter(change.kind for change in self.tickets)
        said = [f"{counts[kind]:,} {kind.lower()}" for kind in Kind if counts[kind]]
        if self.ledger:
            said.append(f"{counted(len(self.ledger), 'sum')} in the ledger")
        return ", ".join(said)

    def more_taken(self, buy_in: Decimal) -> Decimal:
        tickets = (each.after.taken(buy_in) - each.before.taken(buy_in) for each in self.tickets)
        return sum([*tickets, *self.ledger.values()], Decimal(0))


def with_distinct_names(
    changes: Sequence[Change], wanted: dict[int, str], party: Sequence[Holding]
) -> list[Change]:
    """Number the namesakes. `wanted` has the names that may be numbered, by their positions."""
    # Somebody who has a seat is taken off last, and has their name until then.
    freed = {
        name_key(each.before.name)
        for at, each in enumerate(changes)
        if at in wanted or not (each.after.name or each.before.seated)
    }
    taken = [held.name for held in party if name_key(held.name) not in freed]
    names = dict(zip(wanted, told_apart(list(wanted.values()), taken), strict=True))
    return [
        each._replace(after=replace(each.after, name=names[at])) if at in names else each
        for at, each in enumerate(changes)
    ]
