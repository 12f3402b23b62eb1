"""Watches each party's revision number, and pushes what changed. There is one hub a process."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from time import monotonic, thread_time
from typing import ParamSpec, TypeVar

from django.db import connection

from bunco_night.hosting.logs import log_failure
from bunco_night.live.pace import Traffic, Urgency
from bunco_night.live.parts import Part
from bunco_night.live.relay import call_other_workers
from bunco_night.live.room import Audience, Html, Room, Stale, Viewer
from bunco_night.live.screen import Scene, Screen
from bunco_night.live.trickle import Trickle
from scoring.rules.night import Night
from tables.models import Party
from tables.queries.raw_sql import refresh

# A write in this process wakes the hub at once. Polling finds those of other processes.
POLL_SECONDS = 0.1
HEARTBEAT_SECONDS = 5
# The first phones get their seats while the rest are still being drawn.
SCREENS_A_BATCH = 100
# The longest that a batch stands aside for writes.
SECONDS_OF_PATIENCE = 0.15
# Beyond this load, a pause lets several writes share one look at the database.
LOAD_OF_A_RUSH = 0.4
SECONDS_BETWEEN_LOOKS_IN_A_RUSH = 0.025
# The announcements that cannot wait their turn.
URGENT = ("bell", "clock")

Draw = Callable[[Scene, Screen, Audience], Html]
Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class Hub:
    def __init__(
        self,
        screens: Iterable[type[Screen]] = (),
        announcements: Callable[[Night], list[Part]] = lambda night: [],
    ) -> None:
        """`announcements` gives the parts that every open page shows, whatever its screen."""
        self.screens = {screen.name: screen for screen in screens}
        self._announcements = announcements
        self.rooms: dict[int, Room] = {}
        self.closed = False
        self.traffic = Traffic()
        self._woken = asyncio.Event()
        # One thread, and so one database connection, however many pages are open.
        self._reader = ThreadPoolExecutor(1, "hub")
        self._heartbeat_at = monotonic()
        self._trickle = Trickle()

    async def read(
        self, work: Callable[Arguments, Answer], *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Answer:
        def guarded() -> Answer:
            try:
                return work(*args, **kwargs)
            except Exception:
                # The connection may be what failed. The next read opens a new one.
                connection.close()
                raise

        return await asyncio.get_running_loop().run_in_executor(self._reader, guarded)

    def join(self, party_id: int, screen: Screen) -> Viewer:
        viewer = Viewer()
        self.rooms.setdefault(party_id, Room()).join(screen, viewer)
        if self.closed:
            viewer.close()
        self.wake()
        return viewer

    def leave(self, party_id: int, screen: Screen, viewer: Viewer) -> None:
        self.rooms[party_id].leave(screen, viewer)
        if not self.rooms[party_id].audiences:
            del self.rooms[party_id]

    def wake(self) -> None:
        self._woken.set()

    def close(self) -> None:
        self.closed = True
        for room in self.rooms.values():
            room.close()

    async def run(self) -> None:
        await asyncio.gather(self._watch(), self._trickle.run())

    async def _watch(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._woken.wait()
            try:
                await self._catch_up()
                for room in list(self.rooms.values()):
                    await self._redraw(room)
            except Exception as error:
                log_failure("Live updates", error)
                await asyncio.sleep(1)
            if self.traffic.load() > LOAD_OF_A_RUSH:
                await asyncio.sleep(SECONDS_BETWEEN_LOOKS_IN_A_RUSH)

    async def _catch_up(self) -> None:
        self._woken.clear()
        rooms = dict(self.rooms)
        seen = {pk: room.scene for pk, room in rooms.items()}
        newer = await self.read(_newer_scenes, seen) if rooms else {}
        big_news = [self._announce(rooms[party_id], scene) for party_id, scene in newer.items()]
        if any(big_news):
            await self.read(call_other_workers)
        # After the read, so that pages say they are out of touch while the database is down.
        self._beat()

    def _announce(self, room: Room, scene: Scene | None) -> bool:
        """The bell goes out before any screen is drawn. Returns whether this was big news."""
        if scene is None:
            room.close()
            return False
        big_news = room.show(scene)
        html = room.announced.redraw(self._announcements(scene.night))
        if any(map(html.get, URGENT)):
            room.announced.send(html, room.viewers())
        elif html:
            room.announced.html.update(html)
            self._trickle.offer(html, room.viewers())
        return big_news

    async def _redraw(self, room: Room) -> None:
        for urgency, stale in room.due():
            if urgency is Urgency.AT_ONCE and len(stale) > SCREENS_A_BATCH:
                drawn_before = [(screen, audience) for screen, audience in stale if audience.parts]
                await self._send(_draw_directions, room, drawn_before, urgency)
            spent = await self._send(_draw_whole, room, stale, urgency)
            room.paces[urgency].rest(spent, self.traffic.load())

    async def _send(self, draw: Draw, room: Room, stale: Stale, urgency: Urgency) -> float:
        """Returns the processor time that the drawing took."""
        spent = 0.0
        for start in range(0, len(stale), SCREENS_A_BATCH):
            if start and self._woken.is_set():
                # It may be the bell, which must not wait for the rest of the hall to be drawn.
                await self._catch_up()
            batch = stale[start : start + SCREENS_A_BATCH]
            if room.scene is None or all(audience.urgency < urgency for _, audience in batch):
                # Bigger news has overtaken this drawing, and starts again with the directions.
                self.wake()
                break
            # A link can be replaced between a stream's own check and its joining the room.
            room.close_replaced_links(batch)
            drawn, seconds = await self.read(_draw_each, draw, room.scene, batch, self.traffic)
            spent += seconds
            for (_, audience), html in zip(batch, drawn, strict=True):
                if html:
                    audience.send(html, audience.viewers)
        return spent

    def _beat(self) -> None:
        if monotonic() - self._heartbeat_at < HEARTBEAT_SECONDS:
            return
        self._heartbeat_at = monotonic()
        for room in self.rooms.values():
            for screen, audience in room.audiences.items():
                # The console's connection check changes without any write.
                if screen.whole_room or audience.failed:
                    audience.fall_behind(Urgency.OVERVIEW)
                audience.failed = False
            self._trickle.offer({}, room.viewers())


def _newer_scenes(seen: dict[int, Scene | None]) -> dict[int, Scene | None]:
    """A scene for each party that has changed, and None for each that has been deleted."""
    scenes: dict[int, Scene | None] = {}
    for pk, before in seen.items():
        try:
            party = copy(before.party) if before else Party.objects.get(pk=pk)
            refresh(party)
            if party.deleted_at:
                scenes[pk] = None
            elif before is None or party.revision != before.party.revision:
                scenes[pk] = Scene(party, before)
        except Party.DoesNotExist:
            scenes[pk] = None
    return scenes


def _draw_directions(scene: Scene, screen: Screen, audience: Audience) -> Html:
    return audience.redraw(screen.directions(scene))


def _draw_whole(scene: Scene, screen: Screen, audience: Audience) -> Html:
    html = audience.redraw(screen.parts(scene))
    audience.table, audience.stale = screen.table(scene.night), False
    return html


def _draw_each(
    draw: Draw, scene: Scene, batch: Stale, traffic: Traffic
) -> tuple[list[Html], float]:
    """What changed on each screen, and the processor time that it took.

    A screen that fails must not hold up the others. The next heartbeat tries it again.
    """
    drawn, started, patience = [], thread_time(), SECONDS_OF_PATIENCE
    for screen, audience in batch:
        # Beside a thread that is drawing, a write would wait for the interpreter at each row.
        patience = traffic.wait_for_a_gap(patience)
        try:
            drawn.append(draw(scene, screen, audience))
        except Exception as error:
            log_failure(f"Drawing a {screen.name}", error)
            audience.stale, audience.failed = False, True
            drawn.append({})
    return drawn, thread_time() - started
