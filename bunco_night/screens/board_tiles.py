"""The board's tables where it knows the seats: names, totals, and who has to get up."""

from collections import defaultdict
from enum import StrEnum
from typing import NamedTuple
from weakref import WeakKeyDictionary

from django.utils.safestring import SafeString

from bunco_night.live.parts import fragment
from bunco_night.screens.table_summary import TableShown, summarize_for_onlookers
from scoring.rules.directions import guests_on, is_between_rounds, next_table_of
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.signposts import Pointer, Signpost, for_the_whole_room, signpost
from scoring.rules.tally import Tally
from tables.rules.seating import guests_in

# Beyond this, names take several pages, so they give way to totals while the room is rolling.
MOST_TABLES_WITH_NAMES = 18
_MOST_IN_A_LIVING_ROOM = 4
_NOT_YET_KNOWN = Signpost((), "Finish, then look here for your next table.")

# A table's tile stands until its tally, the room or the stage changes, and a hall has hundreds.
_drawn: WeakKeyDictionary[Tally, tuple[object, SafeString]] = WeakKeyDictionary()


class _Stage(StrEnum):
    SITTING_DOWN = "sitting-down"
    ROLLING = "rolling"
    TOTALS_ONLY = "totals-only"
    RUNG = "rung"


class Tiles(NamedTuple):
    # The style sheet and filling.js choose the type by these two.
    size: str
    stage: str
    tiles: tuple[SafeString, ...]
    # For a hall, where a guest's own table may be on another page.
    rule: str = ""
    exception: str = ""


class _Tile(NamedTuple):
    table: TableShown
    # The sides in which somebody has to get up.
    getting_up: tuple[int, ...]
    signpost: Signpost | None


class PointingTile(NamedTuple):
    """A table with no seats to show."""

    name: str
    section: str
    signpost: Signpost


def size_for(table_count: int) -> str:
    if table_count > MOST_TABLES_WITH_NAMES:
        return "hall"
    return "some" if table_count > _MOST_IN_A_LIVING_ROOM else "few"


def show_tiles(night: Night, played: RoundPlay) -> Tiles:
    size = size_for(len(played.tallies))
    stage = _stage(played, in_a_hall=size == "hall")
    tiles = [_tile(night, tally, stage) for tally in played.tallies]
    arriving = stage is _Stage.SITTING_DOWN and played.number > 1
    if arriving:
        closed = night.round(played.number - 1).tallies[len(tiles) :]
        tiles += [_closed_tile(night, tally) for tally in closed]
    moving = arriving or (stage is _Stage.RUNG and not night.on_last_round)
    rule = for_the_whole_room(night, night.sizes) if moving and size == "hall" else ""
    return Tiles(size, stage, tuple(tiles), rule and f"As a rule: {rule} Check your table below.")


def _stage(played: RoundPlay, *, in_a_hall: bool) -> _Stage:
    """One table's first roll does not mean that the others have found their seats."""
    if played.bell:
        return _Stage.RUNG
    most_are_rolling = 2 * sum(tally.begun for tally in played.tallies) > len(played.tallies)
    if most_are_rolling and in_a_hall:
        return _Stage.TOTALS_ONLY
    # Where only winners are tapped, a result may be the first sign that the room is playing.
    under_way = most_are_rolling or played.countdown or any(t.over for t in played.tallies)
    return _Stage.ROLLING if under_way else _Stage.SITTING_DOWN


def _tile(night: Night, tally: Tally, stage: _Stage) -> SafeString:
    drawn_for, html = _drawn.get(tally, (None, SafeString()))
    if drawn_for != (night.room_revision, stage):
        table = summarize_for_onlookers(night, tally)
        if stage is _Stage.TOTALS_ONLY:
            html = fragment("board/small_tile.html", table)
        else:
            shown = _Tile(table, _getting_up(night, tally), _signpost(night, tally, stage))
            html = fragment("board/tile.html", shown)
        _drawn[tally] = (night.room_revision, stage), html
    return html


def _getting_up(night: Night, tally: Tally) -> tuple[int, ...]:
    if not is_between_rounds(night, tally):
        return ()
    return tuple(
        side
        for side in tally.sides
        if {next_table_of(night, tally, g) for g in guests_on(tally, side)} - {None, tally.number}
    )


def _signpost(night: Night, tally: Tally, stage: _Stage) -> Signpost | None:
    if tally.over or tally.shape.is_the_whole_room:
        return None
    if stage is _Stage.RUNG and not night.on_last_round:
        holds = night.outlook.follows_the_movement(tally.number)
        return signpost(night, tally.number, night.sizes) if holds else _NOT_YET_KNOWN
    if stage is _Stage.SITTING_DOWN and tally.round_number > 1 and not tally.begun:
        before = night.round(tally.round_number - 1).tallies
        return _who_leaves(night, before[tally.number - 1]) if tally.number <= len(before) else None
    return None


def _who_leaves(night: Night, finished: Tally) -> Signpost:
    """Guests look for the table that they are at, not the one that they have yet to hear of."""
    bound_for = defaultdict(list)
    for guest in guests_in([finished.seats]):
        if (to := next_table_of(night, finished, guest)) and to != finished.number:
            bound_for[to].append(night.name(guest))
    return Signpost(
        tuple(
            Pointer(" & ".join(names), "go to" if names[1:] else "goes to", night.table_name(to))
            for to, names in bound_for.items()
        )
    )


def _closed_tile(night: Night, finished: Tally) -> SafeString:
    shown = PointingTile(night.table_name(finished.number), "Closed", _who_leaves(night, finished))
    return fragment("board/pointing_tile.html", shown)
