"""Tickets: seats that were sold ahead, whether or not anybody sits on them."""

from collections.abc import Sequence
from decimal import Decimal


def shares_of(amount: Decimal, weights: Sequence[int | Decimal]) -> list[Decimal]:
    """To the cent. The first that has a share takes the odd cents."""
    whole = sum(weights)
    cents = [amount * 100 * weight // whole for weight in weights]
    cents[next(n for n, weight in enumerate(weights) if weight)] += amount * 100 - sum(cents)
    return [Decimal(int(each)).scaleb(-2) for each in cents]
