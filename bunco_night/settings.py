"""Driven by BUNCO_DATA_DIR, DATABASE_URL and BUNCO_PUBLIC_URL; see docs/commands.md."""

import os
from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

import tzlocal
from django.http.request import split_domain_port

from bunco_night.hosting.data_folder import data_folder, stored_secret_key
from bunco_night.hosting.database_url import database_settings

PACKAGE_DIR = Path(__file__).resolve().parent

DATA_DIR = data_folder()
# Set by the launcher, whose server has no terminal.
LAUNCHED = "BUNCO_LAUNCHED" in os.environ
PUBLIC_URL = os.environ.get("BUNCO_PUBLIC_URL", "").rstrip("/")
# False where no other device can ever reach the site, as in the browser edition.
PHONES_CAN_JOIN = True
STORED_KEY = stored_secret_key(DATA_DIR)
# Several machines must share one key, or a host's login would hold on only one of them.
SECRET_KEY = os.environ.get("BUNCO_SECRET_KEY", "") or STORED_KEY
DEBUG = False

# A laptop's address changes between home and hall, and no link is ever built from the Host header.
ALLOWED_HOSTS = ["*"]
if PUBLIC_URL:
    public = urlsplit(PUBLIC_URL)
    if public.scheme not in ("http", "https") or not public.hostname or public.path:
        raise SystemExit(f"BUNCO_PUBLIC_URL must look like https://example.org, not {PUBLIC_URL}")
    ALLOWED_HOSTS = [split_domain_port(public.netloc)[0], "127.0.0.1", "localhost", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")

DATABASES = {"default": database_settings(os.environ.get("DATABASE_URL", ""), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Holds a season's finished nights. Each key names a revision, so nothing needs to expire.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 2_000},
    }
}

INSTALLED_APPS = [
    # First, so that its commands and admin templates win.
    "bunco_night",
    "bunco_night.admin.apps.HostAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_htmx",
    "tables",
    "scoring",
    "awards",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Above WhiteNoise, which serves uncollected files uncompressed.
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "bunco_night.web.refusals.RefusalMiddleware",
    "axes.middleware.AxesMiddleware",
]
WHAT_FOLLOWS_A_WRITE = "bunco_night.play.flow.what_follows"
WHAT_FOLLOWS_A_DELETED_MEMBER = "bunco_night.groups.group_file.rivals.forget_in_questions"
ROOT_URLCONF = "bunco_night.urls"
TEMPLATE_LOADERS = [
    "bunco_night.web.unindented.Loader",
    "django.template.loaders.app_directories.Loader",
]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # Inside the package in a wheel, and beside it in a checkout.
        "DIRS": [
            next(d for f in (PACKAGE_DIR, PACKAGE_DIR.parent) if (d := f / "templates").is_dir())
        ],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", TEMPLATE_LOADERS)],
            "builtins": ["django.templatetags.static", "bunco_night.web.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True
USE_I18N = False
try:
    TIME_ZONE = tzlocal.get_localzone_name() or "UTC"
except LookupError:
    # Windows has a zone that is newer than tzlocal, which is no reason to miss a party.
    TIME_ZONE = "UTC"

AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "admin:login"
LOGIN_REDIRECT_URL = "admin:index"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "admin/locked_out.html"
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_ADMIN = False

# "no-referrer" would also drop the Origin header, and the admin's forms would fail with 403.
SECURE_REFERRER_POLICY = "strict-origin"
# Browsers ignore this header on plain HTTP, and complain about it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if SESSION_COOKIE_SECURE else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}
# Room for 5,000 pasted names, and for every box of their cards in one save.
DATA_UPLOAD_MAX_MEMORY_SIZE = 8 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 36_000

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {
        "terminal": {"()": "bunco_night.hosting.logs.to_terminal", "level": "WARNING"},
        "file": {"()": "bunco_night.hosting.logs.to_file", "folder": DATA_DIR},
    },
    "root": {"handlers": ["terminal", "file"], "level": "WARNING"},
    "loggers": {
        # A refusal is an answer, not news for the host's terminal.
        "django": {"handlers": [], "level": "ERROR"},
        "bs4": {"level": "ERROR"},
        "bunco_night": {"level": "INFO"},
    },
}
