"""The console's offer of ghosts or an odd table, for a head count that does not make fours."""

from typing import NamedTuple

from django.urls import reverse

from bunco_night.live.screen import Scene
from bunco_night.play.layouts import choose_ghosts
from bunco_night.screens.console.buttons import button
from bunco_night.web.forms import Flag
from scoring.rules.layouts import Layout, how_it_plays, layouts_to_offer
from tables.models import Party
from tables.rules.seating import MIN_PLAYERS, table_sizes


class Offer(NamedTuple):
    url: str
    guests: int
    layouts: tuple[Layout, ...]
    # How the last table plays, where it is not like the others.
    odd_table: str


def offer_layouts(scene: Scene, checked_in: int = 0) -> Offer:
    """For those who have checked in, unless only the whole list would have ghosts."""
    rules, count = scene.night.rules, len(scene.night.playing)
    if checked_in >= MIN_PLAYERS and layouts_to_offer(rules, checked_in):
        count = checked_in
    layouts, sizes = layouts_to_offer(rules, count), table_sizes(rules, count)
    is_odd = len(sizes) > 1 if rules.singles else bool(layouts) and not rules.ghosts
    table = "The last table" if len(sizes) > 1 else "The table"
    name = "choose-groups-layout" if scene.party.group_id else "choose-layout"
    return Offer(
        reverse("act", args=[scene.party.host_token, name]),
        count,
        layouts,
        f"{table} {how_it_plays(rules, sizes)}." if is_odd else "",
    )


@button(ghosts=Flag())
def choose_layout(party: Party, ghosts: bool) -> str:
    return choose_ghosts(party, ghosts=ghosts)
