"""Bringing in a group's years, and visiting its season. It fails if a goal is missed."""

import io
import os
import time
from functools import partial
from statistics import median

import django

GUESTS, ROUNDS = 12, 18
RUNS = 5
MOST_TIMES_SLOWER = 12
MOST_FOR_A_FIRST_VISIT = 3
MOST_FOR_A_GROUPS_FILE = 2


def visit(group, *, first):
    """A `first` visit is to a server that has just started, and remembers no night."""
    from django.core.cache import cache
    from django.test import Client

    if first:
        cache.clear()
    started = time.process_time()
    response = Client().get(f"/season/{group.season_token}/")
    seconds = time.process_time() - started
    assert f"{group.parties.count()} nights" in response.text
    return seconds


def import_years(years):
    """Into a new group each time."""
    from django.conf import settings
    from django.core.management import call_command

    from tables.models import Group
    from tests.seasons import results_rows

    sheet, name = settings.DATA_DIR / "results.csv", f"{years} years {Group.objects.count()}"
    sheet.write_text("\n".join(",".join(map(str, row)) for row in results_rows(years * 12)))
    started = time.process_time()
    call_command("import_results", name, str(sheet), stdout=io.StringIO())
    return time.process_time() - started


def compare(name, goal, slower, faster):
    """In turns, so that a busy spell on the machine falls on both. True if the goal is met."""
    runs = [(slower(), faster()) for _ in range(RUNS)]
    slow, fast = (median(seconds) * 1000 for seconds in zip(*runs, strict=True))
    print(
        f"| {name} | {slow:,.0f} ms | {fast:,.0f} ms | {slow / fast:.1f}x | {goal}x |", flush=True
    )
    return slow / fast <= goal


def main():
    from bunco_night.groups.group_file.exporting import export_group
    from bunco_night.hosting.database import prepare_database
    from tables.models import Group
    from tests.benchmarks.group_files import import_anew, taps_meanwhile
    from tests.seasons import load_months

    prepare_database()
    import_years(1)
    print(f"{GUESTS} guests and {ROUNDS} rounds a night; processor time, the median of {RUNS}")
    print("| What | Takes | Against | Ratio | Goal |\n|---|---|---|---|---|")
    imports = (partial(import_years, years) for years in (20, 2))
    met = [compare("Importing 20 years, against two", MOST_TIMES_SLOWER, *imports)]
    twenty = Group.objects.filter(name__startswith="20 years").first()
    one, ten = (
        load_months(months, players=GUESTS, rounds=ROUNDS, group=f"{months} months")
        for months in (12, 120)
    )
    visit(one, first=True)
    for nights, group in (("20 imported years", twenty), ("ten years of rolls", ten)):
        visits = (partial(visit, group, first=first) for first in (True, False))
        name = f"A first visit to {nights}, against a later one"
        met.append(compare(name, MOST_FOR_A_FIRST_VISIT, *visits))
    visits = (partial(visit, group, first=True) for group in (ten, one))
    met.append(compare("A visit to ten years of rolls, against one", MOST_TIMES_SLOWER, *visits))
    imports = partial(import_anew, export_group(twenty)), partial(import_years, 20)
    name = "Importing those 20 years as a group's file, against as results"
    met.append(compare(name, MOST_FOR_A_GROUPS_FILE, *imports))
    met.append(taps_meanwhile({"240 imported nights": twenty, "120 nights of rolls": ten}))
    if not all(met):
        raise SystemExit("A goal was missed.")


if __name__ == "__main__":
    # The test settings make a data folder of their own, and remove it afterwards.
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ.pop("DATABASE_URL", None)
    django.setup()
    main()
