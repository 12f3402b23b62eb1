from typing import Any

from django.contrib.auth.management.commands import changepassword

from bunco_night.hosting.database import prepare_database


class Command(changepassword.Command):
    def execute(self, *args: Any, **options: Any) -> Any:
        prepare_database()
        return super().execute(*args, **options)
