"""Prizes to start from, for a host who has given only a buy-in."""

from collections.abc import Sequence
from decimal import Decimal

from awards.rules.categories import Category
from tables.rules.seating import MIN_PLAYERS

# The usual split of a $60 pot, from the best prize down. Any further prize has the last share.
_SHARES = (20, 15, 12, 6, 4, 3)
_BEST_FIRST = (
    Category.FINAL,
    Category.MOST_BUNCOS,
    Category.MOST_WINS,
    Category.MOST_LOSSES,
    Category.TRAVELER,
    Category.FIFTY_FIFTY,
    Category.DRAW,
)
_BILLS = (1, 5, 10, 20, 100)
# A larger bill is used once the pot holds this many of it.
_BILLS_IN_A_POT = 40
_USUAL_TURNOUT = 12


def likely_turnout(expected: int) -> int:
    return expected if expected >= MIN_PLAYERS else _USUAL_TURNOUT


def suggested_amounts(pot: Decimal, categories: Sequence[Category]) -> list[int]:
    """One for each award, in whole bills. Together they use all of the pot that those can."""
    bill = max(bill for bill in _BILLS if bill == 1 or bill * _BILLS_IN_A_POT <= pot)
    places = sorted(range(len(categories)), key=lambda index: _rank(categories, index))
    shares = [_SHARES[min(place, len(_SHARES) - 1)] for place in range(len(places))]
    bills = int(pot // bill)
    counts = [bills * share // sum(shares) for share in shares]
    # The odd bills go first to any award that has none, and then to the best prizes.
    in_line = sorted(range(len(counts)), key=lambda place: counts[place] > 0)
    for place in in_line[: bills - sum(counts)]:
        counts[place] += 1
    return [counts[places.index(index)] * bill for index in range(len(categories))]


def _rank(categories: Sequence[Category], index: int) -> tuple[int, int]:
    """A second place comes after every first place."""
    category = categories[index]
    order = _BEST_FIRST.index(category) if category in _BEST_FIRST else len(_BEST_FIRST)
    return categories[:index].count(category), order
