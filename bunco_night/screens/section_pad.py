"""A hall's tablets: each section's captain has the room's pad, with only their own tables."""

from dataclasses import dataclass
from typing import NamedTuple

from bunco_night.screens.winners_pad import RoomPad
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from tables.rules.sections import sections_in


class _Section(NamedTuple):
    name: str
    first_table: str
    last_table: str


@dataclass(frozen=True)
class SectionPad(RoomPad):
    """Its number is the section's, from 1."""

    name = "section"

    def tallies_in(self, played: RoundPlay) -> tuple[Tally, ...]:
        sections = sections_in(len(played.tallies), played.rules.section_tables)
        return tuple(map(played.tally, dict(enumerate(sections, 1)).get(self.number, ())))


def sections_to_score(night: Night) -> list[_Section]:
    """None where the room is all one section, or has no pads."""
    sections = sections_in(night.table_count, night.rules.section_tables)
    if len(sections) < 2 or not night.way.has_pads:
        return []
    return [
        _Section(night.section_name(each[0]), night.table_name(each[0]), night.table_name(each[-1]))
        for each in sections
    ]
