"""A throwaway PostgreSQL cluster on loopback.

`python -m tests.scratch_postgres COMMAND...` runs a command with DATABASE_URL pointing at one.
"""

import os
import secrets
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tests.real_server import free_port


class Cluster(NamedTuple):
    url: str
    crash_and_restart: Callable[[], None]


def postgres_programs():
    """The folder that holds initdb, or None. Debian keeps it off the PATH."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib").glob("postgresql/*/bin/initdb"), default=""
    )
    return Path(found).parent if found else None


@contextmanager
def scratch_postgres():
    with scratch_cluster() as cluster:
        yield cluster.url


@contextmanager
def scratch_cluster():
    programs = postgres_programs()
    if programs is None:
        raise SystemExit("PostgreSQL is not installed. On Debian: apt-get install postgresql")
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    port, password = free_port(), secrets.token_hex(8)
    with tempfile.TemporaryDirectory(prefix="bunco-postgres-") as folder:

        def run(program, *arguments):
            command = [programs / program, "--pgdata=data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
        account = ["--username=bunco", "--pwfile=password", "--auth=scram-sha-256"]
        run("initdb", *account, "--encoding=UTF8", "--no-locale", "--no-sync")
        serving = ["--log=log", f"--options=-h 127.0.0.1 -p {port} -k ''"]
        run("pg_ctl", "start", *serving)
        try:
            yield Cluster(
                url=f"postgres://bunco:{password}@127.0.0.1:{port}/postgres",
                crash_and_restart=lambda: run("pg_ctl", "restart", "--mode=immediate", *serving),
            )
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


if __name__ == "__main__":
    with scratch_postgres() as url:
        # Nothing outlives the command, so no commit need wait for the disk.
        settings = {"DATABASE_URL": url, "PGOPTIONS": "-c synchronous_commit=off"}
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | settings))
