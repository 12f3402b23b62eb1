"""The house rules as form fields, each explained as a host would say it."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from typing import Any

import msgspec
from django import forms
from django.template.loader import render_to_string

from bunco_night.admin.conditions import ConditionalField
from bunco_night.play.presets import WAYS_TO_KEEP_SCORE
from bunco_night.web.edits import EditForm
from scoring.rules import in_words
from tables.rules.house_rules import LEAST_IF_ANY, MAX_TARGETS, OPTIONS, RANGES, HouseRules
from tables.rules.movement import SCHEMES
from tables.rules.options import Format
from tables.rules.words import MAX_OTHER_RULES_LENGTH, MAX_WORD_LENGTH

# Shown before anything is unfolded, or beside the awards.
PLACED_ELSEWHERE = ("scoring", "games", "one_prize_each")
FOR_PAIRS = ("partners",)
MOVING = "Moving and partners"
SECTIONS = {
    MOVING: ["format", "movement", "section_tables", "partners", "ghosts", "ghost_credit"],
    "Scoring and the traveler": [
        "targets",
        "bunco_points",
        "mini_points",
        "two_points",
        "mini_ends_turn",
        "wipeout",
        "traveler",
    ],
    "The bell": ["bell", "goal", "timer_seconds", "change_seconds", "after_bell"],
    "Our own words": ["mini_word", "traveler_word", "game_word", "other_rules"],
}


def rule_sections() -> dict[str, list[str]]:
    """A rule that no section names still gets a place on the form."""
    placed = {*PLACED_ELSEWHERE, *(option for section in SECTIONS.values() for option in section)}
    others = [option for option in OPTIONS if option not in placed]
    return SECTIONS | ({"More house rules": others} if others else {})


def _number(option: str, label: str, help_text: str = "") -> forms.IntegerField:
    least, most = RANGES[option]
    return forms.IntegerField(label=label, help_text=help_text, min_value=least, max_value=most)


def _one_of(label: str, choices: Mapping[Any, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=list(choices.items()), widget=forms.RadioSelect)


def _movements() -> list[tuple[str, str]]:
    return [
        (
            movement,
            render_to_string(
                "admin/movement_choice.html", {"movement": movement, "words": scheme.in_words}
            ),
        )
        for movement, scheme in SCHEMES.items()
    ]


class TargetsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return " ".join(map(str, value)) if isinstance(value, list | tuple) else value

    def to_python(self, value: Any) -> Any:
        text = self.prepare_value(value) or ""
        if not re.fullmatch(r"[1-6,; ]*", text):
            raise forms.ValidationError("List faces from 1 to 6, such as 1 2 3 4 5 6.")
        faces = [int(face) for face in re.findall("[1-6]", text)]
        if len(faces) > MAX_TARGETS:
            raise forms.ValidationError(f"List 1 to {MAX_TARGETS} faces.")
        return faces


class WordField(forms.CharField):
    """Left empty, it is the usual word. Sentences bring their own "a" or "the"."""

    def __init__(self, option: str, label: str, help_text: str) -> None:
        super().__init__(
            label=label,
            help_text=help_text,
            max_length=MAX_WORD_LENGTH,
            required=False,
            empty_value=getattr(HouseRules(), option),
        )

    def to_python(self, value: Any) -> str:
        return re.sub(r"(?i)^(a|an|the)\s+", "", super().to_python(value) or "")


class RulesForm(EditForm, forms.ModelForm):
    bound_field_class = ConditionalField

    scoring = _one_of("How will you keep score?", WAYS_TO_KEEP_SCORE)
    games = _number(
        "games", "Games", "A game is normally six rounds. You can add one on the night."
    )
    movement = forms.ChoiceField(label="Who moves", choices=_movements, widget=forms.RadioSelect)
    section_tables = _number(
        "section_tables",
        "Tables in a section",
        "In a hall, guests move only within their own run of tables. 0 is no sections.",
    )
    partners = _one_of("Partners", in_words.PARTNERS)
    format = _one_of("How you play", in_words.FORMATS)
    # Not a tick box, which an older form would seem to have cleared.
    ghosts = forms.TypedChoiceField(
        label="When the guests do not make fours",
        choices=list(in_words.GHOSTS.items()),
        coerce=lambda choice: str(choice) == "True",
        widget=forms.RadioSelect,
    )
    ghost_credit = _one_of("An empty seat is a ghost", in_words.GHOST_CREDITS)
    targets = TargetsField(label="Targets in a game", help_text="One round each, in this order.")
    bunco_points = _number("bunco_points", "Points for a Bunco", "Three of the target.")
    mini_points = _number("mini_points", "Points for a Mini", "Three of any other number.")
    two_points = _number("two_points", "Points for two of the target")
    mini_ends_turn = forms.BooleanField(label="A Mini ends your turn", required=False)
    wipeout = forms.BooleanField(label="Three 1s wipe out your side's score", required=False)
    traveler = forms.MultipleChoiceField(
        label="The traveler goes to whoever rolls",
        help_text="The toy that is passed round. Tick none to play without it.",
        choices=list(in_words.ROLLS.items()),
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )
    bell = _one_of(
        "The bell rings when",
        {rule: words.format(goal="the goal") for rule, words in in_words.BELLS.items()},
    )
    goal = _number("goal", "The goal", "In points.")
    timer_seconds = _number("timer_seconds", "Seconds on the clock")
    change_seconds = _number(
        "change_seconds",
        "Seconds to change tables",
        "The next round then starts by itself, that long after each bell. With 0, you start it.",
    )
    after_bell = _one_of("After the bell", in_words.AFTER_BELL)
    one_prize_each = forms.BooleanField(
        label="One prize each",
        help_text="Each award skips earlier winners. The traveler and your own choices are extra.",
        required=False,
    )
    mini_word = WordField("mini_word", "We call a Mini", "Such as Baby Bunco, or Funco.")
    traveler_word = WordField("traveler_word", "We call the traveler", "Such as fuzzy die.")
    game_word = WordField("game_word", "We call a game", "Such as set.")
    other_rules = forms.CharField(
        label="Our other rules",
        help_text="Printed on the rule sheet, just as you write them.",
        max_length=MAX_OTHER_RULES_LENGTH,
        widget=forms.Textarea({"rows": 4}),
        required=False,
    )

    def clean_section_tables(self) -> int:
        tables: int = self.cleaned_data["section_tables"]
        if tables == 1:
            raise forms.ValidationError("A section needs at least 2 tables. 0 is no sections.")
        return tables

    def clean_change_seconds(self) -> int:
        seconds: int = self.cleaned_data["change_seconds"]
        if 0 < seconds < (least := LEAST_IF_ANY["change_seconds"][1]):
            raise forms.ValidationError(f"Allow at least {least} seconds, or 0 for no countdown.")
        return seconds

    def clean_other_rules(self) -> str:
        return "\n".join(self.cleaned_data["other_rules"].splitlines())

    def chosen_rules(self) -> HouseRules:
        chosen = {o: self.cleaned_data.get(o, getattr(self.instance.rules, o)) for o in OPTIONS}
        if chosen["format"] == Format.SINGLES:
            # The page has put these away, so the host cannot set them back.
            chosen |= {o: getattr(HouseRules(), o) for o in FOR_PAIRS if o in self.omitted}
        return msgspec.convert(chosen, HouseRules)


def rules_as_initial(rules: HouseRules) -> dict[str, Any]:
    initial: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(asdict(rules)))
    return initial
