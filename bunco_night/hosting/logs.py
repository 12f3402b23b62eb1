import logging
import re

# Half a token's length, so that a link cut short in copying is hidden too.
TOKEN = re.compile(r"[0-9a-f]{16,}")


class WithoutTokens(logging.Formatter):
    """A secret link is a credential, so it stays out of messages and tracebacks alike."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN.sub("<secret>", super().format(record))
