"""What the grid's boxes hold: when it is served, and again whenever a card arrives."""

from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.paper_cards.columns import Column, columns
from scoring.rules.card_rounds import card_to_edit, cover_of, rounds_recorded
from scoring.rules.night import Night
from scoring.rules.typed_cards import Covers, card_for
from scoring.rules.typed_in_words import what_it_overrides
from tables.rules.names import search_key
from tables.rules.roles import Role


class Box(NamedTuple):
    column: Column
    typed: int | None
    # What counts if the box stays empty. None where that is nothing.
    otherwise: int | None


class Row(NamedTuple):
    guest: int
    name: str
    search_key: str
    boxes: list[Box]
    unchecked: bool
    note: str = ""
    rounds: int = 0
    # The card holds fewer rounds than its row asks for.
    behind: bool = False


@dataclass(frozen=True)
class Grid(Screen):
    name = "grid"
    role = Role.HOST
    whole_room = True

    def parts(self, scene: Scene) -> list[Part]:
        night, shown, cover = scene.night, columns(scene, every=True), cover_of(scene.night)
        rows = [grid_row(night, guest, shown, cover) for guest in night.guests]
        stored = {
            "revision": night.revision,
            "settings": {"first": cover.first, "rounds": cover.last},
            "traveler": night.traveler,
            "others": other_rounds(night, cover),
            "rows": {row.guest: _for_the_script(row) for row in rows},
        }
        return [Part("stored", "paper_cards/stored.html", msgspec.json.encode(stored).decode())]


def grid_row(night: Night, guest: int, shown: list[Column], cover: Covers) -> Row:
    card, name = card_to_edit(night, guest, cover), night.name(guest)
    covers, stored = card.covers or cover, night.typed.get(guest)
    recorded = card_for(guest, night.rounds[covers.first - 1 : covers.last])
    boxes = [
        Box(column, card.figures.get(column.figure), getattr(recorded, column.figure) or None)
        for column in shown
    ]
    behind = stored.covers if stored and stored.covers not in (None, covers) else None
    notes = ["typed their own"] if card.unchecked else []
    if behind:
        notes.append(f"typed for {behind.in_words}: give the totals for {covers.in_words}")
    elif covers != cover:
        notes.append(f"for {covers.in_words}")
    note = "; ".join(filter(None, [*notes, what_it_overrides(night, guest)]))
    return Row(
        guest, name, search_key(name), boxes, card.unchecked, note, covers.length, bool(behind)
    )


def other_rounds(night: Night, cover: Covers) -> str:
    """What becomes of the rounds that were recorded."""
    recorded = rounds_recorded(night)
    said = []
    if recorded and cover.first > 1:
        earlier = Covers(1, min(recorded, cover.first - 1))
        said.append(f"Leave out {earlier.in_words}: what was recorded there is added.")
    if recorded >= cover.first:
        both = Covers(cover.first, min(recorded, cover.last))
        said.append(f"A typed figure replaces what was recorded in {both.in_words}.")
    if recorded > cover.last or (night.on_pads and not night.finished and recorded == cover.last):
        said.append("Later rounds are added.")
    return " ".join(said)


def _for_the_script(row: Row) -> dict[str, object]:
    boxes = {box.column.figure: (box.typed, box.otherwise) for box in row.boxes}
    return {"note": row.note, "rounds": row.rounds, "behind": row.behind, "boxes": boxes}
