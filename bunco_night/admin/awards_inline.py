"""A party's awards, as rows on its form."""

from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from awards.models import Award
from awards.rules.amounts import read_amount
from awards.rules.categories import CONTESTS, Category, Ties
from awards.rules.plans import (
    FEWEST_FINALISTS,
    USUAL_FINALISTS,
    WON_IN_PERSON,
    AwardPlan,
    check_can_be_won,
    check_plans,
    decided_by,
)
from awards.rules.pot import Prize, PrizeKind, percent_prize
from bunco_night.admin.conditions import ConditionalField, award_conditions
from bunco_night.admin.owned import OpenToEveryHost
from bunco_night.admin.party_form import as_form_error
from bunco_night.play.presets import PRESETS, Preset
from bunco_night.web.edits import EditForm
from scoring.queries.nights import load_night
from tables.models import Party
from tables.rules.house_rules import HouseRules
from tables.rules.limits import MAX_AWARDS, MAX_GUESTS, MAX_NAME_LENGTH
from tables.rules.names import clean_name
from tables.rules.refusal import Refusal

TIES = {
    Ties.SHARE: "they share it",
    Ties.COUNTBACK: "Buncos decide, then points",
    Ties.ROLL_OFF: "they roll off",
}
PRIZES = {
    "": "no prize",
    PrizeKind.GIFT: "this gift:",
    PrizeKind.AMOUNT: "this amount:",
    PrizeKind.PERCENT: "this percent of the pot:",
    PrizeKind.REST: "the rest of the pot",
}
_PRESENCE = {"yes": "must be present to win", "no": "can win it after leaving"}
REMOVED_ELSEWHERE = (
    "While this page was open, somebody removed this award. "
    "Save again to bring it back, or tick Remove."
)


def chosen_preset(request: HttpRequest) -> Preset:
    return PRESETS.get(request.GET.get("preset", ""), PRESETS["classic"])


def plan_as_initial(position: int, plan: AwardPlan) -> dict[str, Any]:
    described = {"category": plan.category, "title": plan.title, "ties": plan.ties}
    return {**described, "position": position, "suggested": True}


