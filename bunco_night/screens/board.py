"""The room's screen, on a TV or a projector."""

from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from bunco_night.live.parts import Part, fragment
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.ceremony import ceremony
from bunco_night.screens.table_summary import summarize
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from tables.rules.roles import Role

LEADERS_SHOWN = 4

# A table's tile stands until its tally or the room changes, and a hall has hundreds.
_drawn: WeakKeyDictionary[Tally, tuple[int, SafeString]] = WeakKeyDictionary()


class RoundShown(NamedTuple):
    number: int
    round_count: int
    target: int
    note: str


class Ranking(NamedTuple):
    title: str
    leaders: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Board(Screen):
    name = "board"
    role = Role.GUEST
    whole_room = True

    def parts(self, scene: Scene) -> list[Part]:
        night = scene.night
        played = None if night.finished else night.current
        ranked = played and not scene.party.hide_leaders
        return [
            Part("waiting", "board/waiting.html", None if night.current else True),
            Part("round", "board/round.html", show_round(played) if played else None),
            Part("tables", "board/tables.html", _tiles(night, played) if played else None),
            Part("leaders", "board/leaders.html", _rankings(night) if ranked else None),
            ceremony(scene),
        ]


def show_round(played: RoundPlay) -> RoundShown:
    playing = sum(not tally.finish for tally in played.tallies)
    if not played.begun:
        note = "Take your seats"
    elif playing < len(played.tallies):
        note = f"{playing} of {len(played.tallies)} tables still playing"
    else:
        note = ""
    return RoundShown(played.number, played.rules.round_count, played.target, note)


def _tiles(night: Night, played: RoundPlay) -> tuple[SafeString, ...]:
    return tuple(_tile(night, tally) for tally in played.tallies)


def _tile(night: Night, tally: Tally) -> SafeString:
    room_revision, html = _drawn.get(tally, (None, SafeString()))
    if room_revision != night.room_revision:
        html = fragment("board/tile.html", summarize(night, tally))
        _drawn[tally] = night.room_revision, html
    return html


def _rankings(night: Night) -> tuple[Ranking, ...]:
    rankings = []
    for title, measure in (("Most wins", "wins"), ("Most Buncos", "buncos")):
        scores = {guest: getattr(card, measure) for guest, card in night.cards.items()}
        best = nlargest(LEADERS_SHOWN, scores, key=scores.__getitem__)
        if leaders := tuple((night.name(guest), scores[guest]) for guest in best if scores[guest]):
            rankings.append(Ranking(title, leaders))
    return tuple(rankings)
