"""Forms that may have been open for a while, during which somebody else may have saved."""

from contextlib import suppress
from functools import cached_property
from typing import Any

import msgspec
from django import forms
from django.http import QueryDict
from django.utils.html import format_html, strip_tags
from django.utils.safestring import SafeString

from bunco_night.web.plain_words import InPlainWords

AS_SHOWN = "as_shown"
CLASH = (
    "While this page was open, somebody changed this to “{now}”. Save again to use yours instead."
)


class EditForm(InPlainWords):
    """Saves only what the person changed. Its `initial` is what is stored, on a POST too.

    The page prints `as_shown`. A field that comes back as it was shown, or not at all, takes the
    value stored now. One that was changed both here and elsewhere is an error, once.
    """

    omitted: frozenset[str] = frozenset()
    # Fields that mean something only together, so that a change to one is a change to all.
    together: tuple[str, ...] = ()

    def as_shown(self) -> SafeString:
        shown = {field.name: _stored(field) for field in self if not field.field.disabled}
        return format_html(
            '<input type="hidden" name="{}" value="{}">',
            self.add_prefix(AS_SHOWN),
            msgspec.json.encode(shown).decode(),
        )

    def has_changed(self) -> bool:
        return bool(self._clashes) or super().has_changed()

    def full_clean(self) -> None:
        clashes = self._clashes
        super().full_clean()
        for field in clashes:
            self.add_error(field.name, CLASH.format(now=in_words(field)))

    @cached_property
    def _clashes(self) -> list[forms.BoundField]:
        """Finding them also brings the rest of `data` up to date."""
        if not self.is_bound:
            return []
        sent: Any = self.data
        shown = shown_in(sent.get(self.add_prefix(AS_SHOWN), ""))
        merged: QueryDict = sent.copy()
        self.omitted = frozenset(field.name for field in self if _is_omitted(field, shown))
        untouched = {f.name for f in self if same(sent.getlist(f.html_name), shown.get(f.name))}
        if not (untouched | self.omitted).issuperset(self.together):
            untouched -= set(self.together)
        clashes = []
        for field in self:
            was, now = shown.get(field.name), _stored(field)
            if field.name in self.omitted or field.name in untouched:
                merged.setlist(field.html_name, now)
            elif was is not None and not same(now, was) and _disagrees(field):
                clashes.append(field)
        self.data = merged
        return clashes


def shown_in(text: str) -> dict[str, list[str]]:
    """Empty for a page that did not say, such as one from an older version."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(text, type=dict[str, list[str]])
    return {}


def same(values: list[str], others: list[str] | None) -> bool:
    """Browsers differ over line endings, and send nothing for a box that is not ticked."""
    return others is not None and _plain(values) == _plain(others)


def as_sent(field: forms.Field, value: Any) -> list[str]:
    """What a browser sends for a field that shows this value."""
    if isinstance(field.widget, forms.CheckboxInput):
        return ["on"] if value else []
    text = field.widget.format_value(field.prepare_value(value))
    return text if isinstance(text, list) else [text or ""]


def _plain(values: list[str]) -> list[list[str]]:
    return sorted(value.strip().splitlines() for value in values if value.strip())


def _stored(field: forms.BoundField) -> list[str]:
    return as_sent(field.field, field.initial)


def _is_omitted(field: forms.BoundField, shown: dict[str, list[str]]) -> bool:
    form = field.form
    if shown and field.name not in shown:
        return field.html_name not in form.data
    widget: forms.Widget = field.field.widget
    return widget.value_omitted_from_data(form.data, form.files, field.html_name)


def _disagrees(field: forms.BoundField) -> bool:
    typed: list[str] = as_sent(field.field, field.data)
    differs = not same(typed, _stored(field)) and field.field.has_changed(field.initial, field.data)
    return differs and not field.is_hidden


def in_words(field: forms.BoundField) -> str:
    """The value that is stored, as its form would show it."""
    labels = {str(value): label for value, label in getattr(field.field, "choices", ())}
    words = [labels.get(value, value) for value in _stored(field)]
    # A choice with a diagram has its words on the first line.
    plain = [strip_tags(w.split("\n")[0]) if isinstance(w, SafeString) else w for w in words]
    return ", ".join(map(str, plain)) or "nothing"
