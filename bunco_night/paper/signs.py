"""A sign for each table: its name, where to go after the bell, and its codes."""

from typing import Any, NamedTuple

from django.urls import reverse

from bunco_night.hosting.addresses import public_url
from bunco_night.live.screen import Scene
from bunco_night.screens.links import public_links
from scoring.rules.signposts import (
    Signpost,
    for_those_who_stay,
    on_sitting_down,
    signpost,
    tables_in_use,
)
from tables.rules.sections import section_name, section_of


class _Sign(NamedTuple):
    name: str
    url: str
    section: str
    signpost: Signpost | None
    on_sitting_down: str


def signs(scene: Scene) -> dict[str, Any]:
    night, sizes = scene.night, tables_in_use(scene.night)
    shown = [_sign(scene, table, sizes) for table in range(1, len(sizes) + 1)]
    return {
        "tables": [(sign.name, sign.url) for sign in shown],
        "signs": shown,
        "guests_url": public_links(scene.party, night).guests,
        "staying_put": for_those_who_stay(night),
    }


def _sign(scene: Scene, table: int, sizes: tuple[int, ...]) -> _Sign:
    night, section_tables = scene.night, scene.night.rules.section_tables
    tables = section_of(table, len(sizes), section_tables)
    section = section_name(table, len(sizes), section_tables)
    return _Sign(
        night.table_name(table),
        public_url(reverse("pad", args=[scene.party.scorekeeper_token, table])),
        section and f"{section}: tables {tables[0]} to {tables[-1]}",
        signpost(night, table, sizes) if len(sizes) > 1 else None,
        on_sitting_down(night, table, sizes),
    )
