"""The board on paper cards. Nobody knows the seats or the totals, so the round has the screen."""

from typing import NamedTuple

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.codes import BoardCode, code_parts, nights_code
from scoring.rules.self_running import changing_tables


class _Called(NamedTuple):
    target: int
    progress: str
    changing: bool


def paper_board(scene: Scene) -> list[Part]:
    party, night, played = scene.party, scene.night, scene.night.announced
    called = None
    if played:
        changing = changing_tables(night)
        number = played.number + changing
        called = _Called(night.rules.target_of(number), night.rules.progress(number), changing)
    code = BoardCode(nights_code(party), "Scan to type in your card.")
    return [
        Part("waiting", "paper_cards/welcome.html", None if played or night.finished else True),
        Part("round", "board/round.html", None),
        Part("tables", "paper_cards/round.html", called),
        Part("leaders", "board/leaders.html", None),
        *code_parts(party, code if party.board_code_scores else None),
    ]
