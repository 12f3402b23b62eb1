"""Verdicts and money together: what the award sheet and the envelopes show."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from awards.rules.judging import Verdict, judge
from awards.rules.plans import AwardPlan
from awards.rules.pot import NOTHING, Payout, PotTerms, Prize, PrizeKind, payout, prize_money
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

    @property
    def verdicts(self) -> list[Verdict]:
        return [award.verdict for award in self.awards]

    @property
    def has_money(self) -> bool:
        return self.pot is not None or any(award.payout.prize for award in self.awards)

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
    def shortfall(self) -> Decimal:
        return NOTHING if self.pot is None else max(self.promised - self.pot, NOTHING)

    def promise(self, prize: Prize | None) -> str:
        """A prize in words that hold however many guests turn out to pay."""
        if prize is None:
            return ""
        return {
            PrizeKind.AMOUNT: self.money(prize.value),
            PrizeKind.PERCENT: f"{float(prize.value):g}% of the pot",
            PrizeKind.REST: "the rest of the pot",
            PrizeKind.GIFT: prize.gift,
        }[prize.kind]

    def money(self, amount: Decimal) -> str:
        return f"{'-' if amount < 0 else ''}{self.currency}{abs(amount):,.2f}"


def prize_list(
    night: Night, plans: Sequence[AwardPlan], pot: PotTerms | None, currency: str = "$"
) -> PrizeList:
    terms = pot or PotTerms()
    total = terms.total(sum(player.paid for player in night.guests.values()))
    prizes = prize_money(terms, total, [plan.prize for plan in plans])
    awards = tuple(
        Awarded(verdict, payout(terms, prize, len(verdict.winners)))
        for verdict, prize in zip(judge(night, plans), prizes, strict=True)
    )
    return PrizeList(awards, total if pot else None, currency)
