from typing import Any

from django.core.management.commands import migrate
from django.db import connection

from bunco_night.hosting.backups import back_up
from bunco_night.hosting.database import needs_migrating


class Command(migrate.Command):
    help = "Backs up the database, then brings it up to date."

    def handle(self, *args: Any, **options: Any) -> None:
        changes_something = options["app_label"] or needs_migrating()
        if changes_something and connection.introspection.table_names():
            back_up("before-migration")
        super().handle(*args, **options)
