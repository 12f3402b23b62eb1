"""After every write of every test, holds what a process would remember to a fresh reading.

A test's transaction never commits, so `load_night` remembers nothing there. This keeps nights in
its place, and brings them up to date in the same way.
"""

from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from unittest.mock import patch

from django.db import connection, connections

from scoring.queries.loading import catch_up, read_nights
from scoring.queries.packed_rolls import PackedRolls
from scoring.rules.past import Past
from tables.models import Party
from tables.services import writing

# The party that was written to and the one before it, which must not have changed with it.
PARTIES_WATCHED = 2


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
        self.nights, self.found = {}, []

    def forget_what_a_test_changes(self, execute, sql, params, many, context):
        if not writing.write_in_progress() and sql.startswith(("UPDATE", "DELETE", "ROLLBACK")):
            self.nights.clear()
        elif not writing.write_in_progress() and sql.startswith("INSERT"):
            self.nights = self.nights if '"tables_party"' in sql else {}
        return execute(sql, params, many, context)

    def compare(self, written):
        watched = [*(pk for pk in self.nights if pk != written), written][-PARTIES_WATCHED:]
        by_id = Party.objects.in_bulk(watched)
        parties = [by_id[pk] for pk in watched if pk in by_id]
        known, self.nights = self.nights, {}
        for party, fresh in zip(parties, read_nights(parties), strict=True):
            night = known.get(party.pk, fresh)
            night = night if night.revision == party.revision else catch_up(party, night)
            self.found += [f"{party.name}: {name}" for name in _differences(night, fresh)]
            self.nights[party.pk] = fresh


@contextmanager
def stale_nights():
    # Another thread, or another laptop, has another connection.
    reader, watched, database = _Reader(), writing._watched, connections["default"]

    @contextmanager
    def then_compared(write):
        outermost = not writing.write_in_progress()
        with watched(write):
            yield
        if outermost and connections["default"] is database:
            # Tests that count queries are counting the product's.
            with patch.object(connection, "force_debug_cursor", False):
                reader.compare(write.party.pk)

    with (
        patch.object(writing, "_watched", then_compared),
        connection.execute_wrapper(reader.forget_what_a_test_changes),
    ):
        yield reader.found
