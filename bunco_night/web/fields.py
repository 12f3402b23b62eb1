"""Boxes for money and dates, which read what people type or say why they cannot."""

from contextlib import suppress
from datetime import date
from decimal import Decimal
from typing import Any

from django import forms

from awards.rules.amounts import read_amount
from awards.rules.pot import MAX_MONEY, NOTHING
from bunco_night.party_file.dates import read_date
from bunco_night.web.forms import as_form_error


class MoneyField(forms.DecimalField):
    """A text box, since a browser sends a number box empty, or with the comma left out."""

    def __init__(self, *, a_head: bool = False, least: Decimal = NOTHING, **options: Any) -> None:
        self.a_head = a_head
        box = forms.TextInput({"inputmode": "decimal", "autocomplete": "off"})
        super().__init__(min_value=least, max_value=MAX_MONEY, widget=box, **options)

    def to_python(self, value: Any) -> Any:
        text = "" if value is None else str(value).strip()
        with as_form_error():
            return read_amount(text, a_head=self.a_head) if text else None


class TypedDateField(forms.DateField):
    """A browser with no calendar of its own sends whatever was typed."""

    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        if not isinstance(value, str):
            return super().to_python(value)
        # A calendar sends this, whatever the year.
        with suppress(ValueError):
            return date.fromisoformat(value)
        with as_form_error():
            return read_date(value) if value.strip() else None
