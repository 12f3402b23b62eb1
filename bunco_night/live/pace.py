"""Taps come first. Drawing steps aside for each write, and is rarer when they are many."""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from enum import IntEnum, auto
from threading import Event
from time import monotonic


class Traffic:
    """The requests that change something, as this process sees them."""

    def __init__(self) -> None:
        self._under_way = 0
        self._quiet = Event()
        self._quiet.set()
        # When each of the latest ended, and how long it took.
        self._latest: deque[tuple[float, float]] = deque(maxlen=200)

    @contextmanager
    def write(self) -> Iterator[None]:
        began = monotonic()
        self._under_way += 1
        self._quiet.clear()
        try:
            yield
        finally:
            self._under_way -= 1
            self._latest.append((monotonic(), monotonic() - began))
            if not self._under_way:
                self._quiet.set()

    def load(self) -> float:
        """The seconds that the last second's writes took. Over 1, they are waiting in line."""
        a_second_ago = monotonic() - 1
        return sum(seconds for ended, seconds in self._latest if ended > a_second_ago)

    def wait_for_a_gap(self, seconds: float) -> float:
        """Returns how many of those seconds are left."""
        if self._quiet.is_set():
            return seconds
        began = monotonic()
        self._quiet.wait(seconds)
        return seconds - (monotonic() - began)


# Released, with `give_way`. The hub calls `wait_for_a_gap` itself.
patience: ContextVar[tuple[Traffic, float] | None] = ContextVar("patience", default=None)


def give_way() -> None:
    if left := patience.get():
        traffic, seconds = left
        patience.set((traffic, traffic.wait_for_a_gap(seconds)))


class Urgency(IntEnum):
    # A page that has just opened, a bell or a new round.
    AT_ONCE = auto()
    # A result, a roll of the phone's dice, or a change to the room.
    SOON = auto()
    # A table's entries. The pad that sent them is showing them already.
    ENTRIES = auto()
    # Scores, on a screen of the whole room.
    OVERVIEW = auto()


@dataclass
class Pace:
    """When some screens may next be drawn: the dearer they were and the busier it is, the later."""

    # Under a load of 1, the rest is this many times as long as the drawing was.
    rest_factor: int = 0
    shortest_rest: float = 0
    longest_rest: float = 0
    rests_until: float = 0

    @property
    def due(self) -> bool:
        return monotonic() >= self.rests_until

    def rest(self, seconds_spent: float, load: float) -> None:
        seconds = max(seconds_spent * load * self.rest_factor, self.shortest_rest)
        self.rests_until = monotonic() + min(seconds, self.longest_rest)


def paces() -> dict[Urgency, Pace]:
    return {
        Urgency.AT_ONCE: Pace(),
        Urgency.SOON: Pace(rest_factor=20, longest_rest=1),
        Urgency.ENTRIES: Pace(rest_factor=60, longest_rest=4),
        Urgency.OVERVIEW: Pace(rest_factor=300, shortest_rest=0.5, longest_rest=4),
    }
