from argparse import ArgumentTypeError
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from django.core.management import CommandParser
from django.db import transaction

from bunco_night.groups.past.blocks import Block
from bunco_night.groups.past.choosing import ColumnsUnclear
from bunco_night.groups.past.corrections import Correction
from bunco_night.groups.past.cutting import blocks_in
from bunco_night.groups.past.dates import Order, OrderUnclear, YearUnclear
from bunco_night.groups.past.layout import open_results
from bunco_night.groups.past.preview import Preview
from bunco_night.groups.past.reading import (
    Answers,
    PastResults,
    RoundsUnclear,
    Routine,
    read_blocks,
)
from bunco_night.groups.past.roles import ROLES
from bunco_night.groups.past.storing import add_results
from bunco_night.groups.past.undoing import undo_import
from bunco_night.groups.timetable import today_for
from bunco_night.guest_lists.grid import letters
from bunco_night.management.base import BuncoCommand, opened
from bunco_night.management.choosing_groups import add_id_option, group_called
from tables.models import Group
from tables.queries.groups import groups_called
from tables.rules.names import counted, listed
from tables.rules.refusal import Refusal
from tables.services.groups import create_group

MOST_NOTES = 20
_HOW_TO_ANSWER = {
    OrderUnclear: "Add --dates month-first or --dates day-first.",
    YearUnclear: "Write the year in the sheet, or add --year.",
    RoundsUnclear: "Say how many in a title or a Rounds column, or add --rounds.",
    ColumnsUnclear: 'To say what a column is, add --column "HEADING=wins" or the like.',
}


class Command(BuncoCommand):
    help = "Adds past nights to a group, from a spreadsheet of names, dates, wins and losses."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("group", help="The group's name. It is created if need be.")
        file = parser.add_argument("file")
        # Not `nargs`, with which a flag could no longer stand between the group and the file.
        file.required = False
        parser.add_argument(
            "--replace", action="store_true", help="Also replace imported nights that differ."
        )
        parser.add_argument("--undo", action="store_true", help="Take the latest import back.")
        parser.add_argument(
            "--dates",
            choices=[order.value for order in Order],
            help="How to read 3/4/2024, if no other date settles it.",
        )
        parser.add_argument("--year", type=int, help="The year, where the sheet gives none.")
        parser.add_argument(
            "--rounds", type=int, help="How many a night has, where the sheet has no losses."
        )
        parser.add_argument(
            "--column",
            type=_column,
            action="append",
            default=[],
            metavar="HEADING=WHAT",
            help="What a column holds, as Victories=wins. Repeatable.",
        )
        add_id_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if bool(options["file"]) == options["undo"]:
            raise Refusal("Name a file to import, or else add --undo.")
        if options["undo"]:
            self.stdout.write(undo_import(group_called(options["group"], options["id"])))
            return
        known = groups_called(options["group"])
        results = _read(options, today_for(known[0] if known else Group()))
        with transaction.atomic():
            group = _group(options["group"], options["id"])
            added = add_results(group, results, replace=options["replace"])
        self._warn_about(added, replaced=options["replace"])
        self._report(group, added, added.corrections if options["replace"] else ())

    def _warn_about(self, added: Preview, *, replaced: bool) -> None:
        for party, _, changes in () if replaced else added.corrections:
            self.warn(
                f"{party.day} is already there with other figures ({'; '.join(changes)}). "
                "Add --replace to change them."
            )
        for name, near in added.questions:
            self.warn(
                f"{name} is near {listed(near)}, and was kept as somebody else. "
                "If they are one person, merge them under Members."
            )
        notes = [note for note in added.notes if not isinstance(note, Routine)]
        for note in notes[:MOST_NOTES]:
            self.warn(note)
        if unsaid := notes[MOST_NOTES:]:
            self.warn(f"And {counted(len(unsaid), 'more note')} of these kinds.")
        for note in added.notes[len(notes) :]:
            self.warn(note)

    def _report(self, group: Group, added: Preview, replaced: Sequence[Correction]) -> None:
        self.stdout.write(f"Added {counted(len(added.new_nights), 'night')} to {group}.")
        for party, _, changes in replaced:
            self.stdout.write(f"Replaced {party.day}. {'; '.join(changes)}.")
        if same := sorted(set(added.nights_known) - {each.party.day for each in replaced}):
            self.stdout.write(f"Already there: {listed(list(map(str, same)))}.")
        if added.new_names:
            self.stdout.write(f"New to the group: {listed(sorted(added.new_names), most=40)}.")


def _read(options: dict[str, Any], today: date) -> PastResults:
    with opened(options["file"]) as file:
        blocks = blocks_in(open_results(file))
    for heading, role in options["column"]:
        blocks = [_pointed(block, heading, role) for block in blocks]
    answers = Answers(
        options["dates"] and Order(options["dates"]), options["year"], options["rounds"]
    )
    try:
        return read_blocks(blocks, answers, today)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {_HOW_TO_ANSWER.get(type(refusal), '')}".strip()) from None


def _column(text: str) -> tuple[str, str]:
    heading, _, role = text.rpartition("=")
    keys = [role.key for role in ROLES]
    if not heading or role.lower() not in ["", *keys]:
        raise ArgumentTypeError(f"Write HEADING=WHAT, where WHAT is one of {', '.join(keys)}.")
    return heading, role.lower()


def _pointed(block: Block, heading: str, role: str) -> Block:
    """A column is known by its heading or, failing that, by its letter."""
    width = range(len(block.heading_keys))
    headed = [n for n in width if block.heading_of(n).casefold() == heading.casefold()]
    columns = headed or [n for n in width if letters(n) == heading]
    return replace(block, pointed={**dict.fromkeys(columns[:1], role), **block.pointed})


def _group(name: str, group_id: str | None) -> Group:
    if group_id or groups_called(name):
        return group_called(name, group_id)
    group = Group(name=name)
    create_group(group)
    return group
