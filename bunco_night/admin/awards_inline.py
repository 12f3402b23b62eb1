"""A party's awards, as rows on its form."""

import re
from decimal import Decimal, InvalidOperation
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from awards.models import Award
from awards.rules.categories import CONTESTS, Category, Ties
from awards.rules.plans import AwardPlan, check_can_be_won, check_plans
from awards.rules.pot import Prize, PrizeKind, percent_prize
from bunco_night.admin.owned import OpenToEveryHost
from bunco_night.admin.party_form import as_form_error
from bunco_night.play.presets import PRESETS, Preset
from tables.models import Party
from tables.rules.house_rules import HouseRules
from tables.rules.limits import MAX_AWARDS, MAX_NAME_LENGTH
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal

THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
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
        number = Decimal(THOUSANDS.sub("", worth.strip("$£€% ")))
    except InvalidOperation:
        raise Refusal(f"{worth!r} is not a number. Write it like 12.50.") from None
    return percent_prize(number) if kind == PrizeKind.PERCENT else Prize(PrizeKind.AMOUNT, number)


def _terms(party: Party) -> tuple[HouseRules, bool]:
    return party.rules, hasattr(party, "purse") and party.purse.pot is not None


class AwardFormSet(forms.BaseInlineFormSet):
    """Checked against the rules and purse that the party's own form has put on the party."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.terms_before = _terms(self.instance) if self.instance.pk else None

    @property
    def kept(self) -> list[AwardForm]:
        return [f for f in self.forms if f.cleaned_data and not f.cleaned_data.get("DELETE")]

    def clean(self) -> None:
        if any(self.errors):
            return
        rules, has_pot = _terms(self.instance)
        if self.terms_before is None:
            self._drop_unplayed(rules)
        with as_form_error():
            check_plans([form.instance.plan() for form in self.kept])
            for form in self.kept:
                # An imported party may have an award that cannot be won, and must still save.
                if (rules, has_pot) != self.terms_before or form.has_changed():
                    check_can_be_won(form.instance.plan(), rules, has_pot=has_pot)

    def _drop_unplayed(self, rules: HouseRules) -> None:
        """A preset's Well Traveled goes when the host turns the traveler off, unless it is hers."""
        played = {Category.TRAVELER: rules.traveler, Category.MOST_WIPEOUTS: rules.wipeout}
        for form in self.kept:
            plan = form.instance.plan()
            untouched = plan.title == plan.contest.title and not plan.prize
            if untouched and not played.get(plan.category, True):
                form.cleaned_data["DELETE"] = True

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
