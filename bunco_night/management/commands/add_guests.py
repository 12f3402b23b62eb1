from typing import Any

from django.core.management import CommandParser

from bunco_night.guest_lists.columns import Unclear
from bunco_night.guest_lists.files import open_sheets
from bunco_night.guest_lists.reading import GuestList, read_guests
from bunco_night.management.base import BuncoCommand, opened
from bunco_night.play.arrivals import add_listed_guests
from tables.rules.names import counted
from tables.rules.refusal import Refusal


class Command(BuncoCommand):
    help = "Adds the names in a text, CSV or Excel file, and says what it added and skipped."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id")
        parser.add_argument("file")
        parser.add_argument(
            "--column",
            action="append",
            default=[],
            help="Where the names are: a heading, a sheet, B, A+B or Sheet!B. May be repeated.",
        )
        for flag, does in {
            "--each-ticket": "Add a guest for each extra ticket that a row has bought.",
            "--only-coming": "Skip rows marked as refunded, cancelled or not attending.",
            "--only-new": "Skip names that the party already has.",
        }.items():
            parser.add_argument(flag, action="store_true", help=does)

    def handle(self, *args: Any, **options: Any) -> None:
        party = self.party(options["id"])
        found = _read(options["file"], options["column"])
        if options["only_coming"]:
            found = found.only_coming()
        if options["each_ticket"]:
            found = found.each_ticket()
        if options["only_new"]:
            found = found.only_new(party.guests.values_list("name", flat=True))
        added, advice = add_listed_guests(party, found.names)
        source = ", ".join(column.label for column in found.read)
        source = f", from column {source}" if len(found.columns) > 1 else ""
        self._list(f"Added {counted(len(added.guests), 'guest')}{source}", added.guests)
        self._list(f"Skipped {counted(len(found.skipped), 'row')}", found.skipped)
        for note in (
            advice,
            found.overrun,
            found.spare_tickets and f"{found.spare_tickets} --each-ticket adds a guest for each.",
            found.doubtful and f"{found.doubtful} They were added; --only-coming skips them.",
        ):
            if note:
                self.stdout.write(note)

    def _list(self, title: str, lines: list[Any]) -> None:
        self.stdout.write("\n  ".join([title + (":" if lines else "."), *map(str, lines)]))


def _read(name: str, wanted: list[str]) -> GuestList:
    with opened(name) as file:
        sheets = open_sheets(file)
    try:
        return read_guests(sheets, wanted)
    except Unclear as unclear:
        choices = "".join(f"\n  {c.label}: {', '.join(c.examples)}" for c in unclear.columns)
        raise Refusal(f"{unclear} Nobody was added. Pick one with --column:{choices}") from None
