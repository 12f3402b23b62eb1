"""Totals typed in from a paper card, in place of those that the rounds give."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from scoring.rules.cards import ScoreCard
from scoring.rules.round_play import RoundPlay
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId

FIGURES = ("wins", "losses", "buncos", "minis", "wipeouts", "points")
MAX_FIGURE = 999_999


class Covers(NamedTuple):
    """A run of rounds, with both its ends."""

    first: int
    last: int

    @property
    def numbers(self) -> range:
        return range(self.first, self.last + 1)

    @property
    def length(self) -> int:
        return len(self.numbers)

    @property
    def in_words(self) -> str:
        return f"round {self.last}" if self.length == 1 else f"rounds {self.first} to {self.last}"

    def check(self, round_count: int) -> None:
        if not 1 <= self.first <= self.last:
            raise Refusal(
                f"Cards cannot cover rounds {self.first} to {self.last}. "
                "Give the first round and then the last, counting from 1."
            )
        if self.last > round_count:
            raise Refusal(f"There is no round {self.last}: the games hold only {round_count}.")


def card_for(guest: GuestId, rounds: Iterable[RoundPlay]) -> ScoreCard:
    """What these rounds alone give."""
    card = ScoreCard()
    for played in rounds:
        card = card.after(played, guest)
    return card


class TypedCard(NamedTuple):
    """A figure that is None was left out, and keeps its computed value."""

    wins: int | None = None
    losses: int | None = None
    buncos: int | None = None
    minis: int | None = None
    wipeouts: int | None = None
    points: int | None = None
    # Typed by its own guest, and not yet seen by the host.
    unchecked: bool = False
    # None is the whole night.
    covers: Covers | None = None

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> "TypedCard":
        covers = stored.get("covers")
        return cls(**{**stored, "covers": covers and Covers(*covers)})

    @property
    def figures(self) -> dict[str, int]:
        return {name: n for name in FIGURES if (n := getattr(self, name)) is not None}

    @property
    def as_stored(self) -> dict[str, Any]:
        notes = {"covers": self.covers and list(self.covers), "unchecked": self.unchecked}
        return self.figures | {key: note for key, note in notes.items() if note}

    @property
    def in_words(self) -> str:
        return ", ".join(f"{name} {figure}" for name, figure in self.figures.items()) or "nothing"

    def holds(self, round_number: int) -> bool:
        return self.covers is None or round_number in self.covers.numbers

    def check(self) -> None:
        for name, figure in self.figures.items():
            if not 0 <= figure <= MAX_FIGURE:
                raise Refusal(f"The {name} must be from 0 to {MAX_FIGURE:,}, not {figure}.")

    def with_losses(self, round_count: int) -> "TypedCard":
        """Losses that were left out are the rounds that were not won."""
        if self.wins is None or self.losses is not None:
            return self
        return self._replace(losses=max(round_count - self.wins, 0))

    def without_full_losses(self, round_count: int) -> "TypedCard":
        """The reverse of `with_losses`, so that they can be worked out afresh."""
        bare = self._replace(losses=None)
        return bare if bare.with_losses(round_count) == self else self

    def on_card(
        self, computed: ScoreCard, guest: GuestId, rounds: Sequence[RoundPlay]
    ) -> ScoreCard:
        """`computed` is what all the `rounds` give this guest."""
        held = [played for played in rounds if self.holds(played.number)]
        return self.over(computed, None if len(held) == len(rounds) else card_for(guest, held))

    def over(self, computed: ScoreCard, covered: ScoreCard | None = None) -> ScoreCard:
        """Each typed figure takes the place of the `covered` part of the one computed."""
        covered = covered or computed
        more = {name: self.figures.get(name, had) - had for name, had in _figures(covered).items()}
        other_gaps = computed.gaps_in_points - covered.gaps_in_points
        return computed._replace(
            buncos=computed.buncos + more["buncos"],
            minis=computed.minis + more["minis"],
            wipeouts=computed.wipeouts + more["wipeouts"],
            points=computed.points + more["points"],
            unmarked_wins=more["wins"],
            unmarked_losses=more["losses"],
            gaps_in_points=other_gaps + (self.points is None),
            typed=True,
        )

    def overrides(self, covered: ScoreCard) -> dict[str, int]:
        """The recorded figures that it contradicts. Where nothing was recorded, there are none."""
        return {
            name: had
            for name, had in _figures(covered).items()
            if self.figures.get(name, had) != had and (had or covered.rounds_played)
        }


def _figures(card: ScoreCard) -> dict[str, int]:
    return {name: getattr(card, name) for name in FIGURES}
