"""Writers take turns on a party, and leave a number that tells readers what to reload."""

from collections.abc import Collection

from tables.models import Party, Table


def lock(party: Party) -> None:
    """Wait for other writers, then refresh `party`. SQLite locks at the start of a transaction."""
    party.refresh_from_db(from_queryset=Party.objects.select_for_update())


def lock_as_read(party: Party) -> None:
    """`lock`, for a party with no unsaved edits. It is read again only if it has changed."""
    if not Party.objects.select_for_update().filter(pk=party.pk, revision=party.revision).exists():
        lock(party)


def tables_changed(party: Party, table_ids: Collection[int]) -> None:
    party.revision += 1
    Party.objects.filter(pk=party.pk).update(revision=party.revision)
    Table.objects.filter(pk__in=table_ids).update(revision=party.revision)


def room_changed(party: Party, **fields: object) -> None:
    """Store any of the party's own `fields`, and tell readers to look at the whole room again."""
    fields |= {"revision": party.revision + 1, "room_revision": party.revision + 1}
    for field, value in fields.items():
        setattr(party, field, value)
    Party.objects.filter(pk=party.pk).update(**fields)
