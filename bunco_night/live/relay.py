"""On PostgreSQL, workers wake one another for a bell or a new round.

This only hurries things: a worker that misses a call finds the change at its next poll.
"""

from collections.abc import Callable
from threading import Event

from django.db import Error, connection

CHANNEL = "bunco_night"


def call_other_workers() -> None:
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"NOTIFY {CHANNEL}")


def listen_to_other_workers(stopped: Event, wake: Callable[[], object]) -> None:
    while connection.vendor == "postgresql" and not stopped.is_set():
        try:
            with connection.cursor() as cursor, connection.wrap_database_errors:
                cursor.execute(f"LISTEN {CHANNEL}")
                for _ in connection.connection.notifies():
                    if stopped.is_set():
                        return
                    wake()
        except Error:
            # The hub reports the outage.
            connection.close()
            stopped.wait(1)
