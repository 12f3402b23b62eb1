"""The numbers that tell readers what to reload. `writing` raises them, and no service does."""

from collections.abc import Collection

from django.db import connection

from tables.models import Party
from tables.queries.raw_sql import one_of


def lock(party: Party) -> None:
    """Wait for other writers, then refresh `party`. SQLite locks at the start of a transaction."""
    party.refresh_from_db(from_queryset=Party.objects.select_for_update())


def tables_changed(party: Party, table_ids: Collection[int]) -> None:
    _mark(party, "tables_table", "revision", table_ids)


def cards_changed(party: Party, guests: Collection[int]) -> None:
    _mark(party, "tables_guest", "card_revision", guests)


def _mark(party: Party, db_table: str, column: str, ids: Collection[int]) -> None:
    party.revision += 1
    with connection.cursor() as cursor:
        sql = "UPDATE tables_party SET revision = %s WHERE id = %s"
        cursor.execute(sql, [party.revision, party.pk])
        sql = f"UPDATE {db_table} SET {column} = %s WHERE id IN {one_of(ids)}"
        cursor.execute(sql, [party.revision, *ids])


def room_changed(party: Party, **fields: object) -> None:
    """Store any of the party's own `fields`, and tell readers to look at the whole room again."""
    fields |= {"revision": party.revision + 1, "room_revision": party.revision + 1}
    for field, value in fields.items():
        setattr(party, field, value)
    Party.including_hidden.filter(pk=party.pk).update(**fields)
