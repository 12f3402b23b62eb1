"""Copies of the SQLite database, made with its own backup API so that they are always whole."""

import re
import shutil
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.db import connection
from django.utils import dateformat, timezone

from bunco_night.hosting.damage import database_file, is_damaged
from tables.rules.names import listed
from tables.rules.refusal import Refusal

# Of each occasion, so that a run of finished parties cannot push out the copy before an upgrade.
BACKUPS_KEPT = 10
STAMP = "%Y-%m-%d-%H%M%S-%f"
FILE_NAME = re.compile(r"(?P<stamp>\d{4}-\d\d-\d\d-\d{6}-\d{6})-(?P<occasion>.+)\.sqlite3")
_PARTIES_NAMED = 3
BEFORE_RESTORING = "before-restoring"
OCCASIONS = {
    "party-finished": "when a party finished",
    "before-migration": "before an upgrade",
    "stopped": "when Bunco Night was stopped",
    BEFORE_RESTORING: "before another backup was restored",
}


class Backup(NamedTuple):
    path: Path
    made: datetime
    occasion: str

    def __str__(self) -> str:
        when = dateformat.format(timezone.localtime(self.made), "F j, Y, g:i A")
        return f"{when}, {OCCASIONS.get(self.occasion, self.occasion)}"

    @property
    def holds(self) -> str:
        """Its latest parties, by which a host can tell it from the others."""
        return listed(_party_names(self.path), _PARTIES_NAMED) or "No parties"


def back_up(occasion: str) -> Path | None:
    """Returns the copy. PostgreSQL has its own tools for this, so there it does nothing."""
    if connection.vendor != "sqlite":
        return None
    path = _new_file(f"{occasion}.sqlite3")
    earlier = sorted(path.parent.glob(f"*-{occasion}.sqlite3"), reverse=True)
    unfinished = path.with_name(f"{path.name}.part")
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(unfinished)) as copy:
            connection.connection.backup(copy)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
    for old in earlier[BACKUPS_KEPT - 1 :]:
        old.unlink()
    return path


def backups() -> list[Backup]:
    """The newest first."""
    return [
        Backup(path, datetime.strptime(name["stamp"], STAMP).replace(tzinfo=UTC), name["occasion"])
        for path in sorted(_folder().glob("*.sqlite3"), reverse=True)
        if (name := FILE_NAME.fullmatch(path.name))
    ]


def backup_named(name: str) -> Backup:
    if found := next((backup for backup in backups() if backup.path.name == name), None):
        return found
    raise Refusal("That backup is no longer there. Choose another.")


def latest_backup() -> Backup | None:
    """The newest that is sound, leaving aside what an earlier restore replaced on purpose.

    One with no parties comes last, as it may be a copy of a database that was lost.
    """
    wanted = [backup for backup in backups() if backup.occasion != BEFORE_RESTORING]
    wanted.sort(key=lambda backup: not _party_names(backup.path))
    return next((backup for backup in wanted if not is_damaged(backup.path)), None)


def check_can_restore(backup: Path) -> None:
    if connection.vendor != "sqlite":
        raise Refusal("Only SQLite is backed up here. Restore PostgreSQL with its own tools.")
    if not backup.is_file():
        raise Refusal(f"There is no backup at {backup}.")
    if is_damaged(backup) or not _has_parties_table(backup):
        raise Refusal(f"{backup.name} is damaged, or is not a backup. Choose another.")


def restore(backup: Path) -> None:
    """No server may be running. The database that it replaces is kept among the backups."""
    check_can_restore(backup)
    database = database_file()
    # Copied first, since the next backup may push this one out.
    incoming = database.with_name(f"{database.name}.part")
    try:
        incoming.unlink(missing_ok=True)
        _copy(backup, incoming)
        if not database.exists() or is_damaged(database):
            _keep_damaged_files()
            _remove_journals()
            incoming.replace(database)
        else:
            back_up(BEFORE_RESTORING)
            connection.close()
            # Windows cannot replace a file that a stopped server's threads still have open.
            _copy(incoming, database)
    finally:
        incoming.unlink(missing_ok=True)


def set_aside_damaged_database() -> None:
    """For when there is no backup. The next start makes an empty database."""
    _keep_damaged_files()
    _remove_journals()
    database_file().unlink(missing_ok=True)


def _copy(source: Path, target: Path) -> None:
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)


def _remove_journals() -> None:
    connection.close()
    for journal in _journals():
        journal.unlink(missing_ok=True)


def _keep_damaged_files() -> None:
    kept = _new_file("damaged")
    for path in (database_file(), *_journals()):
        if path.exists():
            kept.mkdir(exist_ok=True)
            shutil.copy(path, kept)


def _party_names(path: Path) -> list[str]:
    """The newest first. It reads every column, since an older release's has fewer."""
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as database:
        database.row_factory = sqlite3.Row
        parties = map(dict, database.execute("SELECT * FROM tables_party ORDER BY id DESC"))
        return [party["name"] for party in parties if not party.get("deleted_at")]
    return []


def _has_parties_table(path: Path) -> bool:
    with closing(sqlite3.connect(path)) as database:
        return bool(database.execute("PRAGMA table_info(tables_party)").fetchall())


def _journals() -> list[Path]:
    return [Path(f"{database_file()}{ending}") for ending in ("-wal", "-shm")]


def _folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def _new_file(ending: str) -> Path:
    _folder().mkdir(exist_ok=True)
    return _folder() / f"{timezone.now():{STAMP}}-{ending}"
