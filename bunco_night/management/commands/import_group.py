from typing import Any

from django.core.management import CommandParser

from bunco_night.groups.group_file.importing import copies_among, import_into
from bunco_night.groups.group_file.reading import read_group_file
from bunco_night.groups.group_file.rivals import Choice, disputed, disputes, settle_disputes
from bunco_night.management.base import BuncoCommand, opened
from bunco_night.management.choosing_groups import add_id_option, only_group
from tables.models import Group
from tables.rules.refusal import Refusal


class Command(BuncoCommand):
    help = "Takes in a group's file, doubling nothing that is already here."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file")
        parser.add_argument(
            "--keep",
            choices=[choice.value for choice in Choice],
            help="Which to keep, of each night that differs between here and the file.",
        )
        add_id_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        with opened(options["file"]) as file:
            checked = read_group_file(file)

        def find() -> Group | None:
            group = only_group(copies_among(Group.objects.all(), checked.item), options["id"])
            if options["id"] and not group:
                raise Refusal(f"No copy of {checked.item.name} has the id {options['id']}.")
            return group

        imported = import_into(checked, find)
        notes = imported.changes.notes
        if options["keep"]:
            nights = disputed(imported.group).values_list("pk", flat=True)
            notes += settle_disputes(imported.group, dict.fromkeys(nights, Choice(options["keep"])))
        for note in notes:
            self.warn(note)
        for carried, theirs, _ in disputes(imported.group):
            verb = "played" if theirs.played else "planned"
            why = f"was {verb} differently here" if carried.party else "was deleted here"
            self.warn(
                f"{theirs} {why}, so it was not brought in. "
                "Choose on the group's page, or add --keep mine, theirs or both."
            )
        self.stdout.write(str(imported))
