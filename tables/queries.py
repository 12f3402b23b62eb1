from collections import defaultdict

from django.db.models import QuerySet

from tables.models import Pair, Table
from tables.rules.seating import Occupant, Seats


def sides_by_table(tables: QuerySet[Table]) -> dict[int, list[Seats]]:
    sides: dict[int, list[Seats]] = defaultdict(list)
    pairs = Pair.objects.filter(table__in=tables).order_by("table", "side")
    for table_id, first, second in pairs.values_list("table", "first", "second"):
        sides[table_id].append((first, second))
    return sides


def seats_from(sides: list[Seats], *, singles: bool) -> Seats:
    firsts: list[Occupant] = [first for first, _ in sides]
    return tuple(firsts if singles else [*firsts, *(second for _, second in sides)])
