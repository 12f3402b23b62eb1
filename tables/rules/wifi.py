"""The party's Wi-Fi, which a code can join a phone to."""

import re

from tables.rules.refusal import Refusal

MAX_NAME_BYTES = 32
SHORTEST_PASSWORD, LONGEST_PASSWORD = 8, 64


def as_broadcast(name: str) -> str:
    """An iPhone names its hotspot with a curly apostrophe, which a laptop's keyboard lacks."""
    return re.sub("'(?=s? iP(hone|ad))", "\N{RIGHT SINGLE QUOTATION MARK}", name.strip())


def check_wifi(name: str, password: str) -> None:
    """The limits are Wi-Fi's own, so anything beyond them is a slip."""
    if not name:
        raise Refusal("Type the Wi-Fi's name, as a phone lists it.")
    if len(name.encode()) > MAX_NAME_BYTES:
        raise Refusal(f"A Wi-Fi name has at most {MAX_NAME_BYTES} plain letters. That is too long.")
    if password and not SHORTEST_PASSWORD <= len(password) <= LONGEST_PASSWORD:
        raise Refusal(
            f"A Wi-Fi password has {SHORTEST_PASSWORD} to {LONGEST_PASSWORD} characters. "
            "Leave it empty if there is none."
        )
