"""Browser tests load and read many parties, so one process stays up to run their commands."""

import io
import os
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import django
from django.core.management import call_command

from tests.real_server import RealServer


class ServerWithQuickCommands(RealServer):
    def __enter__(self):
        self.commands = ProcessPoolExecutor(1, get_context("spawn"), _set_up, [self.environment])
        return super().__enter__()

    def __exit__(self, *exception):
        self.commands.shutdown()
        super().__exit__(*exception)

    def output(self, *arguments):
        return self.commands.submit(_output, *map(str, arguments)).result()


def _set_up(environment):
    os.environ.clear()
    os.environ.update(environment, DJANGO_SETTINGS_MODULE="bunco_night.settings")
    django.setup()


def _output(*arguments):
    printed = io.StringIO()
    call_command(*arguments, stdout=printed)
    return printed.getvalue()
