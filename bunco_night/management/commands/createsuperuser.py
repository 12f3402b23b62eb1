from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from bunco_night.hosting.database import prepare_database


class Command(createsuperuser.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare_database()
        return super().execute(*args, **options)
