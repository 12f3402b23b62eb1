import logging
import re

from django.db import OperationalError

# Half a token's length, so that a link cut short in copying is hidden too.
TOKEN = re.compile(r"[0-9a-f]{16,}")

logger = logging.getLogger("bunco_night")


class WithoutTokens(logging.Formatter):
    """A secret link is a credential, so it stays out of messages and tracebacks alike."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub("<secret>", super().format(record))


def log_failure(work: str, error: Exception) -> None:
    """For background work, which tries again. A database outage needs no traceback."""
    cause = str(error).partition("\n")[0]
    details = None if isinstance(error, OperationalError) else error
    logger.error("%s failed, and will be tried again: %s", work, cause, exc_info=details)
