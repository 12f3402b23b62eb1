"""A group's kitty: what its nights did not pay out, and the lines that its hosts add."""

from collections.abc import Iterator
from datetime import date
from decimal import Decimal
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.db.models import Count, Q, QuerySet

from awards.models import Purse
from awards.rules.pot import NOTHING, in_currency
from awards.rules.season import Span
from bunco_night.groups.customs import customs_of
from bunco_night.groups.seasons import load_season
from tables.models import Group, KittyLine
from tables.rules.names import clean_name
from tables.services.groups import lock_group


class Sum(NamedTuple):
    amount: Decimal
    currency: str

    def __str__(self) -> str:
        return in_currency(self.amount, self.currency)


class KittyRow(NamedTuple):
    day: date
    what: str
    money: Sum
    # Set on a host's own line, which can be removed.
    line_id: int | None = None


class Kitty(NamedTuple):
    rows: list[KittyRow]
    currency: str

    @property
    def balances(self) -> list[Sum]:
        """By currency, since a group that moves abroad cannot add pounds to dollars."""
        held = {self.currency: NOTHING}
        for amount, currency in (row.money for row in self.rows):
            held[currency] = held.get(currency, NOTHING) + amount
        return [Sum(amount, currency) for currency, amount in held.items()]


def load_kitty(group: Group) -> Kitty:
    currency = customs_of(group).purse.currency
    lines = [
        KittyRow(line.day, line.what, Sum(line.amount, currency), line.pk)
        for line in group.kitty_lines.filter(removed=False)
    ]
    return Kitty(sorted([*_left_by_nights(group), *lines], key=lambda row: row.day), currency)


def has_kitty(group: Group) -> bool:
    pots = Purse.objects.filter(party__group=group, buy_in__gt=0)
    return pots.exists() or group.kitty_lines.filter(removed=False).exists()


@transaction.atomic
def add_kitty_line(group: Group, day: date, what: str, amount: Decimal, key: UUID) -> str:
    """A second copy of a request has the same `key`, and adds nothing."""
    lock_group(group)
    details = {"day": day, "what": clean_name(what), "amount": amount}
    line, _ = group.kitty_lines.get_or_create(key=key, defaults=details)
    return f"Added {line} to the kitty's lines."


def remove_kitty_line(line: KittyLine) -> str:
    remove_kitty_lines(KittyLine.objects.filter(pk=line.pk))
    return f"Removed {line}."


def remove_kitty_lines(lines: QuerySet[KittyLine]) -> None:
    """The rows stay in the group's file, but not their words, which may name somebody."""
    lines.update(removed=True, what="that line")


def _left_by_nights(group: Group) -> Iterator[KittyRow]:
    """The buy-ins less the envelopes, which covers both money held back and money left over."""
    pots = Purse.objects.filter(party__group=group).exclude(buy_in=None)
    paid = Count("party__guests", filter=Q(party__guests__paid=True))
    taken = {
        party: Sum(buy_in * (guests + len(away)), currency)
        for party, buy_in, currency, guests, away in pots.annotate(paid=paid).values_list(
            "party", "buy_in", "currency", "paid", "party__paid_away"
        )
        if buy_in is not None
    }
    for night in load_season(group, Span()).nights:
        if night.party_id in taken and night.awards_shown:
            buy_ins, currency = taken[night.party_id]
            left = buy_ins - sum(outcome.won for outcome in night.outcomes.values())
            if left:
                what = "Left from" if left > 0 else "Prizes beyond the pot at"
                yield KittyRow(night.day, f"{what} {night.name}", Sum(left, currency))
