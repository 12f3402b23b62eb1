"""Storing seats."""

from collections.abc import Collection
from itertools import zip_longest
from random import Random

from django.utils import timezone

from tables.models import Pair, Party, Round, Table
from tables.queries.raw_sql import insert
from tables.rules.house_rules import HouseRules
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.roster import moved_to_another_table
from tables.rules.seating import Seating, Seats
from tables.services.writing import Reach, changing_only, update_party, writes


@writes
def store_round(party: Party, number: int, seating: Seating, rng: Random) -> list[Table]:
    seated = Round.objects.create(party=party, number=number)
    return store_seats(party, seated.pk, seating, range(1, len(seating) + 1), rng)


@writes
def store_seats(
    party: Party, round_id: int, seating: Seating, changed: Collection[int], rng: Random
) -> list[Table]:
    """Make the `changed` tables match `seating`, opening and closing tables as it needs."""
    rules = party.rules
    if party.tables_named_for is None:
        opening = Table.objects.filter(round__party=party, round__number=1).count()
        update_party(party, tables_named_for=opening or len(seating))
    with changing_only(party, Reach.ROOM):
        Table.objects.filter(round=round_id, number__gt=len(seating)).delete()
        tables = Table.objects.bulk_create(
            [
                Table(
                    round_id=round_id,
                    number=number,
                    first_roller=1
                    if rules.shape(len(seats)).paired
                    else rng.randint(1, len(seats)),
                    odd=len(seats) != SEATS_AT_A_TABLE,
                )
                for number, seats in enumerate(seating, 1)
                if number in changed
            ],
            update_conflicts=True,
            unique_fields=["round", "number"],
            update_fields=["first_roller", "odd"],
        )
    pairs = [pair for table in tables for pair in _pairs(rules, table, seating[table.number - 1])]
    with changing_only(party, Reach.ROOM, [table.pk for table in tables]):
        Pair.objects.filter(table__in=tables).delete()
        insert(Pair._meta.db_table, ("table_id", "side", "first_id", "second_id"), pairs)
    return tables


@writes
def note_who_is_redirected(party: Party, number: int, told: Seating, now: Seating) -> None:
    """So that their screens can say that the seats have changed."""
    if moved := moved_to_another_table(told, now):
        seated = party.rounds.get(number=number, called=False)
        seated.redirected = sorted({*seated.redirected, *moved})
        seated.save(update_fields=["redirected"])


@writes
def name_tables(party: Party, table_count: int) -> None:
    """Before play. One table more or fewer is the same room, whose signs may be up already."""
    named_for = party.tables_named_for
    if table_count and (named_for is None or abs(table_count - named_for) > 1):
        update_party(party, tables_named_for=table_count)


@writes
def note_round_called(party: Party, number: int) -> None:
    earlier = {n: seconds for n, seconds in party.rounds_called_at.items() if int(n) < number}
    update_party(party, rounds_called_at=earlier | {str(number): int(timezone.now().timestamp())})


@writes
def discard_round(party: Party, number: int) -> None:
    with changing_only(party, Reach.ROOM):
        Round.objects.filter(party=party, number=number, called=False).delete()


def _pairs(rules: HouseRules, table: Table, seats: Seats) -> list[tuple[int | None, ...]]:
    count = rules.shape(len(seats)).side_count
    sides = enumerate(zip_longest(seats[:count], seats[count:]), 1)
    return [(table.pk, side, first, second) for side, (first, second) in sides]
