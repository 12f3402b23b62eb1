from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from awards.models import Award, BoardChoice, LedgerLine, Purse
from awards.rules.accounts import Line
from awards.rules.judging import judge
from awards.rules.loose_ends import Lack
from awards.rules.plans import AwardPlan
from awards.rules.prize_list import PrizeList, prize_list
from awards.rules.sponsors import Showing
from scoring.rules.night import Night
from tables.models import Party


def load_plans(party: Party) -> list[AwardPlan]:
    return plans_by_party([party])[party.pk]


def plans_by_party(parties: Sequence[Party]) -> dict[int, list[AwardPlan]]:
    chosen: dict[int, list[int]] = defaultdict(list)
    picks = Award.chosen.through.objects.filter(award__party__in=parties).order_by("guest")
    for award_id, guest_id in picks.values_list("award", "guest"):
        chosen[award_id].append(guest_id)
    plans: dict[int, list[AwardPlan]] = {party.pk: [] for party in parties}
    for award in Award.objects.filter(party__in=parties):
        plans[award.party_id].append(award.plan(tuple(chosen[award.pk])))
    return plans


def left_to_the_host(party: Party, night: Night) -> list[str]:
    """The titles of the awards that wait for a roll-off, a final or the host's choice."""
    verdicts = judge(night, load_plans(party))
    return [verdict.plan.title for verdict in verdicts if verdict.awaits_host]


def load_purse(party: Party) -> Purse:
    return Purse.objects.filter(party=party).first() or Purse(party_id=party.pk)


def load_ledger(party: Party) -> list[Line]:
    lines = LedgerLine.objects.filter(party=party).values_list("what", "amount", "pk")
    return [Line(*line) for line in lines]


def load_prizes(party: Party, night: Night) -> PrizeList:
    purse = load_purse(party)
    prizes = prize_list(night, load_plans(party), purse.pot, purse.currency, load_ledger(party))
    late_taps = party.uncounted_taps.filter(settled=False).count() if night.turned_away else 0
    # Everybody goes home after the awards, the traveler's holder too.
    gone_on = (*party.went_on_without, *([Lack.LEAVER] if party.ceremony.begun else []))
    return replace(prizes, late_taps=late_taps, went_on_without=gone_on)


def load_showing(party: Party) -> Showing:
    choice = BoardChoice.objects.filter(party=party).first()
    return Showing(choice.showing) if choice else Showing.GAME
