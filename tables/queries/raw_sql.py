"""Reading a party's row and adding others, as every tap does.

The SQL on a tap's path is written out, here and in the tallies and revisions modules. Building
those statements with the ORM took three quarters of a tap's processor time.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import Any

from django.db import connection

from tables.models import Party
from tables.rules.roles import Role


def rows(sql: str, *values: int) -> Iterator[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        yield from cursor


def one_of(values: Collection[object]) -> str:
    """Placeholders for `IN`. With no values, it matches nothing."""
    return f"({', '.join(['%s'] * len(values)) or 'NULL'})"


def insert(db_table: str, columns: Sequence[str], new: Sequence[Sequence[Any]]) -> None:
    """`bulk_create` for rows of plain numbers and text, whose ids are not wanted back."""
    if new:
        names = ", ".join(f'"{column}"' for column in columns)
        with connection.cursor() as cursor:
            cursor.executemany(f"INSERT INTO {db_table} ({names}) VALUES {one_of(columns)}", new)


def party_with_link(role: Role, token: str, columns: str = "*") -> Party | None:
    """Any column that is left out is read when it is first used."""
    found = Party.including_hidden.raw(
        f"SELECT {columns} FROM tables_party WHERE {role}_token = %s AND deleted_at IS NULL",
        [token],
    )
    return next(iter(found), None)


def refresh(party: Party, *, for_update: bool = False) -> None:
    """Bring a party with no unsaved edits up to date. Its fields change with `room_revision`."""
    locking = " FOR UPDATE" if for_update and connection.features.has_select_for_update else ""
    sql = f"SELECT room_revision, revision FROM tables_party WHERE id = %s{locking}"
    revisions = dict(rows(sql, party.pk))
    if party.room_revision in revisions:
        party.revision = revisions[party.room_revision]
    else:
        party.refresh_from_db()
