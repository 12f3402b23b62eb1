"""The host's page for a group's kitty."""

from decimal import Decimal
from uuid import UUID, uuid4

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from awards.rules.pot import CENT
from bunco_night.groups.access import FORM, her_group, kitty_line
from bunco_night.groups.forms import DayField, HostForm, name_field
from bunco_night.groups.kitty import add_kitty_line, load_kitty, remove_kitty_line
from bunco_night.groups.timetable import today_for
from bunco_night.web.access import WRITE
from bunco_night.web.fields import MoneyField
from bunco_night.web.forms import made_on
from bunco_night.web.refusals import done
from tables.models import Group, KittyLine


class LineForm(HostForm):
    what = name_field("What for", "Such as Dues, or New dice.")
    amount = MoneyField(least=CENT)
    direction = forms.ChoiceField(
        label="The money was",
        choices=[("in", "Put in"), ("out", "Taken out")],
        widget=forms.RadioSelect,
    )
    day = DayField(label="Date")

    @property
    def signed_amount(self) -> Decimal:
        amount: Decimal = self.cleaned_data["amount"]
        return -amount if self.cleaned_data["direction"] == "out" else amount


@her_group(FORM)
def kitty(request: HttpRequest, group: Group) -> HttpResponse:
    form = LineForm(request.POST or None, initial={"day": today_for(group)})
    if form.is_valid():
        with form.showing_refusals():
            given, key = form.cleaned_data, _request_key(request)
            said = add_kitty_line(group, given["day"], given["what"], form.signed_amount, key)
            messages.success(request, said)
            return redirect("kitty", group.pk)
    context = {"group": group, "form": form, "kitty": load_kitty(group)}
    return render(request, "groups/kitty.html", context)


@kitty_line(WRITE)
def remove_line(request: HttpRequest, line: KittyLine) -> HttpResponse:
    return done(request, remove_kitty_line(line))


def _request_key(request: HttpRequest) -> UUID:
    fingerprint = made_on(request).once
    return UUID(fingerprint[:32]) if fingerprint else uuid4()
