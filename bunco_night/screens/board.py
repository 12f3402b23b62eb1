"""The room's screen, on a TV or a projector."""

from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.board_cue import cue
from bunco_night.screens.board_tiles import MOST_TABLES_WITH_NAMES as MOST_TABLES_WITH_NAMES
from bunco_night.screens.board_tiles import show_tiles
from bunco_night.screens.ceremony import ceremony
from bunco_night.screens.codes import board_codes
from bunco_night.screens.emcee import emcee_parts
from bunco_night.screens.paper_cards.board import paper_board
from scoring.rules.night import Night
from scoring.rules.round_names import round_name
from scoring.rules.round_play import RoundPlay
from tables.rules.names import counted, listed
from tables.rules.roles import Role
from tables.rules.seating import GuestId

LEADERS_SHOWN = 4
TABLES_NAMED = 12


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
    # For other programs. A tie is a row of `leaders`.
    level: int = 0


@dataclass(frozen=True)
class Board(Screen):
    name = "board"
    role = Role.GUEST
    whole_room = True

    def parts(self, scene: Scene) -> list[Part]:
        game = _at_the_tables if scene.night.way.has_pads else paper_board
        return [*game(scene), cue(scene.night), ceremony(scene), *emcee_parts(scene)]


def _at_the_tables(scene: Scene) -> list[Part]:
    night, played = scene.night, scene.night.announced
    ranked = played and not scene.party.hide_leaders
    heading = played and show_round(played)._replace(name=round_name(night, played.number))
    return [
        Part("waiting", "board/waiting.html", None if played or night.finished else True),
        Part("round", "board/round.html", heading),
        Part("tables", "board/tables.html", show_tiles(night, played) if played else None),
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


def _rankings(night: Night) -> tuple[Ranking, ...]:
    rankings = []
    for title, measure in (("Most wins", "wins"), ("Most Buncos", "buncos")):
        scores = {guest: n for guest, card in night.cards.items() if (n := getattr(card, measure))}
        if scores:
            rankings.append(Ranking(title, _leaders(night, scores)))
    return tuple(rankings)


def _leaders(night: Night, scores: dict[GuestId, int]) -> tuple[tuple[str, int], ...]:
    """A tie with no room for all of its names has none, since a few would seem to be ahead."""
    best = nlargest(LEADERS_SHOWN, scores, key=scores.__getitem__)
    lowest = scores[best[-1]]
    ahead = [guest for guest in best if scores[guest] > lowest]
    level = sum(score == lowest for score in scores.values())
    if len(ahead) + level <= LEADERS_SHOWN:
        return tuple((night.name(guest), scores[guest]) for guest in best)
    tied = counted(level, "other" if ahead else "guest"), lowest
    return (*((night.name(guest), scores[guest]) for guest in ahead), tied)
