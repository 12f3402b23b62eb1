import io
from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any

from django import forms

from awards.rules.season_honors import RECORDS
from bunco_night.groups.forms import HostForm, name_field
from bunco_night.groups.past.dates import YEARS, Order
from bunco_night.groups.past.preview import Question
from bunco_night.groups.past.reading import PastResults, read_results
from bunco_night.groups.timetable import today_for
from bunco_night.web.fields import TypedDateField
from scoring.rules.typed_cards import MAX_FIGURE
from tables.models import Group, Member
from tables.rules.limits import MAX_GUEST_LIST_BYTES
from tables.rules.members import Membership

ORDERS = {Order.MONTH_FIRST: "March 4", Order.DAY_FIRST: "3 April"}
SOMEBODY_ELSE = "somebody else"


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

    def clean_sheet(self) -> bytes:
        try:
            return b64decode(self.cleaned_data["sheet"], validate=True)
        except ValueError:
            raise forms.ValidationError("Choose the file again.") from None

    def results(self) -> PastResults:
        return read_results(io.BytesIO(self.cleaned_data["sheet"]), self.cleaned_data["order"])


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
