"""Which of a card's figures are worth typing tonight, and reading them from a request."""

from typing import NamedTuple

from django import forms
from django.http import QueryDict

from awards.queries import load_plans
from awards.rules.categories import Category
from bunco_night.live.screen import Scene
from scoring.rules.typed_cards import FIGURES, MAX_FIGURE, TypedCard
from tables.rules.refusal import Refusal

USUAL_FIGURES = ("wins", "losses", "buncos")
NEEDED_FOR = {
    Category.MOST_MINIS: "minis",
    Category.MOST_WIPEOUTS: "wipeouts",
    Category.HIGH_POINTS: "points",
    Category.LOW_POINTS: "points",
}
FIGURE = forms.IntegerField(min_value=0, max_value=MAX_FIGURE, required=False)


class Column(NamedTuple):
    figure: str
    heading: str


def columns(scene: Scene, *, every: bool = False) -> list[Column]:
    """Those that an award needs, and those that some card already has."""
    night = scene.night
    cards = night.typed.values()
    categories = {plan.category for plan in load_plans(scene.party)}
    wanted = {f for f in FIGURES if any(getattr(card, f) is not None for card in cards)}
    wanted |= set(USUAL_FIGURES)
    wanted |= {figure for category, figure in NEEDED_FOR.items() if category in categories}
    if every:
        wanted |= {"minis", "points"}
    if every and night.rules.wipeout:
        wanted.add("wipeouts")
    return [Column(f, night.rules.words.say(f.capitalize())) for f in FIGURES if f in wanted]


def read_card(sent: QueryDict, name: str, suffix: str = "") -> TypedCard | None:
    """None if every box is empty."""
    card = TypedCard.from_stored(read_boxes(sent, name, suffix))
    return card if card.figures else None


def read_boxes(sent: QueryDict, name: str, suffix: str) -> dict[str, int | None]:
    """Those that were sent, by the figures that they are named for."""
    boxes = {}
    for figure in (figure for figure in FIGURES if figure + suffix in sent):
        typed = str(sent[figure + suffix]).strip()
        try:
            boxes[figure] = FIGURE.clean(typed)
        except forms.ValidationError:
            raise Refusal(
                f"The {figure} of {name} must be a whole number from 0, not {typed[:20]!r}."
            ) from None
    return boxes
