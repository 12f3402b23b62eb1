from typing import Any

from django.core.management import CommandParser

from bunco_night.management.base import BuncoCommand, opened
from bunco_night.management.terminal import progress
from bunco_night.party_file.importing import import_party
from bunco_night.party_file.reading import read_party_file


class Command(BuncoCommand):
    help = "Loads a party file as a new party, all or nothing, and prints its id."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")

    def handle(self, *args: Any, **options: Any) -> None:
        with opened(options["file"]) as file:
            checked = read_party_file(file)
        with progress("Importing round") as report:
            party, warnings = import_party(checked, report=report)
        for warning in warnings:
            self.warn(warning)
        self.stdout.write(str(party.pk))
