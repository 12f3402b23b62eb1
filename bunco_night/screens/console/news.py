"""The console's page for a break, and for a message to the room."""

from django.http import HttpRequest, HttpResponse

from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button
from bunco_night.screens.console.frame import console_page
from bunco_night.web.access import link_for
from bunco_night.web.forms import Number, Text
from scoring.rules.night import Night
from scoring.services.bell import set_break
from tables.models import Party
from tables.rules.roles import Role
from tables.rules.words import MAX_MESSAGE_LENGTH
from tables.services import news


@link_for(Role.HOST)
def news_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    return console_page(
        request,
        "console/news.html",
        scene,
        breaks=_breaks(scene.night).items(),
        longest=MAX_MESSAGE_LENGTH,
    )


def _breaks(night: Night) -> dict[int, str]:
    """Each time that a break could still come, by the round before it."""
    if night.finished:
        return {}
    rules, played = night.rules, night.announced
    number, length = played.number if played else 0, len(rules.targets)
    times = {number: "After this round"}
    if played and not played.begun:
        times[number - 1] = "Now"
    for last in range(length, rules.round_count, length):
        if last >= number:
            times[last] = rules.words.say(f"After game {rules.game_of(last)}")
    return {after: times[after] for after in sorted(times) if 1 <= after < rules.round_count}


@button(message=Text())
def set_message(party: Party, message: str) -> str:
    return news.set_message(party, message)


@button(after=Number(required=False))
def plan_break(party: Party, after: int | None) -> str:
    return set_break(party, after)
