"""The room's screen, on a TV or a projector."""

from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from django.utils.safestring import SafeString

from bunco_night.live.parts import Part, fragment
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.ceremony import ceremony
from bunco_night.screens.table_summary import summarize
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from tables.rules.roles import Role

LEADERS_SHOWN = 4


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
    return tuple(fragment("board/tile.html", summarize(night, tally)) for tally in played.tallies)


def _rankings(night: Night) -> tuple[Ranking, ...]:
    rankings = []
    for title, measure in (("Most wins", "wins"), ("Most Buncos", "buncos")):
        scores = [(night.name(g), getattr(card, measure)) for g, card in night.cards.items()]
        best = nlargest(LEADERS_SHOWN, scores, key=lambda score: score[1])
        if leaders := tuple(score for score in best if score[1]):
            rankings.append(Ranking(title, leaders))
    return tuple(rankings)
