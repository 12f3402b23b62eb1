"""News that can wait reaches a hall a few phones at a time, so that taps get through between."""

import asyncio
from collections.abc import Iterable
from itertools import islice

from bunco_night.live.room import Html, Viewer

PHONES_AT_A_TIME = 10
SECONDS_BETWEEN = 0.004


class Trickle:
    def __init__(self) -> None:
        # A dict, for a queue that holds each viewer once.
        self._waiting: dict[Viewer, None] = {}
        self._has_work = asyncio.Event()

    def offer(self, parts: Html, viewers: Iterable[Viewer]) -> None:
        for viewer in viewers:
            viewer.unsent.update(parts)
            self._waiting[viewer] = None
        self._has_work.set()

    async def run(self) -> None:
        while await self._has_work.wait():
            for viewer in list(islice(self._waiting, PHONES_AT_A_TIME)):
                del self._waiting[viewer]
                viewer.ready.set()
            if not self._waiting:
                self._has_work.clear()
            await asyncio.sleep(SECONDS_BETWEEN)
