"""A block: rows with a name and its figures in each. Every layout is cut into these."""

from dataclasses import dataclass
from functools import cached_property

from bunco_night.groups.past.dates import When
from bunco_night.groups.past.roles import Roles, roles_of
from bunco_night.guest_lists.grid import Grid
from bunco_night.guest_lists.sheets import Row


@dataclass(frozen=True, eq=False)
class Block(Grid):
    # For the rows that have no date of their own.
    when: When
    # 0 where no title says.
    rounds: int
    # Its title calls it totals or the like.
    is_summary: bool
    # What it stands under, where the nights run across the top.
    under: str = ""

    @cached_property
    def roles(self) -> Roles:
        return roles_of(self)

    def place_of(self, row: Row) -> str:
        place = f"{self.sheet}, row {row.number}" if self.sheet else f"Row {row.number}"
        return f"{place}, under {self.under[:40]}" if self.under else place
