from random import Random
from typing import Any

from django.core.management import CommandParser

from bunco_night.management.base import BuncoCommand
from bunco_night.management.terminal import progress
from bunco_night.party_file.reading import read_rules
from bunco_night.play.rehearsal import rehearse
from scoring.services.writing import SYSTEM_DICE


class Command(BuncoCommand):
    help = "Plays a whole party with simulated dice, and prints its id."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--guests", type=int, help="12, or 4 in singles")
        parser.add_argument("--seed", help="the same seed gives the same night")
        parser.add_argument("--rules", default="{}", help='JSON, such as {"movement": "ladder"}')

    def handle(self, *args: Any, **options: Any) -> None:
        rules = read_rules(options["rules"])
        rng = SYSTEM_DICE if options["seed"] is None else Random(str(options["seed"]))
        guest_count = options["guests"]
        if guest_count is None:
            guest_count = 4 if rules.singles else 12
        with progress("Playing round") as report:
            party = rehearse(rules, guest_count, rng, report)
        self.stdout.write(str(party.pk))
