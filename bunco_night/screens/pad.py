"""The scorekeeper's pad. It stays at one table, or goes wherever one guest sits."""

from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from django.urls import reverse

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.ceremony import ceremony
from bunco_night.screens.pad_keys import Key as Key
from bunco_night.screens.pad_keys import KeysShown as KeysShown
from bunco_night.screens.pad_keys import Row as Row
from bunco_night.screens.pad_keys import TallyShown as TallyShown
from bunco_night.screens.pad_keys import entries_as_json, show_keys
from bunco_night.screens.pad_keys import stand_in as stand_in
from bunco_night.screens.pad_result import ResultShown as ResultShown
from bunco_night.screens.pad_result import Seated as Seated
from bunco_night.screens.pad_result import show_result
from bunco_night.screens.table_summary import summarize
from scoring.rules.card_rounds import played_on_paper
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from tables.rules.names import search_key
from tables.rules.places import HEAD_TABLE
from tables.rules.roles import Role


class Ringer(NamedTuple):
    url: str
    rung_by_hand: bool
    round: int = 0


class Waiting(NamedTuple):
    headline: str
    detail: str


class Follow(NamedTuple):
    guests: tuple[tuple[int, str], ...]
    followed: int | None
    # Where it can stay instead. A followed guest may be between two tables.
    tables: tuple[tuple[int, str], ...] = ()


NOT_SEATED = Waiting(
    "Not seated yet",
    "You are in the right place. The pad appears here as soon as the host seats the guests.",
)


@dataclass(frozen=True)
class Pad(Screen):
    name = "pad"
    role = Role.SCOREKEEPER
    # Whether `number` is a guest's id rather than a table's number.
    goes_with_a_guest: ClassVar[bool] = False

    @property
    def guest(self) -> int | None:
        return self.number if self.goes_with_a_guest else None

    def table(self, night: Night) -> int | None:
        tally = self.tally_in(night.on_pads)
        return tally.number if tally else None

    def tally_in(self, played: RoundPlay | None) -> Tally | None:
        if played is None:
            return None
        if self.goes_with_a_guest:
            place = played.places.get(self.number)
            return played.tally(place.table) if place else None
        return played.tally(self.number) if 1 <= self.number <= len(played.tallies) else None

    def tally_before(self, night: Night) -> Tally | None:
        before = night.past.rounds[-1] if night.on_pads and night.past.rounds else None
        return None if before and played_on_paper(night, before) else self.tally_in(before)

    def result(self, scene: Scene) -> ResultShown | None:
        """The latest result, until somebody scores at this pad's table again."""
        tally = self.tally_in(scene.night.on_pads)
        if not (tally and (tally.begun or tally.over)):
            tally = self.tally_before(scene.night)
        if not tally or not tally.over or scene.party.ceremony.begun:
            return None
        return show_result(scene, tally)

    def directions(self, scene: Scene) -> list[Part]:
        result = self.result(scene)
        if result and not self.tally_in(scene.night.on_pads):
            # There are no keys to start. The pad says why instead.
            result = result._replace(next_round=None, party_over=True)
        return [
            Part("result", "pad/result.html", result),
            Part("onward", "pad/onward.html", result),
        ]

    def buttons(self, scene: Scene, tally: Tally | None) -> list[Part]:
        keys = totals = finish_url = None
        if tally and not tally.over:
            keys = show_keys(scene.night, tally)
            totals = TallyShown(summarize(scene.night, tally), entries_as_json(tally))
        if tally:
            finish_url = reverse("finish", args=[self.token, tally.number])
        return [
            Part("keys", "pad/keys.html", keys),
            Part("tally", "pad/tally.html", totals),
            Part("finisher", "pad/finisher.html", finish_url),
        ]

    def parts(self, scene: Scene) -> list[Part]:
        night = scene.night
        tally, before = self.tally_in(night.on_pads), self.tally_before(night)
        at_the_head = tally and tally.number == HEAD_TABLE
        closed = before.round_number if before and not night.can_reopen(before) else None
        return [
            Part("waiting", "pad/waiting.html", None if tally else self._waiting(night)),
            *self.buttons(scene, tally),
            *self.directions(scene),
            Part("follow", "pad/follow.html", self._follow(night, [before, tally])),
            Part("ringer", "pad/ringer.html", ringer(scene) if at_the_head else None),
            Part("closed", "pad/closed.html", closed),
            ceremony(scene),
        ]

    def _waiting(self, night: Night) -> Waiting | None:
        if night.finished:
            return None
        if not night.on_pads:
            return why_no_pad(night)
        if self.guest in night.guests:
            name = night.name(self.guest)
            return Waiting(f"{name} has no seat this round", "The pad comes back when they do.")
        return Waiting(
            "Nobody sits here this round",
            "Use your own table's pad. This one wakes up if the table opens.",
        )

    def _follow(self, night: Night, tallies: list[Tally | None]) -> Follow | None:
        """Last round's players too, since a phone may be left behind before anyone chooses."""
        numbers = [night.table_count, *(tally.number for tally in tallies if tally)]
        if night.finished or max(numbers) <= 1:
            return None
        near = {self.guest, *(guest for tally in tallies if tally for guest in tally.seats)}
        named = [(guest, night.name(guest)) for guest in near if guest and guest in night.guests]
        named.sort(key=lambda each: search_key(each[1]))
        tables = {tally.number: night.table_name(tally.number) for tally in tallies if tally}
        return Follow(tuple(named), self.guest, tuple(tables.items())) if named else None


@dataclass(frozen=True)
class PadWithGuest(Pad):
    name = "pad_with"
    goes_with_a_guest = True


def why_no_pad(night: Night) -> Waiting:
    on_paper = Waiting("Mark your paper cards", "The pad comes back if the host gives up paper.")
    return NOT_SEATED if night.way.has_pads else on_paper


def ringer(scene: Scene) -> Ringer | None:
    played = scene.night.on_pads
    if not played or played.tally(HEAD_TABLE).over:
        return None
    if played.bell and played.rung_after is None:
        # A roll rang it, and only undoing that roll takes it back.
        return None
    url = reverse("pad-bell", args=[scene.party.scorekeeper_token, HEAD_TABLE])
    return Ringer(url, played.rung_after is not None, played.number)
