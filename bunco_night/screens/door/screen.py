from dataclasses import dataclass
from typing import NamedTuple

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen
from tables.rules.roles import Role


class HeadCount(NamedTuple):
    guests: int
    came: int
    paid: int
    # Each phone has its own search, so it is only told that it should look again.
    revision: int


@dataclass(frozen=True)
class Door(Screen):
    name = "door"
    role = Role.DOOR
    whole_room = True

    def parts(self, scene: Scene) -> list[Part]:
        players = scene.night.guests.values()
        came, paid = sum(p.checked_in for p in players), sum(p.paid for p in players)
        shown = HeadCount(len(players), came, paid, scene.night.room_revision)
        return [Part("count", "door/head_count.html", shown)]
