"""Names for rows that lack one: from another column, or after whoever bought the ticket."""

import re

from bunco_night.guest_lists.cells import bare_name, why_not_a_guest
from bunco_night.guest_lists.columns import Column
from bunco_night.guest_lists.companions import company_in, is_placeholder
from bunco_night.guest_lists.headings import Named, Rank
from bunco_night.guest_lists.lines import guest_of
from bunco_night.guest_lists.roles import BUYER, CONTACT, ORDER, PRICE, TICKETS, TYPE
from bunco_night.guest_lists.sheets import Row
from bunco_night.guest_lists.statuses import status_columns


def names_in_rows(column: Column, unread: list[Named], beside: list[Named]) -> list[str]:
    """`unread` are the sheet's other columns of names, and `beside` those of companions."""
    buyer = buyer_columns(column, unread)
    order_in = column.columns_for(ORDER) or column.columns_for(CONTACT)[:1] or buyer
    ticket_in = [n for role in (TICKETS, TYPE, PRICE) for n in column.columns_for(role)]
    ticket_in += status_columns(column)
    rows = [
        (row, row.text(order_in), _fullest_name(column, row, unread, beside)) for row in column.rows
    ]
    first_named = {order: bare_name(name) for _, order, name in reversed(rows) if order and name}
    names, above = [], ""
    for row, order, name in rows:
        text = column.text(row)
        if name or not (text or row.text(ticket_in)):
            names.append(name)
            above = above if why_not_a_guest(bare_name(name)) else bare_name(name)
        elif order and order in first_named:
            names.append(guest_of(first_named[order]))
        elif row.text(buyer):
            names.append(row.text(buyer))
            first_named[order] = row.text(buyer)
        # "Guest" and "Guest 2" will do as names, but "Info Requested" will not.
        elif column.header and re.fullmatch(r"\D+ \D+", text) and (order or above):
            whose = order.partition("@")[0] if "@" in order else f"Order {order}"
            names.append(guest_of(whose if order else above))
        else:
            names.append(text)
    return names


def buyer_columns(column: Column, unread: list[Named]) -> list[int]:
    orders = column.headed(ORDER.headings)
    headed = (list(n) for rank, n in unread if rank is Rank.BUYER and n[0] not in orders)
    return column.columns_for(BUYER, []) or next(headed, [])


def _fullest_name(column: Column, row: Row, unread: list[Named], beside: list[Named]) -> str:
    """An export can give some names whole, and others as a first and a last name."""
    text, halves = column.text(row), [row.cell(n) for n in column.numbers if row.cell(n)]
    if halves and is_placeholder(halves):
        return ""
    if len(halves) == len(column.numbers):
        return text
    for rank, numbers in unread:
        is_other_form = rank <= Rank.SIMILAR and len(numbers) != len(column.numbers)
        if is_other_form and (other := row.text(numbers)) and text in other:
            return other
    companions = (name for _, numbers in beside for name in company_in(row.text(numbers))[0])
    return text or next(filter(None, companions), "")
