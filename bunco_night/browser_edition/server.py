"""What the worker calls. It makes one call at a time, and stores the data folder after each."""

import os
import shutil

import django

from bunco_night.browser_edition.gateway import Gateway

os.environ["DJANGO_SETTINGS_MODULE"] = "bunco_night.browser_edition.settings"
django.setup()

# These import models, which need Django to be set up first.
# ruff: disable[E402]
from django.conf import settings
from django.contrib.auth.models import User
from django.core.handlers.wsgi import WSGIHandler

from bunco_night.browser_edition.streams import Streams
from bunco_night.hosting.database import prepare_database
from bunco_night.live.timekeeper import Timekeeper
from scoring.services.bell import pause_clocks_after_restart

# ruff: enable[E402]


class Server(Gateway):
    def __init__(self) -> None:
        prepare_database()
        if not User.objects.exists():
            User.objects.create_superuser("host")
        pause_clocks_after_restart()
        super().__init__(WSGIHandler(), os.environ["BUNCO_FOLDER_PATH"])
        self.streams = Streams()
        self._timekeeper = Timekeeper(self.streams.watched_parties)

    def tick(self) -> None:
        self._timekeeper.tick()
        # A browser erases all of a site's storage or none, so a backup in it would only take room.
        shutil.rmtree(settings.DATA_DIR / "backups", ignore_errors=True)
