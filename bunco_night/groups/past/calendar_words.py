"""Finding a date, or part of one, in a cell, a title or a sheet's name."""

import re
from datetime import date, timedelta
from typing import NamedTuple

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
# A workbook holds a date as the days since this one, which shows where a cell has lost its format.
EXCELS_FIRST_DAY = date(1899, 12, 30)
DAY_COUNT = re.compile(r"(\d{5})([.,]\d+)?")
LATEST_SHORT_YEAR = 49

_LONGEST = 200
_MONTH_WORD = (
    r"(?<![a-z])(?:jan(?:uary)?|feb(?:r?uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)(?![a-z]|'s\b)\.?"
)
_YEAR = r"(?:19|2[01])\d\d(?!\d)"
_END = r"(?![\d:]| ?[ap]\.?m\b|\W?(?:rounds|games|sets|players|tables)\b)"
_GAP = r"[-/., ]{0,3}"
_MONTH, _DAY = rf"(?P<month>{_MONTH_WORD})", rf"(?P<day>\d\d?)(?:st|nd|rd|th)?{_END}"
# The fullest first. `first` and `second` are a day and a month, either way round.
_SPELLINGS = [
    re.compile(rf"(?<![\d$£€]){spelling}")
    for spelling in (
        rf"(?P<year>\d{{4}})[-/. ](?P<month>\d\d?)[-/. ](?P<day>\d\d?){_END}",
        r"(?P<year>(?:19|20)\d\d)(?P<month>\d\d)(?P<day>\d\d)(?!\d)",
        r"(?P<first>\d\d?)[-/. ]{1,3}(?P<second>\d\d?)[-/. ]{1,3}'?(?P<year>\d{4}|\d\d)" + _END,
        rf"{_DAY}(?: of |{_GAP}){_MONTH}{_GAP}'?(?P<year>{_YEAR}|\d\d){_END}",
        rf"{_MONTH}{_GAP}(?:the )?{_DAY}(?:{_GAP}'?(?P<year>\d{{4}}|\d\d){_END})?",
        rf"{_DAY}(?: of |[-/.]? ?){_MONTH}",
        rf"{_MONTH}(?: of |{_GAP})(?P<year>{_YEAR}|'\d\d)",
        rf"(?P<year>{_YEAR})[-/.](?P<month>0?[1-9]|1[0-2])(?!\d)",
        rf"(?P<month>0?[1-9]|1[0-2])[-/. ](?P<year>{_YEAR})",
        rf"(?P<first>[0-3]?\d)[-/.](?P<second>[0-3]?\d){_END}",
        rf"(?:(?P<year>{_YEAR}){_GAP})?{_MONTH}",
    )
]
# Numbers and months that are no part of a date: Week 3, or at June's.
_ASIDE = re.compile(
    r"(?:\b(?:week|wk|night|game|table|round|set|meeting|no\.) ?#?|#)\d\d?(?![\d/]|[-.]\d)"
    rf"(?! {_MONTH_WORD}(?! \d\d?\b))"
    rf"|(?:\b(?:at|by|with|host(?:ess)?|winner)\b|@)[:, ]*{_MONTH_WORD}(?![-/ ]*\d)"
)
_RANGE = re.compile(
    rf"{_MONTH_WORD}(?: ?{_YEAR})? ?(?:-|to|through|thru) ?{_MONTH_WORD}"
    r"|\d[-/]\d+ (?:-|to|through|thru) \d+[-/]\d+[-/]\d"
)
_YEARS = re.compile(rf"(?<![\d$£€])({_YEAR})(?: ?[-/] ?(\d\d)(?![-/\d]))?|(?<!\d)'(\d\d)(?!\d)")
_AS_TYPED = str.maketrans("_\u2013\u2014\u2018\u2019", " --''")
_BESIDE_A_DATE = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)(?:s|rs?|[a-z]*day)?\b|(?:\bat|@) .*|\d\d?:\d\d.*"
)


class Written(NamedTuple):
    """As much of a date as was written. What was not is 0."""

    year: int
    month: int
    day: int
    # Whether the month and the day could be the other way round.
    may_swap: bool = False
    # The words around it.
    rest: str = ""


def find_date(text: str) -> Written | None:
    if count := DAY_COUNT.fullmatch(text):
        day = EXCELS_FIRST_DAY + timedelta(int(count[1]))
        return Written(day.year, day.month, day.day)
    plain = _ASIDE.sub(" ", re.sub(r"(?<=\d)t(?=\d\d:)", " ", _plain(text)))
    found = next(filter(None, (spelling.search(plain) for spelling in _SPELLINGS)), None)
    if not found or _RANGE.search(plain):
        return None
    parts = {name: part.lstrip("'") for name, part in found.groupdict().items() if part}
    month, in_month = parts.get("month") or parts["first"], parts.get("day") or parts.get("second")
    rest = _BESIDE_A_DATE.sub("", f"{plain[: found.start()]} {plain[found.end() :]}")
    written = Written(
        full_year(int(parts["year"])) if "year" in parts else 0,
        int(month) if month.isdecimal() else MONTHS.index(month[:3]) + 1,
        int(in_month or 0),
        "first" in parts,
        rest.strip(" -/.,:;()'"),
    )
    if written.day > 31 and not written.year and not written.may_swap:
        return written._replace(year=full_year(written.day), day=0)
    return written if written.day or not in_month else None


def years_in(text: str) -> frozenset[int]:
    """2018-19 is two."""
    years = set()
    for year, following, short in _YEARS.findall(_plain(text)):
        years.add(int(year) if year else full_year(int(short)))
        if following and int(following) == (int(year) + 1) % 100:
            years.add(int(year) + 1)
    return frozenset(years)


def full_year(year: int) -> int:
    return year if year >= 100 else year + (2000 if year <= LATEST_SHORT_YEAR else 1900)


def _plain(text: str) -> str:
    return text[:_LONGEST].casefold().translate(_AS_TYPED)
