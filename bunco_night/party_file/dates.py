import re
from datetime import date, datetime

from dateutil import parser

from tables.rules.refusal import Refusal

# Two different stand-ins for missing parts: a whole date reads the same against both.
STAND_INS = (datetime(2000, 1, 1), datetime(2004, 3, 3))
YEAR_MONTH_DAY = re.compile(r"\s*(\d{4})[-/.](\d{1,2})[-/.](\d{1,2})(?!\d)")


def read_date(text: str) -> date:
    """A date however it is spelt, unless it could be two different days."""
    year_leads = text.strip()[:4].isdecimal()
    try:
        if year_first := YEAR_MONTH_DAY.match(text):
            # dateutil would take a 13th month for the day.
            return date(*map(int, year_first.groups()))
        readings = {
            parser.parse(text[:100], default=stand_in, dayfirst=day_first, ignoretz=True).date()
            for stand_in in STAND_INS
            for day_first in (False, not year_leads)
        }
    except (ValueError, OverflowError):
        raise Refusal(f"{text[:40]!r} is not a date. Write it like 2027-03-05.") from None
    if len(readings) > 1:
        raise Refusal(f"{text[:40]!r} could be more than one day. Write it like 2027-03-05.")
    return readings.pop()
