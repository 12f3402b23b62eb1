"""Party files, written briefly."""

from pathlib import Path

from bunco_night.play.made_up_names import made_up_names
from tests.seating_referee import sizes_for

CASES = Path(__file__).parent / "cases"


def party_file(guests=12, *, seated=True, **content):
    """Ann, Bea, Cleo and Dee at the head table, Eve, Fay, Gail and Hope at the next, and so on.

    `guests` is a number or a list of names. Any ghosts sit in the last tables' fourth seats.
    """
    names = made_up_names(guests) if isinstance(guests, int) else guests
    tables = [{"seats": seats} for seats in at_tables(names, content.get("rules", {}))]
    return {
        "format": "bunco-night/1",
        "name": "March Bunco",
        "guests": [{"name": name} for name in names],
        "rounds": [{"tables": tables}] if seated else [],
        **content,
    }


def at_tables(names, rules):
    singles, waiting = rules.get("format") == "singles", iter(names)
    if rules.get("ghosts", True) and not singles:
        return in_fours(names)
    return [[next(waiting) for _ in range(size)] for size in sizes_for(len(names), singles)]


def in_fours(names):
    sizes = [4] * -(-len(names) // 4)
    for ghost in range(sum(sizes) - len(names)):
        sizes[-1 - ghost % len(sizes)] -= 1
    waiting = iter(names)
    return [[next(waiting) if seat < size else None for seat in range(4)] for size in sizes]
