"""The frame that every picture shares. It is a phone's width, so that its type stays legible."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

WIDTH, HEIGHT = 320, 220
TOP, RIGHT, BOTTOM = 28, WIDTH - 18, HEIGHT - 42


class Tick(NamedTuple):
    at: float
    label: str


class Scale(NamedTuple):
    """Places the values from `low` to `high` between two coordinates."""

    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high > self.low else 0.5
        return round(self.start + share * (self.end - self.start), 1)


class Axes(NamedTuple):
    left: int
    up_title: str
    up: Sequence[Tick]
    across_title: str
    across: Sequence[Tick]


def round_numbers(low: int, high: int, most: int = 7) -> range:
    """At most `most` evenly spaced whole numbers in this range, by ones, twos, fives or tens."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if (high - low) // step < most)
    return range(-(-low // step) * step, high + 1, step)
