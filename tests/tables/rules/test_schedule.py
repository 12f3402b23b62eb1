from datetime import date, timedelta

import pytest
from dateutil import rrule
from hypothesis import given
from hypothesis import strategies as st

from tables.rules.schedule import Pattern, Week, usual_pattern

THURSDAY = 3
MONTHLY = {Week.FIRST: 1, Week.SECOND: 2, Week.THIRD: 3, Week.FOURTH: 4, Week.LAST: -1}


@given(
    st.sampled_from(list(MONTHLY)), st.integers(0, 6), st.dates(date(2020, 1, 1), date(2060, 1, 1))
)
def test_a_monthly_group_meets_on_the_days_that_a_calendar_would_repeat(week, weekday, today):
    repeats = rrule.rrule(rrule.MONTHLY, today, byweekday=rrule.weekday(weekday, MONTHLY[week]))
    latest = None
    for expected in repeats[:14]:
        latest = Pattern(week, weekday).next_date(latest, today)
        assert latest == expected.date()


@pytest.mark.parametrize(
    ("week", "latest", "today", "expected"),
    [
        pytest.param(Week.SECOND, "2027-03-04", "2027-03-05", "2027-04-08", id="brought forward"),
        pytest.param(Week.SECOND, "2027-03-18", "2027-03-19", "2027-04-08", id="put off"),
        pytest.param(Week.SECOND, "2027-06-10", "2027-08-20", "2027-09-09", id="a summer off"),
        pytest.param(Week.EVERY, "2027-03-04", "2027-03-04", "2027-03-11", id="weekly"),
        pytest.param(Week.EVERY_OTHER, "2027-03-04", "2027-03-19", "2027-04-01", id="in step"),
    ],
)
def test_the_next_night_follows_the_latest_and_has_not_gone_by(week, latest, today, expected):
    found = Pattern(week, THURSDAY).next_date(date.fromisoformat(latest), date.fromisoformat(today))
    assert found.isoformat() == expected


def test_one_moved_night_does_not_change_a_groups_pattern():
    days = [date(2027, 1, 14), date(2027, 2, 11), date(2027, 3, 11) + timedelta(days=1)]
    assert str(usual_pattern(days)) == "the second Thursday of the month"


def test_a_fifth_thursday_shows_that_the_group_meets_on_the_last():
    assert usual_pattern([date(2027, 3, 25)]).week is Week.FOURTH
    assert usual_pattern([date(2027, 3, 25), date(2027, 4, 29)]).week is Week.LAST
