from typing import Any

from django.core.management import CommandParser
from rich.table import Column, Table

from awards.queries import load_prizes
from awards.rules.loose_ends import still_to_settle
from awards.rules.prize_list import PrizeList
from bunco_night.management.base import BuncoCommand
from bunco_night.management.terminal import as_text
from bunco_night.play.results import CARD_COLUMNS, MONEY, card_in_columns, results_of
from scoring.queries.nights import load_night
from scoring.rules.card_doubts import card_doubts
from scoring.rules.night import Night


class Command(BuncoCommand):
    help = "Prints a party's cards and awards."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id")
        parser.add_argument("--json", action="store_true")

    def handle(self, *args: Any, **options: Any) -> None:
        party = self.party(options["id"])
        night = load_night(party)
        prizes = load_prizes(party, night)
        for doubt in card_doubts(night):
            self.warn(f"Warning: {doubt}")
        if options["json"]:
            self.write_json(results_of(night, prizes))
        else:
            tables = [_cards(night), _awards(night, prizes), *_money(prizes)]
            self.stdout.write(as_text(party.name, *tables))
            for text in still_to_settle(night, prizes) if night.finished else ():
                self.stdout.write(f"Not final: {text}")


def _columns(*headings: str) -> list[Column]:
    """A long name wraps instead of being cut short."""
    return [Column(heading, overflow="fold") for heading in headings]


def _cards(night: Night) -> Table:
    holder = night.traveler and f"{night.name(night.traveler)} has the traveler"
    table = Table(*_columns("Guest", *map(str.capitalize, CARD_COLUMNS)), caption=holder or None)
    for guest, card in night.cards.items():
        table.add_row(night.name(guest), *map(str, card_in_columns(card)))
    return table


def _awards(night: Night, prizes: PrizeList) -> Table:
    columns = _columns("Award", "Winners", "Why", *(["Each"] if prizes.has_money else []))
    table = Table(*columns, title="Awards" if night.finished else "Awards so far")
    if prizes.pot is not None:
        table.caption = (
            f"Pot {prizes.money(prizes.pot)}, left over {prizes.money(prizes.left_over)}"
        )
    for verdict, payout in prizes.awards:
        table.add_row(
            f"{verdict.plan.title}, {verdict.plan.contest.label}",
            ", ".join(map(night.name, verdict.winners)),
            f"{verdict.reason} {verdict.warning}".strip(),
            *([] if payout.each is None or not prizes.has_money else [prizes.money(payout.each)]),
        )
    return table


def _money(prizes: PrizeList) -> list[Table]:
    """Only where there is more to it than the pot."""
    accounts = prizes.accounts
    if not accounts or (accounts.taken == prizes.pot and not accounts.ledger):
        return []
    table = Table(*map(str.capitalize, MONEY), title="Money")
    table.add_row(*(prizes.money(getattr(accounts, figure)) for figure in MONEY))
    return [table]
