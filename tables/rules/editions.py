"""When a detail changed, so that the later of two copies of a group can be told."""

from datetime import datetime

MICROSECONDS = 1_000_000
# In the place of a detail's digest, until the group's file is next written or read.
UNDIGESTED = ""


def moment_after(earlier: int, now: datetime) -> int:
    """In microseconds since 1970. It is later even if this computer's clock is behind."""
    return max(int(now.timestamp() * MICROSECONDS), earlier + 1)
