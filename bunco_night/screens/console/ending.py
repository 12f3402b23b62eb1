"""When the night will end, and bringing that forward."""

from datetime import UTC, datetime
from typing import NamedTuple

from django.utils import timezone

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button
from bunco_night.web.forms import Flag, Number
from scoring.rules.pace import finishes_at
from scoring.services import rounds
from tables.models import Party


class Ending(NamedTuple):
    token: str
    round: int
    at: str
    can_make_last: bool
    made_last: bool


def ending(scene: Scene, token: str) -> Part:
    night, played = scene.night, scene.night.announced
    shown = None
    if played and (played.number > 1 or night.ended):
        # With paper cards, the host ends the night whenever they like, by typing the cards.
        can_make_last = played is night.on_pads and not night.on_last_round
        last = played.number if night.ended else night.rules.round_count
        at = "" if night.rules.runs_itself else _time(scene.party, played.number, last)
        shown = Ending(token, played.number, at, can_make_last, night.ended)
    return Part("ending", "console/ending.html", shown)


def _time(party: Party, number: int, last: int) -> str:
    called_at = {int(each): seconds for each, seconds in party.rounds_called_at.items()}
    seconds = finishes_at(called_at, number, last, int(timezone.now().timestamp()))
    return "" if seconds is None else time_of_day(party, datetime.fromtimestamp(seconds, UTC))


def time_of_day(party: Party, moment: datetime) -> str:
    zone = party.group.zone if party.group else None
    local = timezone.localtime(moment, zone)
    return f"{local:%I:%M %p}".lstrip("0").lower()


@button(round=Number(), last=Flag())
def make_last_round(party: Party, round: int, last: bool) -> str:
    return rounds.make_last_round(party, round, last=last)
