"""After every write of every test, holds what a process would remember to a fresh reading.

A test's transaction never commits, so `load_night` remembers nothing there. This keeps nights in
its place, brings them up to date in the same way, and hands them to the product.
"""

from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from unittest.mock import patch

from django.db import connection, connections

from scoring.queries import nights
from scoring.queries.loading import catch_up, read_nights
from scoring.queries.packed_rolls import PackedRolls
from scoring.rules.past import Past
from tables.models import Party
from tables.queries.raw_sql import one_of
from tables.services import writing

# The party that was written to and the one before it, which must not have changed with it.
PARTIES_WATCHED = 2
CHANGES = ("INSERT", "UPDATE", "DELETE")


def _same(one, other):
    if type(one) is PackedRolls:
        return list(one) == list(other)
    if one == other:
        return True
    if is_dataclass(one) and type(one) is type(other):
        return not _differences(one, other)
    both_tuples = type(one) is type(other) is tuple
    return both_tuples and len(one) == len(other) and all(map(_same, one, other))


def _differences(one, other):
    names = ["rounds"] if type(one) is Past else [each.name for each in fields(one) if each.init]
    return [name for name in names if not _same(getattr(one, name), getattr(other, name))]


class _Reader:
    def __init__(self):
        # Another thread, or another laptop, has another connection.
        self.database = connections["default"]
        self.nights, self.found = {}, []

    def forget_what_a_test_changes(self, execute, sql, params, many, context):
        by_a_test = not writing.write_in_progress() and sql.startswith(CHANGES)
        if sql.startswith("ROLLBACK") or (by_a_test and 'INTO "tables_party"' not in sql):
            self.nights.clear()
        return execute(sql, params, many, context)

    def recall(self, parties):
        """In place of the whole reading that `load_night` makes when it remembers nothing."""
        (party,) = parties
        known = self.nights.get(party.pk) if connections["default"] is self.database else None
        if known is None:
            return read_nights(parties)
        if known.revision != party.revision:
            self.nights[party.pk] = catch_up(party, known)
        return [self.nights[party.pk]]

    def compare(self, written):
        watched = [*(pk for pk in self.nights if pk != written), written][-PARTIES_WATCHED:]
        marks = one_of(watched)
        parties = list(
            Party.objects.raw(f"SELECT * FROM tables_party WHERE id IN {marks}", watched)
        )
        fresh = {
            party.pk: night for party, night in zip(parties, read_nights(parties), strict=True)
        }
        for party in parties:
            if party.pk in self.nights:
                stale = _differences(self.recall([party])[0], fresh[party.pk])
                self.found += [f"{party.name}: {name}" for name in stale]
        self.nights = {pk: fresh[pk] for pk in watched if pk in fresh}


@contextmanager
def stale_nights():
    reader, watched = _Reader(), writing._watched

    @contextmanager
    def then_compared(write):
        outermost = not writing.write_in_progress()
        with watched(write):
            yield
        if outermost and connections["default"] is reader.database:
            # Tests that count queries are counting the product's.
            with patch.object(connection, "force_debug_cursor", False):
                reader.compare(write.party.pk)

    with (
        patch.object(writing, "_watched", then_compared),
        patch.object(nights, "read_nights", reader.recall),
        connection.execute_wrapper(reader.forget_what_a_test_changes),
    ):
        yield reader.found
