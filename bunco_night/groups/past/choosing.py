"""Which of a file's blocks are results, and what has to be asked before they can be read."""

from collections.abc import Sequence
from typing import NamedTuple

from bunco_night.groups.past.blocks import Block
from bunco_night.groups.past.cells import is_total
from bunco_night.groups.past.lines import LeftOut, Why
from bunco_night.groups.past.roles import BUNCOS, DATE, FIGURES, MONTH, RECORDS
from bunco_night.guest_lists.grid import NAME, Role, letters
from tables.rules.names import listed
from tables.rules.refusal import Refusal

HOW_TO_LAY_IT_OUT = (
    "It needs names, their wins and losses, and each night's date: in a column, in a title, "
    "in the sheet's name or across the top."
)


class ColumnsUnclear(Refusal):
    """The host can settle it, by pointing at a column."""


class Chosen(NamedTuple):
    blocks: list[Block]
    left_out: list[LeftOut]
    notes: list[str]


def choose(blocks: Sequence[Block]) -> Chosen:
    chosen = Chosen([], [], [])
    full = [held for block in blocks if not _lacks(block) and len(held := _held(block)) > 2]
    nightly = {(block.sheet, block.when) for block in blocks if not _has_only_totals(block)}
    for block in blocks:
        lacks = _lacks(block)
        is_dated = DATE in block.roles or MONTH in block.roles or block.under
        is_beside = _has_only_totals(block) and (block.sheet, block.when) in nightly
        if (block.is_summary or is_beside) and (lacks or not is_dated):
            chosen.left_out.append(LeftOut(Why.TOTAL, _place(block)))
        elif lacks:
            chosen.notes.append(f"{_place(block)} has no {lacks}, so it was not read.")
        elif len(held := _held(block)) == 1 and any(held < each for each in full):
            chosen.notes.append(f"{_place(block)} has only {min(held)}, so it was not read.")
        else:
            _check_rivals(block)
            chosen.blocks.append(block)
    if not chosen.blocks:
        raise _why_none(blocks)
    if not any(BUNCOS.key in _held(block) for block in chosen.blocks):
        chosen.notes.append("No column was taken for the Buncos, so they count as 0.")
    return chosen


def _held(block: Block) -> set[str]:
    roles: list[Role] = [role for role in FIGURES if role in block.roles]
    return {figure for role in roles for figure in RECORDS.get(role, [role.key])}


def _has_only_totals(block: Block) -> bool:
    columns = [n for role in FIGURES for n in block.roles.get(role, ())]
    return bool(columns) and all(is_total(block.heading_of(n)) for n in columns)


def _lacks(block: Block) -> str:
    has = {
        "column of names": NAME in block.roles,
        "column of wins or Buncos": bool(_held(block)),
        "date": bool(DATE in block.roles or MONTH in block.roles or block.when.text),
    }
    return listed([what for what in has if not has[what]]).replace(" and ", " and no ")


def _place(block: Block) -> str:
    return block.place_of(block.header or block.rows[0])


def _check_rivals(block: Block) -> None:
    for role, columns in block.roles.items():
        if len(columns) > 1:
            rivals = listed([f"{block.heading_of(n)!r} (column {letters(n)})" for n in columns])
            raise ColumnsUnclear(f"{_place(block)}: The headings {rivals} both mean {role.label}.")


def _why_none(blocks: Sequence[Block]) -> Refusal:
    if not blocks:
        return Refusal(f"There are no results in this file. {HOW_TO_LAY_IT_OUT}")
    nearest = min(blocks, key=lambda block: len(_lacks(block)) or len(HOW_TO_LAY_IT_OUT))
    lacks = _lacks(nearest) or "single night's results"
    return ColumnsUnclear(f"{_place(nearest)}: The table has no {lacks}. {HOW_TO_LAY_IT_OUT}")
