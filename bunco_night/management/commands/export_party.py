from typing import Any

from django.core.management import CommandParser

from bunco_night.management.base import BuncoCommand
from bunco_night.party_file.exporting import export_party


class Command(BuncoCommand):
    help = "Prints a party's file: everything about it except its secret links."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id")

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(export_party(self.party(options["id"])))
