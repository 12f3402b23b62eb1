"""The board on paper cards. Nobody knows the seats, so it shows the round and then the moves."""

from typing import NamedTuple

from bunco_night.live.parts import Part, fragment
from bunco_night.live.screen import Scene, until_the_room_changes
from bunco_night.screens.board_tiles import PointingTile, Tiles, size_for
from bunco_night.screens.codes import BoardCode, code_parts, nights_code
from bunco_night.screens.emcee import feature
from scoring.rules.layouts import how_it_plays
from scoring.rules.night import Night
from scoring.rules.round_names import progress, round_name, rounds_tonight
from scoring.rules.round_play import RoundPlay
from scoring.rules.self_running import changing_tables
from scoring.rules.signposts import for_the_whole_room, for_those_who_stay, signpost, tables_in_use
from tables.rules.names import counted
from tables.rules.sections import section_name


class _Round(NamedTuple):
    target: int
    name: str
    note: str = ""


class _Welcome(NamedTuple):
    tables: str
    rule: str


def paper_board(scene: Scene) -> list[Part]:
    party, night, played = scene.party, scene.night, scene.night.announced
    moving = played and played.bell and played.number < rounds_tonight(night)
    signposts = _signposts(scene) if moving else None
    # The round has the middle of the screen, unless something else needs it.
    heading = _heading(night, played) if played and (moving or feature(scene)) else None
    code = BoardCode(nights_code(party), "Scan to type in your card.")
    return [
        Part("waiting", "paper_cards/welcome.html", None if played else _welcome(night)),
        Part("round", "board/round.html", heading),
        Part("tables", "board/tables.html", signposts)
        if signposts
        else Part("tables", "paper_cards/round.html", played and _called(night, played)),
        Part("leaders", "board/leaders.html", None),
        *code_parts(party, code if party.board_code_scores else None),
    ]


def _welcome(night: Night) -> _Welcome | None:
    if night.finished:
        return None
    sizes = tables_in_use(night)
    tables = f"There are {counted(len(sizes), 'table')}." if len(sizes) > 1 else ""
    if tables and not night.rules.shape(sizes[-1]).paired:
        tables += f" The last {how_it_plays(night.rules, sizes)}."
    rule = for_the_whole_room(night, sizes)
    return _Welcome(tables, rule and f"{rule} {for_those_who_stay(night)}")


def _called(night: Night, played: RoundPlay) -> _Round:
    if changing_tables(night):
        upcoming = played.number + 1
        return _Round(night.rules.target_of(upcoming), f"Next: {progress(night, upcoming)}")
    is_over = played.bell and played.number >= rounds_tonight(night)
    note = "That was the last round. Add up your cards." if is_over else ""
    return _Round(played.target, progress(night, played.number), note)


def _heading(night: Night, played: RoundPlay) -> _Round:
    if changing_tables(night):
        upcoming = played.number + 1
        note = f"Next: {round_name(night, upcoming)}"
        return _Round(night.rules.target_of(upcoming), "Change tables", note)
    moving = played.bell and played.number < rounds_tonight(night)
    note = "Mark your cards, then change tables" if moving else ""
    return _Round(played.target, round_name(night, played.number), note)


@until_the_room_changes
def _signposts(scene: Scene) -> Tiles | None:
    night = scene.night
    sizes = tables_in_use(night)
    if len(sizes) <= 1:
        return None
    tiles = (
        PointingTile(
            night.table_name(table),
            section_name(table, len(sizes), night.rules.section_tables),
            signpost(night, table, sizes),
        )
        for table in range(1, len(sizes) + 1)
    )
    size = size_for(len(sizes))
    rule = for_the_whole_room(night, sizes) if size == "hall" else ""
    drawn = tuple(fragment("board/pointing_tile.html", tile) for tile in tiles)
    return Tiles(size, "signposts", drawn, rule, for_those_who_stay(night))
