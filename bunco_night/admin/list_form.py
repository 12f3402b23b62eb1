"""Reading an uploaded guest list as its preview's ticks and choices say."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from django.http import QueryDict

from bunco_night.guest_lists.columns import Column, Unclear, as_pointed, likeliest
from bunco_night.guest_lists.details import with_details
from bunco_night.guest_lists.guest_list import GuestList, Status
from bunco_night.guest_lists.lines import Skipped
from bunco_night.guest_lists.meanings import taken_for, with_further_guests
from bunco_night.guest_lists.reading import read_columns
from bunco_night.guest_lists.roles import ROLES
from bunco_night.web.pointing import PointingForm
from tables.rules.names import name_key
from tables.rules.refusal import Refusal
from tables.rules.tickets import Choices

MOST_STATUSES = 30


@dataclass
class Option:
    name: str
    cause: str
    label: str
    ticked: bool


class ListForm:
    """What the host has not yet been shown of this copy is as it was for the last one."""

    def __init__(self, columns: Sequence[Column], sent: QueryDict, last: Choices) -> None:
        self._columns, self._sent, self._last = columns, sent, last
        self._coming = last.statuses | self._ticks("status")
        self._seats = last.types | self._ticks("type")
        self._options = last.options | {name: name in sent for name in sent.getlist("offered")}
        # What to show, which grows as far as the list can be read.
        self.sheets: list[tuple[str, bool]] = []
        self.pointings: list[PointingForm] = []
        self.statuses: list[Status] = []
        self.types: list[Status] = []
        self.options: list[Option] = []
        # Each with whether it is put back.
        self.skipped: list[tuple[Skipped, bool]] = []

    def read(self) -> GuestList:
        not_seats = [kind for kind, is_seat in self._seats.items() if not is_seat]
        found = read_columns(self._names(), self._columns, not_seats)
        # The amounts depend on who is coming, and a negative one is a status of its own.
        found = self._detailed(found.with_statuses(self._coming)).with_statuses(self._coming)
        self.statuses = found.statuses[:MOST_STATUSES]
        if found.extras or 1 < len(found.kinds) <= MOST_STATUSES:
            self.types = found.kinds[:MOST_STATUSES]
        found = found.only_coming()
        if self._ticked("each_named", found.companions, "Add all of them", at_first=True):
            found = found.each_named()
        if self._ticked("each_ticket", found.spare_tickets, "Add a guest for each of them"):
            found = found.each_ticket()
        self.skipped = [(line, self._is_put_back(line)) for line in found.skipped]
        return found.put_back([line for line, is_back in self.skipped if is_back])

    @property
    def choices(self) -> Choices:
        return Choices(
            sheets=tuple(name for name, ticked in self.sheets if ticked),
            columns={each.grid.sheet: each.to_remember for each in self.pointings},
            statuses=self._coming,
            types=self._seats,
            options=self._options,
            put_back=tuple(line.as_guest.name for line, is_back in self.skipped if is_back),
        )

    def _names(self) -> list[Column]:
        """Every ticked sheet is shown, even where one of them is unclear."""
        names, problems = [], []
        for number, sheet in self._ticked_sheets():
            columns = [column for column in self._columns if column.sheet == sheet]
            # A site may name its sheet after the day of the export.
            last = self._last.columns.get(sheet) or next(iter(self._last.columns.values()), {})
            form = PointingForm(columns[0], ROLES, self._sent, last, f"column-{number}")
            pointed, read = form.applied_to(columns[0]), []
            try:
                read = as_pointed(pointed, columns)
            except Unclear as unclear:
                problems.append(unclear)
            form.taken_for = taken_for(
                with_further_guests(read[0] if read else pointed, self._no_seat), read
            )
            self.pointings.append(form)
            names += read
        if problems or not names:
            raise problems[0] if problems else Unclear("no sheet is ticked", self._columns)
        return names

    @property
    def _no_seat(self) -> set[str]:
        return {name_key(kind) for kind, is_seat in self._seats.items() if not is_seat}

    def _ticked_sheets(self) -> list[tuple[int, str]]:
        names = list(dict.fromkeys(column.sheet for column in self._columns))
        if len(names) == 1:
            return [(1, names[0])]
        ticked = [name for name in names if name in self._last.sheets]
        if "sheet_shown" in self._sent:
            ticked = self._sent.getlist("sheet")
        elif not ticked:
            with suppress(Unclear):
                ticked = [likeliest(self._columns).sheet]
        self.sheets = [(name, name in ticked) for name in names]
        return [(number, name) for number, name in enumerate(names, 1) if name in ticked]

    def _detailed(self, found: GuestList) -> GuestList:
        label = "Keep who has paid, how much, and their tables"
        try:
            detailed = with_details(found)
        except Refusal as refusal:
            if self._ticked(
                "details",
                f"The payments and tables cannot be read. {refusal}",
                label,
                at_first=True,
            ):
                raise
            return found
        has_details = any(row.details for row in [*detailed.guests, *detailed.extras])
        cause = "The list gives payments or tables." if has_details else ""
        return (
            detailed if not cause or self._ticked("details", cause, label, at_first=True) else found
        )

    def _is_put_back(self, line: Skipped) -> bool:
        if "put_back_shown" in self._sent:
            return line.key in self._sent.getlist("put_back")
        return line.as_guest.name in self._last.put_back

    def _ticks(self, name: str) -> dict[str, bool]:
        ticked = self._sent.getlist(name)
        return {
            text: text in ticked
            for text in self._sent.getlist(f"{name}_shown")
            if text.isprintable()
        }

    def _ticked(self, name: str, cause: str, label: str, *, at_first: bool = False) -> bool:
        if cause:
            self.options.append(Option(name, cause, label, self._options.get(name, at_first)))
        return bool(cause) and self.options[-1].ticked
