"""Names of guests, parties and tables."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.places import HEAD_TABLE
from tables.rules.refusal import Refusal

GHOST_NAME = "Ghost"
# Letters that have no accent to take off, and apostrophes, which nobody types in a hurry.
AS_TYPED = str.maketrans("øłđ\u0131", "oldi", "'\u2019")
THREE_TABLES = ("Head table", "Middle table", "Third table")


def clean_name(text: str) -> str:
    name = text.strip(" \N{NO-BREAK SPACE}")
    if len(name) > MAX_NAME_LENGTH:
        raise Refusal(f"The name {name[:20]!r}… is over the limit of {MAX_NAME_LENGTH} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
        raise Refusal(f"The name {name!r} has a control character in it.")
    if not name.strip():
        raise Refusal("A name cannot be empty.")
    return name


def name_key(name: str) -> str:
    """Equal for two names that differ only in letter case, spacing or how an accent is encoded."""
    return " ".join(unicodedata.normalize("NFC", name).casefold().split())


def search_key(name: str) -> str:
    """For finding and alphabetizing: "zoe" finds Zoë, and "oneil" finds O'Neil."""
    letters = unicodedata.normalize("NFKD", name_key(name)).translate(AS_TYPED)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def told_apart(names: Sequence[str], taken: Iterable[str] = ()) -> list[str]:
    """Number each repeat, so that a second Linda becomes "Linda (2)"."""
    used = set(map(name_key, taken))
    reserved = set(map(name_key, names))
    repeats: Counter[str] = Counter()
    distinct = []
    for name in names:
        candidate = name
        while name_key(candidate) in used or (
            candidate != name and name_key(candidate) in reserved
        ):
            repeats[name_key(name)] += 1
            suffix = f" ({repeats[name_key(name)] + 1})"
            candidate = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        used.add(name_key(candidate))
        distinct.append(candidate)
    return distinct


def unnumbered(name: str) -> str:
    """The name as it was before `told_apart`."""
    return re.sub(r" \(\d+\)$", "", name)


def table_name(number: int, table_count: int, chosen: Sequence[str] = ()) -> str:
    if number <= len(chosen):
        return chosen[number - 1]
    if number <= table_count == len(THREE_TABLES):
        return THREE_TABLES[number - 1]
    return THREE_TABLES[0] if number == HEAD_TABLE else f"Table {number}"


def listed(names: Sequence[str], most: int = 8) -> str:
    """Names as a sentence has them: "Ann, Bea and Cleo"."""
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count:,} {one if count == 1 else many or one + 's'}"
