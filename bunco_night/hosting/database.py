import shutil
import sqlite3

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.recorder import MigrationRecorder

from bunco_night.hosting.backups import backups, latest_backup
from bunco_night.hosting.damage import database_file, is_cut_short, is_damaged, reports_damage
from bunco_night.hosting.new_database import create_tables, migration_names
from tables.rules.limits import MEGABYTE
from tables.rules.refusal import Refusal

DISK_FULL = "The disk is full, so nothing was saved. Free some space, then try again."


class DamagedDatabase(Refusal):
    def __init__(self) -> None:
        self.backup = latest_backup()
        remedy = (
            f"The latest backup is from {self.backup}. To go back to it, run: bunco-night restore"
            if self.backup
            else "There is no backup. To start afresh, move that file out of its folder."
        )
        self.trouble = "damaged" if database_file().exists() else "missing"
        if self.trouble == "missing":
            remedy += "\nTo start afresh instead, move the backups folder that is beside it."
        super().__init__(f"The database {database_file()} is {self.trouble}. {remedy}")


def needs_migrating() -> bool:
    return not migration_names().issubset(MigrationRecorder(connection).applied_migrations())


def prepare_database() -> None:
    """Create or upgrade the database, so that no command needs a set-up step."""
    check_database()
    if connection.vendor == "sqlite" and not connection.introspection.table_names():
        create_tables()
    elif needs_migrating():
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def check_database(*, thoroughly: bool = False) -> None:
    """Call it before connecting, which would turn a lost or emptied file into a new database."""
    path = database_file()
    if connection.vendor != "sqlite":
        return
    if not path.exists():
        if latest_backup():
            raise DamagedDatabase
        return
    # A first start that was interrupted leaves an empty file too, but no backups.
    if path.stat().st_size == 0 and not backups():
        return
    if is_cut_short(path) or (thoroughly and is_damaged(path)):
        raise DamagedDatabase


def trouble_in_words(error: DatabaseError | sqlite3.Error) -> str:
    cause = str(error).strip().partition("\n")[0]
    if "full" in cause or "No space" in cause:
        return DISK_FULL
    if "locked" in cause:
        return "Another program has the database locked, so nothing was saved. Try again."
    if reports_damage(error):
        return "The database is damaged. Start Bunco Night again, and it will offer a backup."
    # SQLite says no more than this when there is no room for its journal.
    if "disk I/O error" in cause or "unable to open" in cause or "readonly" in cause:
        if shutil.disk_usage(settings.DATA_DIR).free < MEGABYTE:
            return DISK_FULL
        return (
            f"The database could not be written ({cause}), so nothing was saved. Check that its "
            "disk has free space and that its folder may be changed, then try again."
        )
    return f"The database could not be used, so nothing was saved: {cause}"
