"""The laptop's settings, less what one person on one device has no use for."""

import os

from bunco_night import settings as laptop
from bunco_night.settings import *  # noqa: F403

PHONES_CAN_JOIN = False
ROOT_URLCONF = "bunco_night.browser_edition.urls"
FORCE_SCRIPT_NAME = os.environ["BUNCO_FOLDER_PATH"]
# The worker serves these itself, so that they never wait for Python.
STATIC_URL = os.environ["BUNCO_STATIC_PATH"]

_FOR_A_NETWORK = ("GZipMiddleware", "WhiteNoiseMiddleware", "AxesMiddleware")
MIDDLEWARE = [
    *(name for name in laptop.MIDDLEWARE if not name.endswith(_FOR_A_NETWORK)),
    "bunco_night.browser_edition.middleware.on_this_device",
]

# A template in this folder extends the one of the same name, and fills a block of it.
_templates: dict = laptop.TEMPLATES[0]
_templates["DIRS"].insert(0, _templates["DIRS"][0] / "browser_edition")
_templates["OPTIONS"]["context_processors"].append("bunco_night.browser_edition.views.first_steps")

# The file is in memory. It is the worker that makes a change last, once its request is over.
laptop.DATABASES["default"]["OPTIONS"]["init_command"] = (
    "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"
)
# Errors go to the browser's console.
LOGGING = {
    "version": 1,
    "handlers": {"console": {"class": "logging.StreamHandler", "level": "ERROR"}},
    "root": {"handlers": ["console"]},
}
