"""The one form that makes a party."""

from typing import Any, NamedTuple

from django import forms

from awards.models import MAX_CURRENCY_LENGTH, Purse
from awards.queries import load_purse
from awards.rules.pot import CENT, NOTHING
from bunco_night.admin.rules_form import MOVING, RulesForm, rule_sections, rules_as_initial
from bunco_night.guest_lists.reading import GuestList
from bunco_night.play.presets import ways_to_keep_score
from bunco_night.web.edits import in_words
from bunco_night.web.fields import MoneyField, TypedDateField
from bunco_night.web.forms import as_form_error as as_form_error
from bunco_night.web.pasted_lists import read_box
from scoring.queries.nights import load_night
from scoring.rules.night import Night
from scoring.rules.rule_changes import check_change, check_together, why_locked
from tables.models import Party
from tables.rules.house_rules import OPTIONS, HouseRules
from tables.rules.limits import MAX_GUESTS
from tables.rules.names import clean_name, counted, listed
from tables.services.guests import check_room_for

PURSE_FIELDS = ("buy_in", "held_back", "for_guests", "round_to", "currency")


def money_field(
    label: str, help_text: str = "", least: Any = NOTHING, *, a_head: bool = False
) -> forms.DecimalField:
    field = MoneyField(label=label, help_text=help_text, least=least, a_head=a_head, required=False)
    # A placeholder lets the page tell when the box is empty.
    field.widget.attrs["placeholder"] = "None"
    return field


class Section(NamedTuple):
    heading: str
    fields: list[forms.BoundField]

    @property
    def has_errors(self) -> bool:
        return any(field.errors for field in self.fields)


class PartyForm(RulesForm):
    guest_names = forms.CharField(
        label="Guests",
        help_text="One name a line. Any number will do.",
        widget=forms.Textarea({"rows": 6, "placeholder": "Ann\nBea\nCleo"}),
        required=False,
    )
    tables_called = forms.CharField(
        label="Table names",
        help_text="One a line, the head table first. Leave it empty for the usual names.",
        widget=forms.Textarea({"rows": 3}),
        required=False,
    )
    buy_in = money_field(
        "Buy-in", "What each guest puts in the pot. Leave it empty for no pot.", a_head=True
    )
    held_back = money_field("Held back", "Taken out before prizes, for food or a good cause.")
    for_guests = forms.IntegerField(
        label="The amounts are for this many players",
        help_text="With more or fewer paying, they follow the pot. Leave it empty to fix them.",
        required=False,
        min_value=1,
        max_value=MAX_GUESTS,
    )
    round_to = money_field("Round prizes down to", "1.00 avoids coins.", least=CENT)
    currency = forms.CharField(
        label="Currency symbol", max_length=MAX_CURRENCY_LENGTH, required=False
    )

    class Meta:
        model = Party
        fields = ["name", "date"]
        labels = {"name": "Party name"}
        field_classes = {"date": TypedDateField}

    def __init__(self, *args: Any, saved_before: bool = False, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.saved_before = saved_before
        party = self.instance
        self.night = load_night(party) if party.pk else Night(HouseRules(), {})
        self.purse = load_purse(party) if party.pk else Purse()
        self.initial = {
            **rules_as_initial(self.night.rules),
            **{field: getattr(self.purse, field) for field in PURSE_FIELDS},
            "tables_called": "\n".join(party.table_names),
            **self.initial,
        }
        if party.pk:
            self.fields["guest_names"].label = "Add guests"
        self.fields["scoring"].widget.choices = ways_to_keep_score(party.has_phones)
        locked = {option: why for option in OPTIONS if (why := why_locked(self.night, option))}
        # A form opened before the first roll sends these. A change to one is refused, not ignored.
        opened_earlier = bool(locked.keys() & self.data.keys())
        for option, reason in locked.items():
            self.fields[option].disabled, self.fields[option].help_text = not opened_earlier, reason
        self.rules = self.night.rules
        self.pasted = GuestList()

    @property
    def head_count(self) -> int:
        return len(self.night.playing) + len(self.pasted.guests)

    @property
    def guests_in_words(self) -> str:
        names = [player.name for player in self.night.guests.values()]
        return (
            f"{counted(len(names), 'guest')}: {listed(names, 24)}." if names else "No guests yet."
        )

    @property
    def sections(self) -> list[Section]:
        sections = rule_sections()
        sections[MOVING] = [*sections[MOVING], "tables_called"]
        return [Section(heading, [self[n] for n in names]) for heading, names in sections.items()]

    @property
    def money(self) -> Section:
        return Section("Money", [self[name] for name in PURSE_FIELDS])

    @property
    def rules_need_attention(self) -> bool:
        return any(section.has_errors for section in self.sections)

    def clean_name(self) -> str:
        with as_form_error():
            return clean_name(self.cleaned_data["name"])

    def clean_guest_names(self) -> list[str]:
        with as_form_error():
            self.pasted = read_box(self.cleaned_data["guest_names"])
            if self.saved_before:
                self.pasted = self.pasted.only_new(p.name for p in self.night.guests.values())
            check_room_for(len(self.night.guests) + len(self.pasted.guests))
            return self.pasted.names

    def clean_tables_called(self) -> list[str]:
        with as_form_error():
            lines = self.cleaned_data["tables_called"].splitlines()
            check_room_for(len(lines))
            return [clean_name(line) for line in lines if line.strip()]

    def clean(self) -> dict[str, Any] | None:
        """Like the name and date, rules and purse go on the party, where the award rows look."""
        if not self.errors.keys() & PURSE_FIELDS:
            self._clean_purse()
        self.instance.purse = self.purse
        for option in self.changed_data:
            if reason := why_locked(self.night, option):
                self.add_error(option, f"{reason} Put it back to “{in_words(self[option])}”.")
        if not self.errors.keys() & OPTIONS:
            self._clean_rules()
        return super().clean()

    def _clean_rules(self) -> None:
        with as_form_error():
            self.instance.rules = self.rules = self.chosen_rules()
            if self.rules != self.night.rules or self.pasted.guests:
                check_together(self.rules, self.head_count)
                check_change(self.night, self.rules)

    def _clean_purse(self) -> None:
        given = self.cleaned_data
        self.purse.buy_in, self.purse.currency = given["buy_in"], given["currency"]
        self.purse.held_back = given["held_back"] or NOTHING
        self.purse.round_to = given["round_to"] or CENT
        self.purse.for_guests = None if given["buy_in"] is None else given["for_guests"]
        if self.purse.held_back and self.purse.buy_in is None:
            self.add_error("held_back", "Money is held back from the pot, so give a buy-in too.")
