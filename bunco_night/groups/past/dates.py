"""A sheet's dates, read all together, so that 11/21/2024 settles what 3/4/2024 means."""

import re
from collections.abc import Mapping
from datetime import date
from enum import StrEnum
from typing import NamedTuple

from bunco_night.groups.past.calendar_words import Written, find_date, full_year, years_in
from bunco_night.party_file.dates import MONTHS_IN_A_YEAR, read_date
from bunco_night.party_file.places import at
from tables.rules.refusal import Refusal

YEARS = range(1950, 2200)


class Order(StrEnum):
    MONTH_FIRST = "month-first"
    DAY_FIRST = "day-first"


class OrderUnclear(Refusal):
    """The host can settle it, by naming an `Order`."""


class YearUnclear(Refusal):
    """The host can settle it, by naming the year."""


class When(NamedTuple):
    """A night's date as its sheet gives it."""

    text: str = ""
    # What the titles and the sheet's name offer to a date that has no year.
    years: frozenset[int] = frozenset()
    # The title of an earlier night, if the year is only known from that.
    after: str = ""


class Dated(NamedTuple):
    day: date
    is_only_a_month: bool


def read_dates(places: Mapping[str, str], order: Order | None) -> dict[str, date]:
    """`places` has each spelling in the column, and where it first appears."""
    days = read_days({When(text): place for text, place in places.items()}, order)
    return {when.text: dated.day for when, dated in days.items()}


def read_days(
    places: Mapping[When, str], order: Order | None, year: int | None = None
) -> dict[When, Dated]:
    """`year` is for any date that neither has one nor is offered exactly one."""
    written = {when: _written(when.text, place) for when, place in places.items()}
    written |= _months_of_short_years(written)
    order = order or _order_of({f"{w.text[:40]!r} ({places[w]})": written[w] for w in places})
    days = {}
    for when, parts in written.items():
        parts = _in_order(parts, order)
        in_year = parts.year or _offered_year(when, parts, order) or year
        if not in_year:
            raise YearUnclear(
                f"{places[when]}: The date {when.text[:40]!r} has no year, "
                "and neither a title nor the sheet's name gives exactly one."
            )
        with at(places[when]):
            days[when] = Dated(_day(when.text, parts._replace(year=in_year)), not parts.day)
    return days


def _written(text: str, place: str) -> Written:
    if found := find_date(text):
        return found
    with at(place):
        day = read_date(text)
    return Written(day.year, day.month, day.day)


def _months_of_short_years(written: Mapping[When, Written]) -> dict[When, Written]:
    """Jan-19 beside Feb-19 is a month of 2019, as Excel writes one, and not the 19th."""
    open_ended = {
        when: Written(full_year(parts.day), parts.month, 0)
        for when, parts in written.items()
        if parts.day and not parts.year and not parts.may_swap
    }
    years = {parts.year for parts in open_ended.values()}
    fit = all(
        re.search(rf"[a-z]\W*{parts.year % 100:02}\b", when.text, re.IGNORECASE)
        and parts.year in (when.years or years)
        for when, parts in open_ended.items()
    )
    run_on = fit and years and max(years) - min(years) < len(years)
    return open_ended if run_on and len(years) * 2 <= len(open_ended) else {}


def _order_of(examples: Mapping[str, Written]) -> Order:
    proofs: dict[Order, str] = {}
    doubts = []
    for example, (_, first, second, may_swap, _) in examples.items():
        if may_swap and first > MONTHS_IN_A_YEAR >= second:
            proofs.setdefault(Order.DAY_FIRST, example)
        elif may_swap and second > MONTHS_IN_A_YEAR >= first:
            proofs.setdefault(Order.MONTH_FIRST, example)
        elif may_swap and first != second and first <= MONTHS_IN_A_YEAR:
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


def _in_order(parts: Written, order: Order) -> Written:
    swaps = parts.may_swap and order is Order.DAY_FIRST
    return parts._replace(month=parts.day, day=parts.month) if swaps else parts


def _offered_year(when: When, parts: Written, order: Order) -> int | None:
    """January is not in the year of the December above it."""
    years, earlier = years_in(when.text) or when.years, find_date(when.after)
    is_past_new_year = earlier and parts.month < _in_order(earlier, order).month
    return min(years) if len(years) == 1 and not is_past_new_year else None


def _day(text: str, parts: Written) -> date:
    if parts.year not in YEARS:
        raise Refusal(f"Check the year of {text[:40]!r}: it reads as {parts.year}.")
    try:
        return date(parts.year, parts.month, parts.day or 1)
    except ValueError:
        raise Refusal(f"There is no such date as {text[:40]!r}.") from None
