"""The open pages' event streams.

The hub would push a change as soon as SQLite had it. Here that is too soon, so the worker asks for
the events once the change is on the device's storage.
"""

import json
import time
from dataclasses import dataclass, field

from bunco_night.live.room import Drawing
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.announcements import announcements
from bunco_night.screens.catalog import SCREENS
from tables.queries.raw_sql import party_with_link


@dataclass
class _Stream:
    screen: Screen
    drawing: Drawing = field(default_factory=Drawing)
    scene: Scene | None = None

    def event(self) -> str | None:
        party = party_with_link(self.screen.role, self.screen.token)
        if party is None:
            return None
        scene = self.scene = Scene(party, self.scene)
        parts = self.drawing.redraw([*announcements(scene.night), *self.screen.parts(scene)])
        return json.dumps({"now": int(time.time() * 1000), "parts": parts})


class Streams:
    """One for each page, by the browser's id for it."""

    def __init__(self) -> None:
        self._open: dict[str, _Stream] = {}

    def open(self, page: str, stream_url: str) -> bool:
        *_, name, token, number = stream_url.rstrip("/").split("/")
        screen = SCREENS[name](token, int(number))
        if party_with_link(screen.role, screen.token) is None:
            return False
        self._open[page] = _Stream(screen)
        return True

    def close(self, page: str) -> None:
        self._open.pop(page, None)

    def event(self, page: str) -> str | None:
        """What has changed on the page since its last one. None if its link has gone."""
        return self._open[page].event()

    def watched_parties(self) -> list[int]:
        return list({stream.scene.party.pk for stream in self._open.values() if stream.scene})
