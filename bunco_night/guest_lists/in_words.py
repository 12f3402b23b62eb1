"""What a list would change, as a host reads it."""

from collections.abc import Callable
from decimal import Decimal

from bunco_night.guest_lists.changes import Change, Changes, Kind
from bunco_night.guest_lists.holdings import Holding

Money = Callable[[Decimal], str]


def changes_in_words(changes: Changes, money: Money) -> dict[str, list[tuple[str, str]]]:
    """Under each heading, whose it is and what happens."""
    said = {
        str(kind): [(_whose(each), _what_happens(each, money)) for each in theirs]
        for kind, theirs in changes.by_kind.items()
    }
    before, after = changes.extras_before, changes.extras_after
    sums = [
        (
            kind,
            _from_to(
                money(before[kind]) if kind in before else "", money(after.get(kind, Decimal(0)))
            ),
        )
        for kind in changes.ledger
    ]
    return said | ({"Ledger": sums} if sums else {})


def _whose(change: Change) -> str:
    before, after = change.before, change.after
    if change.kind is Kind.RENAMED:
        return f"{before.name} → {after.name}"
    if name := after.name or before.name:
        return name
    buyer, listing = after.buyer or before.buyer, after.listing or before.listing
    if buyer or listing is None:
        return f"A spare ticket for {buyer or 'nobody'}"
    return f"{listing.name}'s unused ticket"


def _what_happens(change: Change, money: Money) -> str:
    before, after = change.before, change.after
    if change.kind is Kind.NEW:
        parts = [_table(after), _payment(after, money)]
    elif not after.stands:
        lost = f"no longer {_payment(before, money)}" if before.paid and not after.paid else ""
        parts = [change.why, lost, _what_becomes_of(before, after)]
    else:
        parts = [
            after.name and _from_to(_table(before), _table(after), "no table"),
            _from_to(_payment(before, money), _payment(after, money), "not paid"),
            "becomes a spare ticket" if before.name and not after.name else "",
        ]
    return ", ".join(filter(None, parts))


def _what_becomes_of(before: Holding, after: Holding) -> str:
    if after.paid:
        return "still counts, since it was marked as paid by hand"
    if not before.name:
        return ""
    if not after.name:
        return "taken off the list"
    if before.playing and not after.playing:
        return "leaves, and keeps their card"
    return "stays, having checked in" if after.checked_in else "stays on the list"


def _from_to(before: str, after: str, nothing: str = "") -> str:
    if before == after:
        return ""
    return f"{before} → {after or nothing}" if before else after


def _table(held: Holding) -> str:
    return f"Table {held.table}" if held.table.isdecimal() else held.table


def _payment(held: Holding, money: Money) -> str:
    if held.price is None:
        return "paid" if held.paid else ""
    return f"{'paid' if held.paid else 'owes'} {money(held.price)}" if held.price else "free"
