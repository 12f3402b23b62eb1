"""The board on paper cards. Nobody knows the seats or the totals, so the round has the screen."""

from typing import NamedTuple

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.codes import BoardCode, code_parts, nights_code


class _Called(NamedTuple):
    target: int
    progress: str


def paper_board(scene: Scene) -> list[Part]:
    party, night, played = scene.party, scene.night, scene.night.announced
    called = played and _Called(played.target, night.rules.progress(played.number))
    code = BoardCode(nights_code(party), "Scan to type in your card.")
    return [
        Part("waiting", "paper_cards/welcome.html", None if played or night.finished else True),
        Part("round", "board/round.html", None),
        Part("tables", "paper_cards/round.html", called),
        Part("leaders", "board/leaders.html", None),
        *code_parts(party, code if party.board_code_scores else None),
    ]
