"""Running totals as lines: a few named, and the rest of the field behind them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bunco_night.pictures.canvas import BOTTOM, RIGHT, TOP, Axes, Scale, Tick, round_numbers

LEFT = 40
NAMED = 3
MOST_LINES = 24


class Runner(NamedTuple):
    name: str
    # From the 0 that everybody starts on.
    totals: Sequence[int]


class Line(NamedTuple):
    runner: Runner
    points: str


class Race(NamedTuple):
    title: str
    summary: str
    axes: Axes
    named: Sequence[Line]
    field: Sequence[Line]
    steps: Sequence[str]

    @property
    def figures(self) -> list[tuple[str, list[int]]]:
        return [
            (step, [line.runner.totals[n] for line in self.named])
            for n, step in enumerate(self.steps, 1)
        ]


def draw_race(
    title: str,
    summary: str,
    runners: Sequence[Runner],
    *,
    measure: str,
    step_title: str,
    steps: Sequence[str],
    marked: Mapping[int, str],
) -> Race:
    """The first `runners` are named. `marked` labels some of the `steps`, by their number."""
    drawn = runners[:MOST_LINES]
    totals = [total for runner in drawn for total in runner.totals]
    low, high = min(totals), max(*totals, 1)
    across, up = Scale(0, len(steps), LEFT, RIGHT), Scale(low, high, BOTTOM, TOP)
    lines = [
        Line(runner, " ".join(f"{across.at(n)},{up.at(t)}" for n, t in enumerate(runner.totals)))
        for runner in drawn
    ]
    axes = Axes(
        LEFT,
        measure,
        [Tick(up.at(total), str(total)) for total in round_numbers(low, high)],
        step_title,
        [Tick(across.at(step), label) for step, label in marked.items()],
    )
    return Race(title, summary, axes, lines[:NAMED], lines[NAMED:], steps)
