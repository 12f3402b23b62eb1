"""The part of a preview in which the host says what a file's columns are.

It is drawn by `parts/pointing.html`, inside a form that is sent again after each change.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeVar

from bunco_night.guest_lists.grid import NAME, NOT_READ, Grid, Role, letters

_AnyGrid = TypeVar("_AnyGrid", bound=Grid)

_ROWS_SHOWN = 3
_MOST_UNFOLDED = 10
# Remembered beside the columns, none of whose keys has a hyphen.
_HEADED = "first-row"


class _ColumnShown(NamedTuple):
    field: str
    title: str
    cells: list[str]
    role: Role
    is_pointed: bool


class PointingForm:
    """For one grid. Before the host has seen it, `sent` is empty and `remembered` applies."""

    def __init__(
        self,
        grid: Grid,
        roles: Sequence[Role],
        sent: Mapping[str, object],
        remembered: Mapping[str, str] | None = None,
        prefix: str = "column",
    ) -> None:
        self.grid, self.roles, self._prefix = grid, (NOT_READ, *roles), prefix
        # Set by whoever reads the grid: what each column was in the end taken for.
        self.taken_for: Mapping[int, Role] = {}
        was_shown = any(self._field(n) in sent for n in range(len(grid.heading_keys)))
        pointed = self._pointed_in(sent) if was_shown else grid.recalled(remembered or {})
        keys = {role.key for role in self.roles}
        self.pointed = {n: key for n, key in pointed.items() if key in keys}
        self.headed_field = f"{prefix}-{_HEADED}"
        said = self.headed_field in sent if was_shown else _HEADED in (remembered or {})
        self.is_headed = said and self.may_be_headed

    @property
    def may_be_headed(self) -> bool:
        """No headings were recognized, but the first row could be some."""
        return not self.grid.header and len(self.grid.rows) > 1 and len(self.grid.heading_keys) > 1

    def applied_to(self, grid: _AnyGrid) -> _AnyGrid:
        if self.is_headed:
            grid = replace(grid, header=grid.rows[0], rows=grid.rows[1:])
        return replace(grid, pointed=self.pointed)

    @property
    def to_remember(self) -> dict[str, str]:
        """A column that has lost its role to a later choice is no longer read."""
        roles = self.grid.to_remember({n: self._role_of(n).key for n in self.pointed})
        return roles | ({_HEADED: "headings"} if self.is_headed else {})

    @property
    def groups(self) -> list[list[_ColumnShown]]:
        """The columns to show, and then any to fold away: a wide file's that are not read."""
        columns = self._columns()
        if len(columns) <= _MOST_UNFOLDED or NAME not in self.taken_for.values():
            return [columns]
        unread = [column for column in columns if column.role is NOT_READ]
        return list(filter(None, [[each for each in columns if each not in unread], unread]))

    def _columns(self) -> list[_ColumnShown]:
        """Each that has anything in it, with its cells in the first rows."""
        grid = self.applied_to(self.grid)
        return [
            _ColumnShown(
                self._field(n),
                f"{letters(n)} ({grid.heading_of(n)})" if grid.heading_of(n) else letters(n),
                [row.cell(n) for row in grid.rows[:_ROWS_SHOWN]],
                self._role_of(n),
                n in self.pointed,
            )
            for n in range(len(grid.heading_keys))
            if n in self.pointed or any(row.cell(n) for row in grid.rows)
        ]

    def _pointed_in(self, sent: Mapping[str, object]) -> dict[int, str]:
        """Those just changed come first, so that they take a role from an earlier choice."""
        changed, earlier = {}, {}
        for n in range(len(self.grid.heading_keys)):
            field = self._field(n)
            if field in sent and sent[field] != sent.get(f"{field}-shown"):
                changed[n] = str(sent[field])
            elif field in sent and f"{field}-pointed" in sent:
                earlier[n] = str(sent[field])
        return changed | earlier

    def _role_of(self, number: int) -> Role:
        return self.taken_for.get(number, NOT_READ)

    def _field(self, number: int) -> str:
        return f"{self._prefix}-{letters(number)}"
