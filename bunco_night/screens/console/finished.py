"""The console once the last round is over: what is still to settle, and then the ceremony."""

from typing import NamedTuple

from awards.rules.loose_ends import open_in_the_play
from awards.services import ceremony
from bunco_night.live.screen import Scene
from bunco_night.screens.ceremony import AwardShown, show_awards
from bunco_night.screens.console.buttons import button
from bunco_night.screens.console.decisions import Decision, decisions
from bunco_night.web.forms import Number
from tables.models import Party
from tables.rules.words import USUAL_WORDS


class Finished(NamedTuple):
    token: str
    round: int
    decisions: tuple[Decision, ...]
    revealed: int
    next_title: str
    all_shown: bool
    practice: bool
    begun: bool = False
    # Those that the room has seen, with the latest first until it has seen them all.
    awards: tuple[AwardShown, ...] = ()
    has_envelopes: bool = False
    game: str = USUAL_WORDS.game
    # Something that the awards rest on is still open.
    held_up: bool = False


def finished(scene: Scene, token: str) -> Finished:
    awards = show_awards(scene)
    reached = scene.party.ceremony.among(len(awards))
    seen, to_come = awards[: reached.revealed], awards[reached.revealed :]
    return Finished(
        token=token,
        round=len(scene.night.rounds),
        decisions=tuple(each for each in decisions(scene) if each and each.awaited),
        revealed=reached.revealed,
        next_title=to_come[0].title if to_come else "",
        all_shown=reached.over,
        practice=scene.party.practice,
        begun=reached.begun,
        game=scene.night.rules.words.game,
        has_envelopes=scene.prizes.paid > 0,
        held_up=not reached.over and bool(open_in_the_play(scene.night, scene.prizes)),
        awards=seen if reached.over else seen[::-1],
    )


@button(revealed=Number())
def reveal_next(party: Party, revealed: int) -> str:
    return ceremony.reveal_next(party, revealed)


@button(revealed=Number())
def ceremony_back(party: Party, revealed: int) -> str:
    return ceremony.step_back(party, revealed)
