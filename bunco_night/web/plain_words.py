"""Django's complaints about a form, as a host would put them."""

from django import forms
from django.contrib.admin.forms import AdminAuthenticationForm

_COMPLAINTS = {
    forms.Field: {
        "required": "Fill this in.",
        "min_value": "That is too low. The least is %(limit_value)s.",
        "max_value": "That is too high. The most is %(limit_value)s.",
        "max_length": "That is too long. There is room for %(limit_value)s letters.",
    },
    forms.ChoiceField: {"required": "Choose one.", "invalid_choice": "Choose from the list."},
    forms.MultipleChoiceField: {"required": "Tick at least one."},
    forms.ModelMultipleChoiceField: {"required": "Tick at least one."},
    forms.FileField: {"required": "Choose a file."},
}


class InPlainWords(forms.BaseForm):
    def full_clean(self) -> None:
        for field in self.fields.values():
            for kind, complaints in _COMPLAINTS.items():
                if isinstance(field, kind):
                    field.error_messages.update(complaints)
        super().full_clean()


class SignInForm(InPlainWords, AdminAuthenticationForm):
    error_messages = {
        **AdminAuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match. Capital letters count in both.",
    }
