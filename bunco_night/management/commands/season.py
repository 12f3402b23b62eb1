from typing import Any

from django.core.management import CommandParser
from rich.table import Table

from awards.rules.season import Season, Standing
from bunco_night.groups.seasons import load_season
from bunco_night.groups.spans import read_span
from bunco_night.management.base import BuncoCommand
from bunco_night.management.terminal import as_text
from tables.models import Group
from tables.rules.names import counted, listed
from tables.rules.refusal import Refusal
from tables.services.groups import groups_called

COLUMNS = ("nights", "wins", "losses", "buncos", "minis")


class Command(BuncoCommand):
    help = "Prints each member's totals over a group's finished parties."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("group", help="The group's name.")
        parser.add_argument("--json", action="store_true")
        parser.add_argument("--from", default="", metavar="DATE", help="The first day to count.")
        parser.add_argument("--to", default="", metavar="DATE", help="The last day to count.")
        parser.add_argument("--id", help="Which group, where two hosts use one name.")

    def handle(self, *args: Any, **options: Any) -> None:
        group = _group(options["group"], options["id"])
        season = load_season(group, read_span(options["from"], options["to"]))
        if options["json"]:
            self.write_json(
                {"members": {her.person.name: _totals(her) for her in season.standings}}
            )
        else:
            title = f"{group}: {season.span}, {counted(len(season.nights), 'night')}"
            self.stdout.write(as_text(title, _table(season)))


def _group(name: str, group_id: str | None) -> Group:
    groups = [group for group in groups_called(name) if group_id in (None, str(group.pk))]
    if not groups:
        known = listed(list(Group.objects.values_list("name", flat=True)))
        which = f"{name!r}" + (f" with the id {group_id}" if group_id else "")
        raise Refusal(f"There is no group called {which}." + (known and f" The groups: {known}."))
    if len(groups) > 1:
        choices = " or ".join(f"--id {each.pk} ({each.owner or 'no host'})" for each in groups)
        raise Refusal(f"{len(groups)} groups are called {name!r}. Add {choices}.")
    return groups[0]


def _totals(standing: Standing) -> dict[str, int]:
    card = standing.card
    counts = (standing.nights, card.wins, card.losses, card.buncos, card.minis)
    return dict(zip(COLUMNS, counts, strict=True))


def _table(season: Season) -> Table:
    table = Table("Member", *map(str.capitalize, COLUMNS))
    table.columns[0].overflow = "fold"
    for standing in season.standings:
        table.add_row(standing.person.name, *map(str, _totals(standing).values()))
    return table
