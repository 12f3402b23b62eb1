"""A party's awards, as rows on its form."""

from decimal import Decimal, InvalidOperation
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from awards.models import Award
from awards.rules.categories import CONTESTS, Ties
from awards.rules.plans import AwardPlan, check_can_be_won, check_plans
from awards.rules.pot import Prize, PrizeKind, percent_prize
from bunco_night.admin.owned import OpenToEveryHost
from bunco_night.admin.party_form import PartyForm, as_form_error
from bunco_night.play.presets import PRESETS, Preset
from tables.models import Party
from tables.rules.limits import MAX_AWARDS, MAX_NAME_LENGTH
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal

TIES = {Ties.SHARE: "Share it", Ties.COUNTBACK: "Buncos, then points", Ties.ROLL_OFF: "Roll off"}
PRIZES = {
    "": "No prize",
    PrizeKind.GIFT: "A gift",
    PrizeKind.AMOUNT: "An amount",
    PrizeKind.PERCENT: "Percent of the pot",
    PrizeKind.REST: "The rest of the pot",
}


def chosen_preset(request: HttpRequest) -> Preset:
    return PRESETS.get(request.GET.get("preset", ""), PRESETS["classic"])


def plan_as_initial(position: int, plan: AwardPlan) -> dict[str, Any]:
    return {"position": position, "category": plan.category, "title": plan.title, "ties": plan.ties}


class AwardForm(forms.ModelForm):
    position = forms.IntegerField(label="Order", min_value=0, max_value=9_999, required=False)
    category = forms.ChoiceField(
        label="For", choices=[("", "Choose…"), *((key, c.label) for key, c in CONTESTS.items())]
    )
    ties = forms.ChoiceField(label="In a tie", choices=list(TIES.items()), initial=Ties.SHARE)
    prize_kind = forms.ChoiceField(label="Prize", choices=list(PRIZES.items()), required=False)
    worth = forms.CharField(
        label="Gift, amount or percent", max_length=MAX_NAME_LENGTH, required=False
    )

    class Meta:
        model = Award
        fields = ["position", "title", "category", "ties", "prize_kind"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if (prize := self.instance.prize) and prize.kind is not PrizeKind.REST:
            self.initial["worth"] = prize.gift or f"{prize.value.normalize():f}"
        # The admin labels a table's columns, but not the boxes in them.
        for name, field in self.fields.items():
            field.widget.attrs["aria-label"] = field.label or name

    def clean_position(self) -> int:
        position: int | None = self.cleaned_data["position"]
        return MAX_AWARDS if position is None else position

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            with as_form_error():
                given["title"] = clean_name(given["title"] or CONTESTS[given["category"]].title)
                self.instance.prize = _prize(given["prize_kind"], given["worth"])
        return given


def _prize(kind: str, worth: str) -> Prize | None:
    if kind in ("", PrizeKind.REST):
        if worth:
            raise Refusal(f"Choose what kind of prize {worth!r} is, or clear that box.")
        return Prize(PrizeKind.REST) if kind else None
    if not worth:
        raise Refusal("Fill in the gift, the amount or the percent.")
    if kind == PrizeKind.GIFT:
        return Prize(PrizeKind.GIFT, gift=clean_name(worth))
    try:
        number = Decimal(worth.strip("$£€% "))
    except InvalidOperation:
        raise Refusal(f"{worth!r} is not a number. Write it like 12.50.") from None
    return percent_prize(number) if kind == PrizeKind.PERCENT else Prize(PrizeKind.AMOUNT, number)


class AwardFormSet(forms.BaseInlineFormSet):
    def clean(self) -> None:
        party_form: PartyForm = self.instance.form
        if any(self.errors) or not party_form.is_valid():
            return
        kept = [f for f in self.forms if f.cleaned_data and not f.cleaned_data.get("DELETE")]
        rules, purse = party_form.rules, party_form.purse
        rules_changed = rules != party_form.night.rules or "buy_in" in party_form.changed_data
        with as_form_error():
            check_plans([form.instance.plan() for form in kept])
            for form in kept:
                if rules_changed or form.has_changed():
                    check_can_be_won(form.instance.plan(), rules, has_pot=purse.pot is not None)

    def save_existing(self, form: Any, obj: Award, commit: bool = True) -> Award:
        if "category" in form.changed_data:
            obj.chosen.clear()
        saved: Award = super().save_existing(form, obj, commit)
        return saved


class AwardInline(OpenToEveryHost, admin.TabularInline):
    model = Award
    form = AwardForm
    formset = AwardFormSet
    fields = ["position", "title", "category", "ties", "prize_kind", "worth"]
    classes = ["collapse"]
    verbose_name_plural = "Awards and prizes"
    max_num = MAX_AWARDS

    def get_extra(self, request: HttpRequest, obj: Party | None = None, **kwargs: Any) -> int:
        return 0 if obj else len(chosen_preset(request).plans)
