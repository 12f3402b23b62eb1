import calendar
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.conf import settings

from bunco_night.groups.fields import DayField as DayField
from bunco_night.groups.fields import NamesField as NamesField
from bunco_night.groups.fields import name_field as name_field
from bunco_night.groups.fields import place_field as place_field
from bunco_night.groups.fields import starts_field as starts_field
from bunco_night.groups.fields import time_zones as time_zones
from bunco_night.groups.fields import venue_field
from bunco_night.groups.fields import zone_field as zone_field
from bunco_night.guest_lists.reading import GuestList
from bunco_night.play.presets import PRESETS, likely_way, ways_to_keep_score
from bunco_night.web.edits import EditForm
from bunco_night.web.fields import MoneyField
from bunco_night.web.plain_words import InPlainWords
from tables.models import Group, Member
from tables.rules.members import Membership
from tables.rules.options import Scoring
from tables.rules.refusal import Refusal
from tables.rules.schedule import Week

WEEKS = {
    week: f"{week} week".capitalize() if week.startswith("every") else f"The {week} of the month"
    for week in Week
}
MEMBERSHIPS = {
    Membership.REGULAR: "A member, invited every time",
    Membership.SUBSTITUTE: "A substitute, asked when there is a seat",
    Membership.RETIRED: "No longer playing (their results stay)",
}


class HostForm(InPlainWords, forms.Form):
    @contextmanager
    def showing_refusals(self) -> Iterator[None]:
        """A refusal appears above the form, with everything that was typed still in it."""
        try:
            yield
        except Refusal as refusal:
            self.add_error(None, str(refusal))


class PastingForm(HostForm):
    """One that has a box of names."""

    @property
    def pasted(self) -> GuestList:
        return self._box.pasted

    @property
    def substitutes(self) -> list[str]:
        return self._box.substitutes

    @property
    def _box(self) -> NamesField:
        return next(field for field in self.fields.values() if isinstance(field, NamesField))


class KeepForm(HostForm):
    name = name_field("The group's name", "Such as Maple Street, or The Dice Divas.")
    week = forms.ChoiceField(
        label="You meet",
        required=False,
        choices=[
            ("", "Monthly, such as each second Thursday"),
            *((week, WEEKS[week]) for week in (Week.EVERY, Week.EVERY_OTHER)),
        ],
    )
    starts = starts_field()
    starts.required = False
    venue = venue_field()
    time_zone = zone_field(id="own-zone")


class NewGroupForm(KeepForm, PastingForm):
    members = NamesField(
        help_text="One name a line, in the order that they host. Put any substitutes under “Subs:”."
    )
    day = DayField(label="Your next night")
    starts = starts_field()
    scoring = forms.TypedChoiceField(
        label="How will you keep score?",
        choices=lambda: ways_to_keep_score(settings.PHONES_CAN_JOIN),
        coerce=Scoring,
        initial=likely_way,
        required=False,
        empty_value=Scoring.ROLLS,
        widget=forms.RadioSelect,
    )
    preset = forms.ChoiceField(
        label="How you play",
        help_text="You can change any rule or prize afterwards.",
        choices=[(key, preset.name) for key, preset in PRESETS.items()],
    )
    buy_in = MoneyField(
        label="Buy-in",
        help_text="What each person puts in the pot, which is shared among the awards. "
        "Leave it empty for no pot.",
        required=False,
        a_head=True,
    )
    field_order = [
        "name",
        "members",
        "day",
        "week",
        "starts",
        "venue",
        "scoring",
        "preset",
        "buy_in",
    ]


class SettingsForm(EditForm, HostForm):
    name = name_field("The group's name")
    weekday = forms.TypedChoiceField(
        label="You meet on a", choices=list(enumerate(calendar.day_name)), coerce=int
    )
    week = forms.ChoiceField(label="Which one", choices=list(WEEKS.items()))
    starts = starts_field()
    venue = venue_field()
    time_zone = zone_field()


class AddMembersForm(PastingForm):
    names = NamesField(help_text="One name a line.")
    membership = forms.ChoiceField(
        label="Each of them is",
        choices=[each for each in MEMBERSHIPS.items() if each[0] is not Membership.RETIRED],
    )


class MemberForm(EditForm, HostForm):
    name = name_field("Name", "Past nights follow a change of name.")
    membership = forms.ChoiceField(
        label="They are", choices=list(MEMBERSHIPS.items()), widget=forms.RadioSelect
    )
    hosts = forms.BooleanField(label="Takes a turn to host", required=False)
    address = place_field("Address", "Shown on the invitation when they host.")

    def at_a_fixed_venue(self) -> None:
        del self.fields["hosts"], self.fields["address"]


class PlanForm(HostForm):
    day = DayField(label="Date")


class NightForm(EditForm, PlanForm):
    starts = starts_field()
    hostess = forms.ModelChoiceField(
        Member.objects.none(),
        label="Hosted by",
        help_text="Whoever is replaced keeps their turn.",
        empty_label="Nobody in particular",
        required=False,
    )
    place = place_field("Where", "Leave it empty for the usual address.")
    place_is_home = forms.BooleanField(label="Remember this as the host's home", required=False)
    name = name_field("The night's name")

    def __init__(self, group: Group, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["hostess"].queryset = group.members.order_by("name")  # type: ignore[attr-defined]
        if group.venue and not self.initial.get("hostess"):
            self.fields["hostess"].widget = forms.HiddenInput()
            del self.fields["place_is_home"]
