"""What each of a guest list's columns was taken for, where its heading alone does not say."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from bunco_night.guest_lists import roles
from bunco_night.guest_lists.cells import bare_name, why_not_a_guest
from bunco_night.guest_lists.columns import Column, headed_names
from bunco_night.guest_lists.companions import companion_columns, quantities, ticket_columns
from bunco_night.guest_lists.details import table_columns, total_columns
from bunco_night.guest_lists.grid import NAME, SURNAME, Role
from bunco_night.guest_lists.headings import Named
from bunco_night.guest_lists.lines import Listed
from bunco_night.guest_lists.sheets import Row
from bunco_night.guest_lists.stand_ins import buyer_columns
from bunco_night.guest_lists.statuses import status_columns, with_status
from tables.rules.names import name_key

_GUESTS = "((number|no)?of|howmany)?guests"


def taken_for(sheet: Column, read: Sequence[Column]) -> dict[int, Role]:
    """`read` are the sheet's columns of names. A column with two uses is given by the later."""
    unread = other_names(sheet, read)
    beside = companion_columns(sheet, unread) if read else []
    own, whole_order = total_columns(sheet)
    uses = {
        roles.CONTACT: sheet.columns_for(roles.CONTACT),
        roles.BUYER: buyer_columns(sheet, unread),
        roles.ORDER: sheet.columns_for(roles.ORDER),
        roles.TYPE: sheet.columns_for(roles.TYPE),
        roles.STATUS: status_columns(sheet),
        roles.TICKETS: ticket_columns(sheet),
        roles.FURTHER: sheet.columns_for(roles.FURTHER),
        roles.COMPANION: [n for each in beside for n in each.columns],
        roles.TABLE: table_columns(sheet),
        roles.PAID: sheet.columns_for(roles.PAID),
        roles.PRICE: sheet.columns_for(roles.PRICE),
        roles.AMOUNT: own,
        roles.ORDER_TOTAL: whole_order,
        NAME: [column.numbers[0] for column in read],
        SURNAME: [n for column in read for n in column.numbers[1:]] or sheet.columns_for(SURNAME),
    }
    return {n: role for role, columns in uses.items() for n in columns}


def other_names(column: Column, read: Sequence[Column]) -> list[Named]:
    """The sheet's columns that are headed as names, but are neither `read` nor pointed at."""
    alongside = [each.numbers for each in read if each.sheet == column.sheet]
    named = headed_names(column.header, column.rows)
    left_alone = [each for each in named if column.pointed.keys().isdisjoint(each.columns)]
    return [each for each in left_alone if each.columns not in alongside]


def with_further_guests(column: Column, no_seat: Collection[str]) -> Column:
    """Guests counts only the others, if somebody who is coming has 0 or nothing there."""
    for n in column.columns_for(roles.FURTHER, column.headed(_GUESTS)):
        none = [row for row in column.rows if not row.cell(n) or quantities(row, [n]) == [0]]
        has_numbers = any(quantities(row, [n]) for row in column.rows)
        if has_numbers and _is_any_coming(column, none, no_seat):
            return replace(column, pointed={**column.pointed, n: roles.FURTHER.key})
    return column


def with_types_in(column: Column, types: Collection[str]) -> Column:
    """For a host who names ticket types, and not their column. It is not one of odd remarks."""
    wanted, headed = set(map(name_key, types)), column.headed(roles.TYPE.headings)
    found = {}
    for n in range(len(column.heading_keys) if wanted else 0):
        cells = [name_key(cell) for row in column.rows if (cell := row.cell(n))]
        if n in headed or (n not in column.numbers and len(cells) * 2 > len(column.rows)):
            found[n] = (sum(cell in wanted for cell in cells), n in headed)
    best = max(found, key=found.__getitem__, default=None)
    if best is None or not found[best][0]:
        return column
    return replace(column, pointed={best: roles.TYPE.key})


def _is_any_coming(column: Column, rows: Sequence[Row], no_seat: Collection[str]) -> bool:
    statuses = status_columns(column)
    guests = (
        Listed(row.number, bare_name(column.text(row)), source=row, column=column) for row in rows
    )
    return any(
        not why_not_a_guest(guest.name)
        and name_key(guest.kind) not in no_seat
        and not with_status(guest, column, statuses).not_coming
        for guest in guests
    )
