"""Verdicts and money together: what the award sheet and the envelopes show."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from awards.rules.accounts import Accounts, Line, accounts_of, total, yet_to_pay
from awards.rules.judging import Verdict, judge
from awards.rules.plans import AwardPlan
from awards.rules.pot import (
    NOTHING,
    Payout,
    PotTerms,
    Prize,
    PrizeKind,
    in_currency,
    payout,
    prize_money,
)
from scoring.rules.night import Night


class Awarded(NamedTuple):
    verdict: Verdict
    payout: Payout


@dataclass(frozen=True)
class PrizeList:
    awards: tuple[Awarded, ...]
    # None where the party has no pot.
    pot: Decimal | None
    currency: str
    accounts: Accounts | None = None
    # What the buy-ins that were paid have left outside the pot.
    held_back: Decimal = NOTHING
    # How far the prizes exceed the pot: as it will be if all pay, and at the end as it is.
    shortfall: Decimal = NOTHING
    # If everybody who plays pays.
    expected_pot: Decimal = NOTHING
    # Some prize would be larger if everybody who plays paid.
    grow_with_payments: bool = False
    for_guests: int | None = None
    # Both are for the list of loose ends.
    late_taps: int = 0
    went_on_without: tuple[str, ...] = ()

    @property
    def verdicts(self) -> list[Verdict]:
        return [award.verdict for award in self.awards]

    @property
    def has_money(self) -> bool:
        paying = any(award.payout.prize for award in self.awards)
        return paying or self.pot is not None or self.accounts is not None

    @property
    def promised(self) -> Decimal:
        return sum((award.payout.prize or NOTHING for award in self.awards), NOTHING)

    @property
    def paid(self) -> Decimal:
        return sum((award.payout.paid for award in self.awards), NOTHING)

    @property
    def left_over(self) -> Decimal:
        return (self.pot or NOTHING) - self.paid

    @property
    def unsettled(self) -> list[Awarded]:
        """Those that await the host, and the draws that are still to be made."""
        return [
            Awarded(verdict, payout)
            for verdict, payout in self.awards
            if verdict.candidates and not verdict.winners and not verdict.optional
        ]

    def promise(self, prize: Prize | None) -> str:
        """A prize in words that hold however many guests turn out to pay."""
        if prize is None:
            return ""
        turnout = f" if {self.for_guests:,} pay" if self.for_guests else ""
        return {
            PrizeKind.AMOUNT: self.money(prize.value) + turnout,
            PrizeKind.PERCENT: f"{float(prize.value):g}% of the pot",
            PrizeKind.REST: "the rest of the pot",
            PrizeKind.GIFT: prize.gift,
        }[prize.kind]

    def money(self, amount: Decimal) -> str:
        return in_currency(amount, self.currency)


def prize_list(
    night: Night,
    plans: Sequence[AwardPlan],
    pot: PotTerms | None,
    currency: str = "$",
    ledger: Sequence[Line] = (),
) -> PrizeList:
    terms, offered = pot or PotTerms(), [plan.prize for plan in plans]
    paid = sum(player.paid for player in night.guests.values()) + len(night.paid_away)
    in_the_pot = terms.total(paid)
    worth = prize_money(terms, in_the_pot, offered)
    awards = tuple(
        Awarded(verdict, payout(terms, prize, len(verdict.winners)))
        for verdict, prize in zip(judge(night, plans), worth, strict=True)
    )
    accounts = accounts_of(night, pot, ledger, total(award.payout.paid for award in awards))
    if pot is None:
        return PrizeList(awards, None, currency, accounts)
    expected = pot.total(paid + len(yet_to_pay(night)))
    if_all_pay = prize_money(pot, expected, offered)
    to_share = in_the_pot if night.finished else expected
    promised = total(filter(None, worth if night.finished else if_all_pay))
    return PrizeList(
        awards,
        in_the_pot,
        currency,
        accounts,
        held_back=pot.buy_in * paid - in_the_pot,
        shortfall=max(promised - to_share, NOTHING),
        expected_pot=expected,
        grow_with_payments=if_all_pay != worth,
        for_guests=pot.for_guests if pot.full_pot else None,
    )
