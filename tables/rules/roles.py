from enum import StrEnum


class Role(StrEnum):
    """What a secret link lets its holder do."""

    HOST = "host"
    SCOREKEEPER = "scorekeeper"
    GUEST = "guest"
    DOOR = "door"
