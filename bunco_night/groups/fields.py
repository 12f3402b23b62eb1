"""The fields that a group's forms are made of."""

from dataclasses import replace
from datetime import date
from typing import Any
from zoneinfo import available_timezones

from django import forms

from bunco_night.guest_lists.reading import GuestList
from bunco_night.web.fields import TypedDateField
from bunco_night.web.forms import as_form_error
from bunco_night.web.pasted_lists import read_box
from tables.models.group import MAX_PLACE_LENGTH
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.members import heads_substitutes

YEARS = range(2000, 2200)


def time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")
    return [("", "Each person's own"), *((zone, zone.replace("_", " ")) for zone in zones)]


def name_field(label: str, help_text: str = "") -> forms.CharField:
    return forms.CharField(label=label, help_text=help_text, max_length=MAX_NAME_LENGTH)


def place_field(label: str, help_text: str) -> forms.CharField:
    return forms.CharField(
        label=label, help_text=help_text, max_length=MAX_PLACE_LENGTH, required=False
    )


def venue_field() -> forms.CharField:
    return place_field("A fixed venue", "Leave it empty if you take turns to host.")


def starts_field() -> forms.TimeField:
    return forms.TimeField(label="Starts at", widget=forms.TimeInput({"type": "time"}, "%H:%M"))


def zone_field(**attributes: str) -> forms.ChoiceField:
    return forms.ChoiceField(
        label="Time zone",
        help_text="For adding a night to a calendar.",
        choices=time_zones,
        required=False,
        widget=forms.Select(attributes),
    )


class DayField(TypedDateField):
    def validate(self, value: date) -> None:
        super().validate(value)
        if value.year not in YEARS:
            raise forms.ValidationError(f"Check the year: it says {value.year}.")


class NamesField(forms.CharField):
    widget = forms.Textarea({"rows": 6, "placeholder": "Ann\nBea\nCleo"})

    pasted = GuestList()

    def clean(self, value: Any) -> list[str]:
        """Without the `substitutes`."""
        with as_form_error():
            found = read_box(super().clean(value))
        # The heading above the substitutes was understood, so it is not offered back.
        understood = {each.under for each in found.guests if heads_substitutes(each.under)}
        skipped = [line for line in found.skipped if line.text not in understood]
        self.pasted = replace(found, skipped=skipped)
        return [each.name for each in self.pasted.guests if not heads_substitutes(each.under)]

    @property
    def substitutes(self) -> list[str]:
        """The names under a heading such as "Subs:"."""
        return [each.name for each in self.pasted.guests if heads_substitutes(each.under)]
