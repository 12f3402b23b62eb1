"""News that can wait reaches a hall a few phones at a time, so that taps get through between."""

import asyncio
from collections.abc import Iterable
from itertools import islice
from math import ceil

from bunco_night.live.room import Html, Viewer

FEWEST_AT_A_TIME = 5
SECONDS_BETWEEN = 0.02
# Under a heartbeat's gap, or phones would take their stream for dead.
SECONDS_TO_REACH_ALL = 4


class Trickle:
    def __init__(self) -> None:
        # A dict, for a queue that holds each viewer once.
        self._waiting: dict[Viewer, None] = {}
        self._has_work = asyncio.Event()
        self._at_a_time = FEWEST_AT_A_TIME

    def offer(self, parts: Html, viewers: Iterable[Viewer]) -> None:
        for viewer in viewers:
            viewer.unsent.update(parts)
            self._waiting[viewer] = None
        needed = ceil(len(self._waiting) * SECONDS_BETWEEN / SECONDS_TO_REACH_ALL)
        self._at_a_time = max(needed, FEWEST_AT_A_TIME)
        self._has_work.set()

    async def run(self) -> None:
        while await self._has_work.wait():
            for viewer in list(islice(self._waiting, self._at_a_time)):
                del self._waiting[viewer]
                viewer.ready.set()
            if not self._waiting:
                self._has_work.clear()
            await asyncio.sleep(SECONDS_BETWEEN)
