"""The season page over ten years of monthly nights, against one year. It fails above 12x."""

import os
import time
from statistics import median

import django

GUESTS, ROUNDS = 12, 18
RUNS = 9
MOST_TIMES_SLOWER = 12


def visit(group, *, first):
    """Seconds and queries. On a `first` visit, every night is worked out from its rolls."""
    from django.db import connection
    from django.db.models import F
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    if first:
        group.parties.update(revision=F("revision") + 1)
    with CaptureQueriesContext(connection) as queries:
        started = time.perf_counter()
        response = Client().get(f"/season/{group.season_token}/")
        seconds = time.perf_counter() - started
    assert f"{group.parties.count()} nights" in response.text
    return seconds, len(queries)


def main():
    from bunco_night.hosting.database import prepare_database
    from tests.seasons import load_months

    prepare_database()
    groups = [
        load_months(months, players=GUESTS, rounds=ROUNDS, group=f"{months} months")
        for months in (12, 120)
    ]
    visit(groups[0], first=True)
    print(f"{GUESTS} guests and {ROUNDS} rounds a night; the median of {RUNS} visits")
    print("| Visit | One year | Ten years | Ratio | Queries |\n|---|---|---|---|---|")
    ratios = []
    for name, first in (("First", True), ("Later", False)):
        # In turns, so that a busy spell on the machine falls on both.
        runs = [[visit(group, first=first) for group in groups] for _ in range(RUNS)]
        one, ten = (median(run[n][0] for run in runs) for n in (0, 1))
        ratios.append(ten / one)
        queries = " and ".join(str(count) for _, count in runs[-1])
        print(
            f"| {name} | {one * 1000:.0f} ms | {ten * 1000:.0f} ms | {ten / one:.1f}x | {queries} |"
        )
    if max(ratios) > MOST_TIMES_SLOWER:
        raise SystemExit(f"Ten years took more than {MOST_TIMES_SLOWER}x the time of one.")


if __name__ == "__main__":
    # The test settings make a data folder of their own, and remove it afterwards.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    main()
