from collections.abc import Sequence
from functools import partial
from typing import Any

from django.core.management import CommandParser

from awards.queries import load_purse
from awards.rules.pot import in_currency
from bunco_night.guest_lists.changes import Changes, Kind, Use
from bunco_night.guest_lists.columns import Unclear
from bunco_night.guest_lists.comparing import Comparison
from bunco_night.guest_lists.details import with_details
from bunco_night.guest_lists.files import open_sheets
from bunco_night.guest_lists.guest_list import ALREADY_LISTED
from bunco_night.guest_lists.in_words import changes_in_words
from bunco_night.guest_lists.reading import GuestList, read_guests
from bunco_night.management.base import BuncoCommand, opened
from bunco_night.play.newer_lists import no_longer_coming
from bunco_night.play.ticket_lists import apply_list, compare, taken_before_and_after
from tables.models import Party
from tables.rules.names import counted, listed, name_key
from tables.rules.refusal import Refusal
from tables.services.writing import writing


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
        parser.add_argument(
            "--put-back",
            action="append",
            default=[],
            type=int,
            metavar="ROW",
            help="Add this row, though it would be skipped. May be repeated.",
        )
        parser.add_argument(
            "--not-a-seat",
            action="append",
            default=[],
            metavar="TYPE",
            help="A ticket type or item that adds no guest, such as Raffle. With --details, what "
            "was paid for it goes into the ledger. May be repeated.",
        )
        for flag, does in {
            "--details": "Also read each guest's table, whether they paid, and how much.",
            "--each-ticket": "Add a guest for each extra ticket or companion in a row.",
            "--only-coming": "Skip rows marked as refunded, declined, waiting or the like.",
            "--only-new": "Skip names that the party already has.",
            "--update": "Bring the party into line with this newer copy of its list.",
        }.items():
            parser.add_argument(flag, action="store_true", help=does)

    def handle(self, *args: Any, **options: Any) -> None:
        party = self.party(options["id"])
        use = Use.MORE_NAMES if options["only_new"] else Use.ANOTHER_LIST
        use = Use.NEWER_COPY if options["update"] else use
        found = _read(options["file"], options["column"], options["not_a_seat"])
        untyped = _not_found(options["not_a_seat"], found)
        if options["details"]:
            found = with_details(found)
        gone = ""
        if use is not Use.NEWER_COPY and found.doubtful:
            leaving = no_longer_coming(list(party.guests.all()), found.only_coming())
            gone = listed([guest.name for guest in leaving], 50)
        if options["only_coming"]:
            found = found.only_coming()
        if options["each_ticket"]:
            found = found.each_ticket()
        again = set(options["put_back"]) - {line.row for line in found.skipped}
        found = found.put_back([line for line in found.skipped if line.row in options["put_back"]])
        with writing(party):
            comparison = compare(party, found, use)
            changes = _with_rows_again(comparison, again)
            taken = _taken(party, changes) if use is Use.NEWER_COPY else ""
            added, advice = apply_list(party, changes, comparison.copy.headings)
        if use is Use.MORE_NAMES:
            new = {
                id(s.row)
                for s, c in zip(comparison.copy.coming, changes.tickets, strict=False)
                if c.adds_a_guest
            }
            found = found.without(["" if id(g) in new else ALREADY_LISTED for g in found.guests])
        source = ", ".join(column.label for column in found.read)
        source = f", from column {source}" if len(found.columns) > 1 else ""
        self._list(f"Added {counted(len(added.guests), 'guest')}{source}", added.guests)
        self._list(f"Skipped {counted(len(found.skipped), 'row')}", found.skipped)
        for heading, lines in changes_in_words(changes, _money(party)).items():
            if heading != Kind.NEW:
                self._list(heading, [": ".join(filter(None, line)) for line in lines])
        not_seats = [f"{kind.text} ({kind.rows:,})" for kind in found.kinds if not kind.coming]
        for note in (
            advice,
            found.overrun,
            found.companions and f"{found.companions} --each-ticket adds each of them.",
            found.spare_tickets and f"{found.spare_tickets} --each-ticket adds a guest for each.",
            found.doubtful and f"{found.doubtful} They were added; --only-coming skips them.",
            found.unknown_statuses,
            not_seats and f"Not seats: {listed(not_seats, 30)}.",
            gone and f"In the party, but no longer coming: {gone}. --update takes them off.",
            options["details"] and _totals(found),
            taken,
        ):
            if note:
                self.stdout.write(note)
        if untyped:
            self.warn(untyped)
        if found.skipped:
            flag = "--update" if use is Use.NEWER_COPY else "--only-new"
            self.warn(f"To add a skipped row, run this again with {flag} --put-back ROW.")

    def _list(self, title: str, lines: list[Any]) -> None:
        self.stdout.write("\n  ".join([title + (":" if lines else "."), *map(str, lines)]))


def _totals(found: GuestList) -> str:
    if not found.guests:
        return ""
    paid, tables = sum(g.paid for g in found.guests), sum(bool(g.table) for g in found.guests)
    return f"Marked {counted(paid, 'guest')} as paid, and gave a table to {tables:,}."


def _money(party: Party) -> "partial[str]":
    return partial(in_currency, currency=load_purse(party).currency)


def _taken(party: Party, changes: Changes) -> str:
    before, after = taken_before_and_after(party, changes)
    money = _money(party)
    return f"Taken: {money(before)} before, and {money(after)} now." if before or after else ""


def _with_rows_again(comparison: Comparison, rows: set[int]) -> Changes:
    """Putting back a row that the party has adds it as somebody else."""
    known = {
        sale.row.row for at, sale in enumerate(comparison.copy.coming) if at in comparison.known
    }
    if others := rows - known:
        raise Refusal(f"Row {min(others)} is not skipped, so it cannot be put back.")
    return comparison.changes(rows)


def _not_found(types: Sequence[str], found: GuestList) -> str:
    """A slip in a type would otherwise add its rows as guests, unsaid."""
    kinds = [kind.text for kind in found.kinds]
    missing = [repr(each) for each in types if name_key(each) not in map(name_key, kinds)]
    known = f" Its types are {listed(kinds, 30)}." if kinds else ""
    return f"No row of this list has the type {listed(missing)}.{known}" if missing else ""


def _read(name: str, wanted: list[str], not_seats: list[str]) -> GuestList:
    with opened(name) as file:
        sheets = open_sheets(file)
    try:
        return read_guests(sheets, wanted, not_seats)
    except Unclear as unclear:
        choices = "".join(f"\n  {c.label}: {', '.join(c.examples)}" for c in unclear.columns)
        raise Refusal(f"{unclear} Nobody was added. Pick one with --column:{choices}") from None
