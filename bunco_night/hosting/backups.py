"""Copies of the SQLite database, made with its own backup API so that they are always whole."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

# Of each occasion, so that a run of finished parties cannot push out the copy before an upgrade.
BACKUPS_KEPT = 10


def back_up(occasion: str) -> Path | None:
    """Returns the copy. PostgreSQL has its own tools for this, so there it does nothing."""
    if connection.vendor != "sqlite":
        return None
    folder = Path(settings.DATA_DIR) / "backups"
    folder.mkdir(exist_ok=True)
    path = folder / f"{timezone.now():%Y-%m-%d-%H%M%S-%f}-{occasion}.sqlite3"
    unfinished = folder / f"{path.name}.part"
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            connection.connection.backup(copy)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    for old in sorted(folder.glob(f"*-{occasion}.sqlite3"))[:-BACKUPS_KEPT]:
        old.unlink()
    return path
