import io
from base64 import b64decode, b64encode
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any

from django import forms

from awards.rules.season_honors import RECORDS
from bunco_night.groups.forms import HostForm, name_field
from bunco_night.groups.past.blocks import Block
from bunco_night.groups.past.cutting import blocks_in
from bunco_night.groups.past.dates import YEARS, Order, OrderUnclear, YearUnclear
from bunco_night.groups.past.layout import open_results
from bunco_night.groups.past.preview import Question
from bunco_night.groups.past.reading import Answers, PastResults, RoundsUnclear, read_blocks
from bunco_night.groups.past.roles import ROLES
from bunco_night.groups.timetable import today_for
from bunco_night.web.fields import TypedDateField
from bunco_night.web.pointing import PointingForm
from scoring.rules.typed_cards import MAX_FIGURE
from tables.models import Group, Member
from tables.rules.limits import MAX_GUEST_LIST_BYTES
from tables.rules.members import Membership
from tables.rules.refusal import Refusal

ORDERS = {Order.MONTH_FIRST: "March 4", Order.DAY_FIRST: "3 April"}
SOMEBODY_ELSE = "somebody else"
_SETTLED_BY: dict[type, str] = {OrderUnclear: "order", YearUnclear: "year", RoundsUnclear: "rounds"}
_MOST_KINDS_SHOWN = 20


class SheetForm(HostForm):
    file = forms.FileField(label="Your spreadsheet", help_text="Excel, CSV or plain text.")

    def as_carried(self) -> dict[str, str]:
        """The file, for the pages that follow. A browser sends it only once."""
        content = self.cleaned_data["file"].read(MAX_GUEST_LIST_BYTES + 1)
        return {"sheet": b64encode(content).decode()}


class CarriedSheetForm(HostForm):
    sheet = forms.CharField(widget=forms.HiddenInput)
    order = forms.TypedChoiceField(
        label="In your sheet, 3/4 means",
        choices=list(ORDERS.items()),
        coerce=Order,
        empty_value=None,
        required=False,
        widget=forms.RadioSelect,
    )
    year = forms.IntegerField(
        label="The year, for dates that have none",
        required=False,
        min_value=YEARS[0],
        max_value=YEARS[-1],
    )
    rounds = forms.IntegerField(
        label="Rounds played in a night", required=False, min_value=1, max_value=MAX_FIGURE
    )

    def clean_sheet(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["sheet"], validate=True)
        except ValueError:
            raise forms.ValidationError("Choose the file again.") from None

    def results(self) -> PastResults:
        """For other programs."""
        return read_blocks(self.blocks(), self.answers, date.today())

    def blocks(self) -> list[Block]:
        return blocks_in(open_results(io.BytesIO(self.cleaned_data["sheet"])))

    @property
    def answers(self) -> Answers:
        return Answers(*map(self.cleaned_data.get, Answers._fields))

    def questions(self, refusal: Refusal | None) -> list[forms.BoundField]:
        """The one that would settle this refusal, and those that have been answered."""
        asked = _SETTLED_BY.get(type(refusal))
        return [self[name] for name in Answers._fields if name == asked or self[name].value()]


class Pointings:
    """The host points at one block's columns, and so at all that have the same headings."""

    def __init__(self, blocks: Sequence[Block], sent: Mapping[str, object]) -> None:
        self._forms: dict[str, PointingForm] = {}
        self.blocks = []
        for block in blocks:
            headings = "\t".join(block.header.cells if block.header else ()).rstrip().casefold()
            if form := self._forms.get(headings):
                self.blocks.append(form.applied_to(block))
                continue
            form = PointingForm(block, ROLES, sent, prefix=f"column-{len(self._forms) + 1}")
            self._forms[headings] = form
            self.blocks.append(pointed := form.applied_to(block))
            form.taken_for = {n[0]: role for role, n in pointed.roles.items() if len(n) == 1}

    def __iter__(self) -> Iterator[PointingForm]:
        return islice(self._forms.values(), _MOST_KINDS_SHOWN)


class NearNamesForm(HostForm):
    def __init__(self, questions: Sequence[Question], *args: Any) -> None:
        super().__init__(*args)
        self.questions = {f"who-{name}": name for name, _ in questions}
        for name, near in questions:
            self.fields[f"who-{name}"] = forms.ChoiceField(
                label=f"Who is {name}?",
                choices=[
                    *((n, f"The same as {n}") for n in near),
                    (SOMEBODY_ELSE, "Somebody else"),
                ],
                widget=forms.RadioSelect,
                error_messages={"required": "Choose one."},
            )

    @property
    def same_as(self) -> dict[str, str]:
        """A name is only ever near one that comes before it, so one pass follows a chain."""
        usual: dict[str, str] = {}
        for field, name in self.questions.items():
            if (answer := self.cleaned_data[field]) != SOMEBODY_ELSE:
                usual[name] = usual.get(answer, answer)
        return usual


class PastNightForm(HostForm):
    day = TypedDateField(label="Date")
    members = forms.ModelMultipleChoiceField(
        Member.objects.none(), label="Who played", widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, group: Group, *args: Any) -> None:
        regulars = group.members.filter(membership=Membership.REGULAR)
        super().__init__(*args)
        self.initial["members"] = list(regulars)
        self.today = today_for(group)
        self.fields["members"].queryset = group.members.order_by("name")  # type: ignore[attr-defined]

    def clean_day(self) -> Any:
        day = self.cleaned_data["day"]
        if day.year not in YEARS:
            raise forms.ValidationError(f"Check the year: it says {day.year}.")
        if day > self.today:
            raise forms.ValidationError("That date is still to come. Plan the night instead.")
        return day


class OldRecordForm(HostForm):
    category = forms.ChoiceField(
        label="The record",
        choices=[(c.category, c.category[0].upper() + c.category[1:]) for c in RECORDS],
    )
    figure = forms.IntegerField(label="How many", min_value=1, max_value=MAX_FIGURE)
    name = name_field("Who set it")
    year = forms.IntegerField(
        help_text="Leave it empty if nobody remembers.",
        required=False,
        min_value=YEARS[0],
        max_value=YEARS[-1],
    )
