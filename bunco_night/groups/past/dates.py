"""A sheet's dates, read as one column, so that 11/21/2024 settles what 3/4/2024 means."""

import re
from collections.abc import Mapping
from datetime import date, timedelta
from enum import StrEnum

from bunco_night.guest_lists.cells import MONTH
from bunco_night.party_file.dates import MONTHS_IN_A_YEAR, read_date
from bunco_night.party_file.places import at
from tables.rules.refusal import Refusal

YEARS = range(1950, 2200)
# A workbook holds a date as the days since this one, which shows where a cell has lost its format.
EXCELS_FIRST_DAY = date(1899, 12, 30)
DAY_COUNT = re.compile(r"(\d{5})([.,]\d+)?")
WEEKDAY = re.compile(r"^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? *", re.IGNORECASE)
YEAR_FIRST = re.compile(r"(\d{4})\W{0,2}(\d\d)\W{0,2}(\d\d)(?!\d)")
YEAR_LAST = re.compile(r"(\d\d?)[-/. ]{1,3}(\d\d?)[-/. ]{1,3}'?(\d{4}|\d\d)(?![\d:])")
TWO_PARTS = re.compile(rf"(\d+|{MONTH})\W+(\d+(st|nd|rd|th)?|{MONTH})\.?", re.IGNORECASE)
LATEST_SHORT_YEAR = 49


class Order(StrEnum):
    MONTH_FIRST = "month-first"
    DAY_FIRST = "day-first"


class OrderUnclear(Refusal):
    """The host can settle it, by naming an `Order`."""


def read_dates(places: Mapping[str, str], order: Order | None) -> dict[str, date]:
    """`places` has each spelling in the column, and where it first appears."""
    order = order or _order_of(places)
    days = {}
    for text, place in places.items():
        with at(place):
            days[text] = _day(text, order)
            if days[text].year not in YEARS:
                raise Refusal(f"Check the year of {text[:40]!r}: it reads as {days[text].year}.")
    return days


def _order_of(places: Mapping[str, str]) -> Order:
    proofs: dict[Order, str] = {}
    doubts = []
    for text, place in places.items():
        if parts := YEAR_LAST.match(_bare(text)):
            first, second, example = int(parts[1]), int(parts[2]), f"{text[:40]!r} ({place})"
            if first > MONTHS_IN_A_YEAR >= second:
                proofs.setdefault(Order.DAY_FIRST, example)
            elif second > MONTHS_IN_A_YEAR >= first:
                proofs.setdefault(Order.MONTH_FIRST, example)
            elif first != second and first <= MONTHS_IN_A_YEAR:
                doubts.append(example)
    if len(proofs) > 1:
        raise Refusal(
            f"The dates are written two ways: {proofs[Order.MONTH_FIRST]} has the month first, and "
            f"{proofs[Order.DAY_FIRST]} the day. Write them all like 2027-03-05."
        )
    if doubts and not proofs:
        raise OrderUnclear(
            f"The date {doubts[0]} is ambiguous: it could have the month or the day first, "
            "and no other date settles it."
        )
    return next(iter(proofs), Order.MONTH_FIRST)


def _day(text: str, order: Order) -> date:
    bare = _bare(text)
    if count := DAY_COUNT.fullmatch(bare):
        return EXCELS_FIRST_DAY + timedelta(int(count[1]))
    if parts := YEAR_FIRST.match(bare):
        year, month, day = map(int, parts.groups())
    elif parts := YEAR_LAST.match(bare):
        month, day, year = map(int, parts.groups())
        if order is Order.DAY_FIRST:
            month, day = day, month
        if year < 100:
            year += 2000 if year <= LATEST_SHORT_YEAR else 1900
    elif TWO_PARTS.fullmatch(bare):
        raise Refusal(f"The date {text!r} needs a day, a month and a year, like 2027-03-05.")
    else:
        return read_date(bare)
    try:
        return date(year, month, day)
    except ValueError:
        raise Refusal(f"There is no such date as {text[:40]!r}.") from None


def _bare(text: str) -> str:
    return WEEKDAY.sub("", text.removeprefix("'"))
