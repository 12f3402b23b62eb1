"""The console's list of what is still open, each with the way to put it right."""

from typing import NamedTuple

from django.urls import reverse

from awards.rules.loose_ends import (
    Lack,
    LooseEnd,
    loose_ends,
    nobody_has_paid,
    traveler_has_left,
)
from awards.services.going_on import go_on_without
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from bunco_night.screens.console.buttons import button
from bunco_night.screens.finding import alphabetical
from bunco_night.web.forms import OneOf
from scoring.rules.card_rounds import missing_results
from scoring.rules.night import Night
from tables.models import Party


class _Row(NamedTuple):
    end: LooseEnd
    link: str = ""
    url: str = ""
    go_on: str = "Go on anyway"
    # Those who could be handed the traveler.
    guests: tuple[tuple[int, str], ...] = ()


class _StillOpen(NamedTuple):
    token: str
    rows: tuple[_Row, ...]


def still_open(scene: Scene, token: str) -> Part:
    rows = tuple(_row(scene.night, end, token) for end in _to_list(scene))
    return Part("open", "console/still_open.html", _StillOpen(token, rows) if rows else None)


def _to_list(scene: Scene) -> list[LooseEnd]:
    night, party = scene.night, scene.party
    if not night.finished:
        return [end for end in traveler_has_left(night) if end.lack not in party.went_on_without]
    # These have panels of their own.
    elsewhere = {Lack.WINNER, *([Lack.PAYMENT] if nobody_has_paid(night, scene.prizes) else [])}
    ends = [end for end in loose_ends(night, scene.prizes) if end.lack not in elsewhere]
    # A result is worth entering however late, for the cards and the season.
    return [end for end in ends if end.open or end.lack is Lack.RESULT or not party.ceremony.begun]


def _row(night: Night, end: LooseEnd, token: str) -> _Row:
    match end.lack:
        case Lack.RESULT:
            first = missing_results(night)[0]
            url = reverse("table", args=[token, first.round_number, first.number])
            return _Row(end, "Enter the result", url)
        case Lack.CARD | Lack.TRAVELER:
            return _Row(end, "Open the cards", reverse("grid", args=[token]))
        case Lack.PAYMENT:
            return _Row(
                end,
                "Mark who has paid",
                reverse("guests", args=[token]),
                "Leave them out of the pot",
            )
        case Lack.LEAVER:
            here = (guest for guest in alphabetical(night) if night.guests[guest].playing)
            return _Row(
                end,
                go_on="They keep it",
                guests=tuple((guest, night.name(guest)) for guest in here),
            )
    return _Row(end)


@button(lack=OneOf(Lack))
def go_on_anyway(party: Party, lack: Lack) -> str:
    return go_on_without(party, [lack])
