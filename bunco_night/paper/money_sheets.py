"""The payout sheet, and the treasurer's sheet on paper and as a spreadsheet."""

from collections.abc import Iterator, Sequence
from typing import Any

from awards.queries import load_purse
from awards.rules.accounts import owed_by, spares_by_buyer, tickets_paid, yet_to_pay
from awards.rules.cash import count_cash, still_to_be_won
from awards.rules.loose_ends import (
    done_without,
    not_marked_paid,
    still_to_settle,
    trouble_with_the_pot,
)
from awards.rules.pot import NOTHING
from awards.rules.prize_list import Awarded
from bunco_night.live.screen import Scene
from tables.rules.names import search_key


def payouts(scene: Scene) -> dict[str, Any]:
    night, prizes = scene.night, scene.prizes
    envelopes = [
        (night.name(guest), verdict.plan.title, prizes.money(payout.each))
        for verdict, payout in prizes.awards
        for guest in verdict.winners
        if payout.each is not None
    ]
    unwon = [each for each in _money_awards(scene) if not each.verdict.winners]
    to_be_won = still_to_be_won(night, prizes)
    return {
        **_both_sheets(scene),
        "envelopes": envelopes,
        "to_be_won": [each for each in unwon if each in to_be_won],
        "never_won": [each for each in unwon if each not in to_be_won],
        "cash": count_cash(night, prizes),
    }


def treasurer(scene: Scene) -> dict[str, Any]:
    paid_out = [each for each in _money_awards(scene) if each.payout.paid]
    return {**_both_sheets(scene), "accounts": scene.prizes.accounts, "paid_out": paid_out}


def treasurer_rows(scene: Scene) -> Iterator[Sequence[object]]:
    """The Amount column adds up to what was raised, so the totals have a column of their own."""
    night, prizes, pot = scene.night, scene.prizes, load_purse(scene.party).pot
    accounts = prizes.accounts
    assert accounts, "The sheet is offered only where there are accounts"
    yield ["Kind", "What", "Amount", "Total"]
    for name, price in sorted(tickets_paid(night, pot), key=lambda each: search_key(each[0])):
        yield ["Ticket", name, price]
    yield from (["Money in", line.what, line.amount] for line in accounts.money_in)
    yield from (["Money out", line.what, line.amount] for line in accounts.money_out)
    for verdict, payout in prizes.awards:
        for guest in verdict.winners:
            if payout.each:
                yield ["Prize", f"{verdict.plan.title}: {night.name(guest)}", -payout.each]
    yield ["Total", "Taken", "", accounts.taken]
    yield ["Total", "Spent", "", accounts.spent]
    yield ["Total", "Prizes", "", accounts.prizes]
    yield ["Total", "Raised", "", accounts.raised]
    spares = spares_by_buyer(night)
    for guest in yet_to_pay(night):
        if owed := owed_by(night.guests[guest], spares[guest], pot.buy_in if pot else NOTHING):
            yield ["Not paid", night.name(guest), "", owed]
    said = not_marked_paid(night, prizes)
    yield from (["Not final", text] for text in still_to_settle(night, prizes) if text not in said)


def _money_awards(scene: Scene) -> list[Awarded]:
    return [award for award in scene.prizes.awards if award.payout.prize is not None]


def _both_sheets(scene: Scene) -> dict[str, Any]:
    night, prizes = scene.night, scene.prizes
    not_final = still_to_settle(night, prizes)
    unpaid = [text for text in not_marked_paid(night, prizes) if text not in not_final]
    return {
        "prizes": prizes,
        "not_final": not_final,
        "cautions": [*done_without(night, prizes), *trouble_with_the_pot(night, prizes), *unpaid],
    }
