"""The room's screen, on a TV or a projector."""

from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from bunco_night.live.parts import Part, fragment
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.ceremony import ceremony
from bunco_night.screens.codes import board_codes
from bunco_night.screens.emcee import emcee_parts
from bunco_night.screens.paper_cards.board import paper_board
from bunco_night.screens.table_summary import summarize_for_onlookers
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from tables.rules.names import counted, listed
from tables.rules.roles import Role

LEADERS_SHOWN = 4
# With names, a page holds six to nine tables. Beyond this, a guest would wait minutes for hers.
MOST_TABLES_WITH_NAMES = 18
TABLES_NAMED = 12

# A table's tile stands until its tally or the room changes, and a hall has hundreds.
_drawn: WeakKeyDictionary[Tally, tuple[object, SafeString]] = WeakKeyDictionary()


class RoundShown(NamedTuple):
    number: int
    round_count: int
    target: int
    note: str
    # "Game 3, rolling for 1s", and its first half.
    name: str = ""
    progress: str = ""


class Ranking(NamedTuple):
    title: str
    leaders: tuple[tuple[str, int], ...]
    # How many more are level with the last one shown.
    level: int


@dataclass(frozen=True)
class Board(Screen):
    name = "board"
    role = Role.GUEST
    whole_room = True

    def parts(self, scene: Scene) -> list[Part]:
        game = _at_the_tables if scene.night.way.has_pads else paper_board
        return [*game(scene), ceremony(scene), *emcee_parts(scene)]


def _at_the_tables(scene: Scene) -> list[Part]:
    night, played = scene.night, scene.night.announced
    ranked = played and not scene.party.hide_leaders
    return [
        Part("waiting", "board/waiting.html", None if played or night.finished else True),
        Part("round", "board/round.html", show_round(played) if played else None),
        Part("tables", "board/tables.html", _tiles(night, played) if played else None),
        Part("leaders", "board/leaders.html", _rankings(night) if ranked else None),
        *board_codes(scene),
    ]


def show_round(played: RoundPlay) -> RoundShown:
    out = [tally.number for tally in played.tallies if not tally.over]
    if played.redirected and not played.begun:
        note = "Seats have changed: check your table"
    elif not played.begun:
        note = "Take your seats"
    elif 0 < len(out) <= TABLES_NAMED and len(played.tallies) > MOST_TABLES_WITH_NAMES:
        note = f"Waiting for {by_number(out)}"
    elif len(out) < len(played.tallies):
        note = f"{len(out)} of {len(played.tallies)} tables still playing"
    else:
        note = ""
    rules, number = played.rules, played.number
    names = rules.round_name(number), rules.progress(number)
    return RoundShown(number, rules.round_count, played.target, note, *names)


def by_number(tables: list[int]) -> str:
    if len(tables) > TABLES_NAMED:
        return counted(len(tables), "table")
    return (
        f"{'table' if len(tables) == 1 else 'tables'} {listed([*map(str, tables)], TABLES_NAMED)}"
    )


def _tiles(night: Night, played: RoundPlay) -> tuple[SafeString, ...]:
    # Until the first roll, guests are looking for their names.
    small = night.begun and len(played.tallies) > MOST_TABLES_WITH_NAMES
    template = "board/small_tile.html" if small else "board/tile.html"
    return tuple(_tile(night, tally, template) for tally in played.tallies)


def _tile(night: Night, tally: Tally, template: str) -> SafeString:
    drawn_for, html = _drawn.get(tally, (None, SafeString()))
    if drawn_for != (night.room_revision, template):
        html = fragment(template, summarize_for_onlookers(night, tally))
        _drawn[tally] = (night.room_revision, template), html
    return html


def _rankings(night: Night) -> tuple[Ranking, ...]:
    rankings = []
    for title, measure in (("Most wins", "wins"), ("Most Buncos", "buncos")):
        scores = {guest: getattr(card, measure) for guest, card in night.cards.items()}
        best = nlargest(LEADERS_SHOWN, scores, key=scores.__getitem__)
        if leaders := tuple((night.name(guest), scores[guest]) for guest in best if scores[guest]):
            lowest = leaders[-1][1]
            level = sum(score >= lowest for score in scores.values()) - len(leaders)
            rankings.append(Ranking(title, leaders, level))
    return tuple(rankings)