class AwardForm(EditForm, forms.ModelForm):
    bound_field_class = ConditionalField
    together = ("prize_kind", "worth")

    position = forms.IntegerField(
        min_value=0, max_value=9_999, required=False, widget=forms.HiddenInput
    )
    # It came with a preset, and the host has not made it their own.
    suggested = forms.BooleanField(required=False, widget=forms.HiddenInput)
    title = forms.CharField(
        label="Title",
        max_length=MAX_NAME_LENGTH,
        required=False,
        widget=forms.TextInput({"placeholder": "Its title"}),
    )
    finalists = forms.IntegerField(
        label="Finalists", min_value=FEWEST_FINALISTS, max_value=MAX_GUESTS, required=False
    )
    category = forms.ChoiceField(
        label="For", choices=[("", "Choose…"), *((key, c.label) for key, c in CONTESTS.items())]
    )
    ties = forms.ChoiceField(label="In a tie", choices=list(TIES.items()), initial=Ties.SHARE)
    prize_kind = forms.ChoiceField(label="Prize", choices=list(PRIZES.items()), required=False)
    worth = forms.CharField(
        label="Gift, amount or percent", max_length=MAX_NAME_LENGTH, required=False
    )
    presence = forms.ChoiceField(
        label="Must be present to win", choices=list(_PRESENCE.items()), initial="yes"
    )

    class Meta:
        model = Award
        fields = ["position", "title", "category", "ties", "finalists", "prize_kind"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if (prize := self.instance.prize) and prize.kind is not PrizeKind.REST:
            self.initial["worth"] = prize.gift or f"{prize.value.normalize():f}"
        if self.instance.category in WON_IN_PERSON and not self.instance.present:
            self.initial["presence"] = "no"
        for field in self.visible_fields():
            field.field.widget.attrs["aria-label"] = field.label

    @property
    def conditions(self) -> str:
        category = self["category"].value()
        if category not in CONTESTS or str(self["suggested"].value()) != "True":
            return ""
        return award_conditions(Category(category), new_party=not self.instance.pk)

    @property
    def is_standard(self) -> bool:
        award: Award = self.instance
        return award.title == award.plan().contest.title and not award.prize

    def clean_finalists(self) -> int:
        return self.cleaned_data["finalists"] or USUAL_FINALISTS

    def clean_position(self) -> int:
        position: int | None = self.cleaned_data["position"]
        return MAX_AWARDS if position is None else position

    def clean(self) -> dict[str, Any]:
        given = self.cleaned_data
        if not self.errors:
            with as_form_error():
                given["title"] = clean_name(given["title"] or CONTESTS[given["category"]].title)
                put_away = "worth" in self.omitted and given["prize_kind"] in ("", PrizeKind.REST)
                self.instance.prize = _prize(
                    given["prize_kind"], "" if put_away else given["worth"]
                )
            if given["category"] == Category.FINAL:
                given["ties"] = Ties.ROLL_OFF
            if given["category"] in WON_IN_PERSON:
                self.instance.present = given["presence"] == "yes"
            elif "category" in self.changed_data:
                self.instance.present = False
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
    if kind == PrizeKind.AMOUNT:
        return Prize(PrizeKind.AMOUNT, read_amount(worth))
    try:
        return percent_prize(Decimal(worth.strip("% ").replace(",", ".")))
    except InvalidOperation:
        raise Refusal(f"{worth!r} is not a number. Write it like 12.5.") from None


def _terms(party: Party) -> tuple[HouseRules, bool]:
    return party.rules, hasattr(party, "purse") and party.purse.pot is not None


class AwardFormSet(forms.BaseInlineFormSet):
    """Checked against the rules and purse that the party's own form has put on the party."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.terms_before = _terms(self.instance) if self.instance.pk else None
        self.removed_elsewhere = range(0)
        # What was filled in for the host, by the name of each box.
        self.suggested: dict[str, str] | None = None

    def add_fields(self, form: Any, index: int | None) -> None:
        super().add_fields(form, index)
        if self.terms_before and form.instance.pk:
            decided = decided_by(self.terms_before[0].scoring, form.instance.plan().category)
            form.initial["suggested"] = self.unplayed and decided and form.is_standard
            # After Back, a browser would refill each row by its number, and awards move.
            for field in form.fields.values():
                field.widget.attrs["autocomplete"] = "off"

    @cached_property
    def unplayed(self) -> bool:
        night = load_night(Party.objects.get(pk=self.instance.pk))
        return not night.begun and not night.typed

    @property
    def in_order(self) -> list[AwardForm]:
        def position(form: AwardForm) -> int:
            text = str(form["position"].value())
            return int(text) if text.isdecimal() and len(text) < 5 else MAX_AWARDS

        return sorted(self.forms, key=position)

    @property
    def kept(self) -> list[AwardForm]:
        return [f for f in self.forms if f.cleaned_data and not f.cleaned_data.get("DELETE")]

    def clean(self) -> None:
        for row in self.removed_elsewhere:
            self.forms[row].add_error(None, REMOVED_ELSEWHERE)
        if any(self.errors):
            return
        rules, has_pot = _terms(self.instance)
        self._drop_suggestions(rules)
        with as_form_error():
            check_plans([form.instance.plan() for form in self.kept])
            for form in self.kept:
                # An imported party may have an award that cannot be won, and must still save.
                if (rules, has_pot) != self.terms_before or form.has_changed():
                    check_can_be_won(form.instance.plan(), rules, has_pot=has_pot)

    def _drop_suggestions(self, rules: HouseRules) -> None:
        """Those that the way of keeping score cannot decide, or a new party's rules leave out."""
        played = {Category.TRAVELER: rules.traveler, Category.MOST_WIPEOUTS: rules.wipeout}
        for form in self.kept:
            category = form.instance.plan().category
            undecided = form.cleaned_data["suggested"] and not decided_by(rules.scoring, category)
            left_out = self.terms_before is None and not played.get(category, True)
            if form.is_standard and (undecided or left_out):
                form.cleaned_data["DELETE"] = form.instance.set_aside = True

    def delete_existing(self, obj: Award, commit: bool = True) -> None:
        obj.save() if obj.set_aside else obj.delete()

    def bring_back_what_can_be_decided(self) -> None:
        """After saving."""
        party: Party = self.instance
        decided = [each for each in Category if decided_by(party.rules.scoring, each)]
        waiting = Award.including_set_aside.filter(party=party, category__in=decided)
        waiting.exclude(category__in=party.awards.values("category")).update(set_aside=False)

    def save_existing(self, form: Any, obj: Award, commit: bool = True) -> Award:
        if "category" in form.changed_data:
            obj.chosen.clear()
        saved: Award = super().save_existing(form, obj, commit)
        return saved

    def put_new_finals_first(self) -> bool:
        """After saving. With one prize each, a lesser award would keep a leader out of a final."""
        was_so = self.terms_before and self.terms_before[0].one_prize_each
        new = [f.instance.pk for f in self.kept if not was_so or "category" in f.changed_data]
        finals = Award.objects.filter(pk__in=new, category=Category.FINAL, chosen=None)
        first = Award.objects.filter(party=self.instance).first()
        if not self.instance.rules.one_prize_each or not first or first.category == Category.FINAL:
            return False
        return bool(finals.update(position=0))


class AwardInline(OpenToEveryHost, admin.TabularInline):
    model = Award
    form = AwardForm
    formset = AwardFormSet
    max_num = MAX_AWARDS
