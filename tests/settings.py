import atexit
import os
import shutil
import tempfile

# Before the real settings load, so that tests never touch a host's own data folder.
os.environ["BUNCO_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="bunco-tests-")
os.environ.pop("BUNCO_PUBLIC_URL", None)
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# Playwright keeps an event loop in the main thread, which Django would take for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

from bunco_night.settings import *  # noqa: E402, F403
from bunco_night.settings import DATA_DIR, DATABASES  # noqa: E402

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: an in-memory database has no WAL and locks differently.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would index all the static files before its first request.
WHITENOISE_AUTOREFRESH = True
