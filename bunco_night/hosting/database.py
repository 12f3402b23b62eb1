from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def prepare_database() -> None:
    """Create or upgrade the database, so that no command needs a set-up step."""
    if needs_migrating():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def trouble_in_words(error: DatabaseError) -> str:
    cause = str(error).strip().partition("\n")[0]
    if "full" in cause or "No space" in cause:
        return "The disk is full, so nothing was saved. Free some space, then try again."
    if "locked" in cause:
        return "Another program has the database locked, so nothing was saved. Try again."
    return f"The database could not be used, so nothing was saved: {cause}"
