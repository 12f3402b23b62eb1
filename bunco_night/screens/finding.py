from typing import NamedTuple

from scoring.rules.night import Night
from tables.rules.names import search_key

MOST_LISTED = 60


class Found(NamedTuple):
    guests: list[int]
    not_listed: int


def alphabetical(night: Night) -> list[int]:
    return sorted(night.guests, key=lambda guest: search_key(night.name(guest)))


def find_guests(night: Night, typed: str) -> Found:
    """Guests whose names hold every word typed, in any case and with or without accents."""
    words = search_key(typed).split()
    keyed = [(search_key(player.name), guest) for guest, player in night.guests.items()]
    matches = [(key, guest) for key, guest in keyed if all(word in key for word in words)]
    matches.sort(key=lambda match: (_distance(match[0], words), match[0]))
    return Found([guest for _, guest in matches[:MOST_LISTED]], max(len(matches) - MOST_LISTED, 0))


def _distance(name: str, words: list[str]) -> int:
    """For "an": Ann, then Sue Anders, then Joan."""
    if name.startswith(" ".join(words)):
        return 0
    parts = name.replace("-", " ").split()
    return 1 if all(any(part.startswith(word) for part in parts) for word in words) else 2
