"""The pot and its prizes. Money is only counted here, and always as Decimal."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from decimal import ROUND_UP, Decimal
from enum import StrEnum
from typing import NamedTuple

from tables.rules.limits import MAX_GUESTS
from tables.rules.refusal import Refusal

NOTHING = Decimal("0.00")
CENT = Decimal("0.01")
# SQLite keeps 15 digits of a decimal.
PERCENT_PLACES = 12
MAX_MONEY = Decimal("9999999.99")


class PrizeKind(StrEnum):
    AMOUNT = "amount"
    PERCENT = "percent"
    REST = "rest"
    GIFT = "gift"


def check_money(what: str, amount: Decimal, least: Decimal = NOTHING) -> None:
    if not amount.is_finite() or not least <= amount <= MAX_MONEY or amount % CENT:
        raise Refusal(f"{what} must be whole cents, from {least:,} to {MAX_MONEY:,}.")


def in_currency(amount: Decimal, currency: str) -> str:
    return f"{'-' if amount < 0 else ''}{currency}{abs(amount):,.2f}"


@dataclass(frozen=True)
class Prize:
    kind: PrizeKind
    # The amount or the percent.
    value: Decimal = NOTHING
    gift: str = ""

    def __post_init__(self) -> None:
        if self.kind is PrizeKind.AMOUNT:
            check_money("A prize's amount", self.value)
        elif not self.value.is_finite() or not 0 <= self.value <= 100:
            raise Refusal("A prize's percent must be from 0 to 100.")


def percent_prize(percent: Decimal) -> Prize:
    checked = Prize(PrizeKind.PERCENT, percent).value
    # Up, so that a third written as 33.333333333333336 still pays 20 out of 60.
    return Prize(PrizeKind.PERCENT, checked.quantize(Decimal(10) ** -PERCENT_PLACES, ROUND_UP))


@dataclass(frozen=True)
class PotTerms:
    buy_in: Decimal = NOTHING
    held_back: Decimal = NOTHING
    round_to: Decimal = CENT
    # The prizes' amounts are written for this many paying guests, and follow tonight's pot.
    for_guests: int | None = None

    def __post_init__(self) -> None:
        check_money("The buy_in", self.buy_in)
        check_money("The money held_back", self.held_back)
        check_money("The round_to step", self.round_to, least=CENT)
        if self.for_guests is not None and not 1 <= self.for_guests <= MAX_GUESTS:
            raise Refusal(f"The prizes can be for_guests from 1 to {MAX_GUESTS:,}.")

    def total(self, guests_paid: int) -> Decimal:
        return max(self.buy_in * guests_paid - self.held_back, NOTHING).quantize(CENT)

    @property
    def full_pot(self) -> Decimal:
        """The one that the amounts are written for. Nothing where they hold for any turnout."""
        return self.total(self.for_guests or 0)

    def round_down(self, amount: Decimal, shares: int | Decimal = 1) -> Decimal:
        return (amount // (self.round_to * shares) * self.round_to).quantize(CENT)

    def scaled(self, amount: Decimal, total: Decimal) -> Decimal:
        if not self.full_pot:
            return amount.quantize(CENT)
        return self.round_down(amount * total, self.full_pot)


class Payout(NamedTuple):
    """One award's money: the whole prize, and what goes in each winner's envelope."""

    prize: Decimal | None
    each: Decimal | None
    paid: Decimal


def prize_money(
    terms: PotTerms, total: Decimal, prizes: Sequence[Prize | None]
) -> list[Decimal | None]:
    """What each prize is worth before it is shared. None where it is not money."""
    worth = [_worth(terms, total, prize) for prize in prizes]
    if _sum(worth) > total and _fit_the_full_pot(terms, prizes):
        # Only rounding made them fit, so tonight the percents give up the excess.
        for index, prize in enumerate(prizes):
            if prize and prize.kind is PrizeKind.PERCENT and (money := worth[index]):
                room = max(total - _sum(worth) + money, NOTHING)
                worth[index] = min(money, terms.round_down(room))
    rest = max(total - _sum(worth), NOTHING)
    return [
        rest if prize and prize.kind is PrizeKind.REST else money
        for prize, money in zip(prizes, worth, strict=True)
    ]


def _worth(terms: PotTerms, total: Decimal, prize: Prize | None) -> Decimal | None:
    if prize and prize.kind is PrizeKind.AMOUNT:
        return terms.scaled(prize.value, total)
    if prize and prize.kind is PrizeKind.PERCENT:
        return terms.round_down(total * prize.value / 100)
    return None


def _fit_the_full_pot(terms: PotTerms, prizes: Sequence[Prize | None]) -> bool:
    as_written = replace(terms, for_guests=None)
    needed = _sum(_worth(as_written, terms.full_pot, prize) for prize in prizes)
    return bool(terms.full_pot) and needed <= terms.full_pot


def _sum(amounts: Iterable[Decimal | None]) -> Decimal:
    return sum(filter(None, amounts), NOTHING)


def payout(terms: PotTerms, prize: Decimal | None, winner_count: int) -> Payout:
    if prize is None or not winner_count:
        return Payout(prize, None, NOTHING)
    each = terms.round_down(prize, winner_count)
    return Payout(prize, each, each * winner_count)
