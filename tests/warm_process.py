"""One process that stays up to work on any test server's data, since each start costs a second."""

import atexit
import io
import os
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from multiprocessing import get_context
from pathlib import Path

import django
from django.core.management import call_command
from django.db import connection
from django.test import override_settings

from bunco_night.hosting.data_folder import stored_secret_key


def call_warm(environment, function, *arguments):
    """As if in a program that was started with a running `RealServer`'s environment."""
    return _process().submit(_call, environment, function, *arguments).result()


def printed_by(*command):
    printed = io.StringIO()
    call_command(*command, stdout=printed)
    return printed.getvalue()


@cache
def _process():
    folder = tempfile.TemporaryDirectory(prefix="bunco-warm-")
    atexit.register(folder.cleanup)
    return ProcessPoolExecutor(1, get_context("spawn"), _set_up, [folder.name])


def _set_up(folder):
    os.environ.pop("DATABASE_URL", None)
    os.environ.update(BUNCO_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="bunco_night.settings")
    django.setup()


def _call(environment, function, *arguments):
    data = Path(environment["BUNCO_DATA_DIR"])
    connection.settings_dict["NAME"] = str(data / "bunco.sqlite3")
    with override_settings(
        DATA_DIR=data,
        SECRET_KEY=stored_secret_key(data),
        PUBLIC_URL=environment["BUNCO_PUBLIC_URL"],
        LAUNCHED="BUNCO_LAUNCHED" in environment,
    ):
        try:
            return function(*arguments)
        finally:
            connection.close()
