"""A first skim of a party file, so that one over a limit is refused before it fills the memory."""

from collections import Counter
from difflib import get_close_matches
from typing import TypeVar

import msgspec

from awards.rules.accounts import check_line_count
from awards.rules.plans import check_award_count
from awards.rules.sponsors import check_sponsor_count
from bunco_night.party_file.places import at
from bunco_night.party_file.schema import FORMAT, GROUP_FORMAT, PartyItem
from bunco_night.party_file.shapes import read_as
from tables.rules.house_rules import MAX_TARGETS, RANGES
from tables.rules.limits import MAX_ENTRIES_AT_A_TABLE
from tables.rules.refusal import Refusal
from tables.services.guests import check_room_for

# The file's keys, each with its value still unread.
Outline = dict[str, msgspec.Raw]
Item = TypeVar("Item")

MOST_ROUNDS = RANGES["games"][1] * MAX_TARGETS
# Far more than every rule takes, however they are indented.
MOST_BYTES_OF_RULES = 100_000


class Unread(msgspec.Struct, gc=False):
    """Stands for any object, in the fewest bytes."""


class EntryOutline(msgspec.Struct, gc=False):
    table: int


class RoundOutline(msgspec.Struct, gc=False):
    entries: tuple[EntryOutline, ...] = ()


def check_outline(outline: Outline) -> None:
    if bytes(outline.get("format", b"")) == msgspec.json.encode(GROUP_FORMAT):
        raise Refusal("This is a whole group's file. Upload it under Groups, or use import_group.")
    for key in [key for key in outline if key not in PartyItem.__struct_fields__][:100]:
        meant = get_close_matches(key[:40].lower(), PartyItem.__struct_fields__, 1, cutoff=0.8)
        if meant and meant[0] not in outline:
            raise Refusal(f"The key {key[:40]!r} is unknown. Did you mean {meant[0]!r}?")
    _check_format(outline)
    if len(outline.get("rules", b"")) > MOST_BYTES_OF_RULES:
        raise Refusal("rules: this is far longer than any set of rules can be.")
    with at("guests"):
        check_room_for(len(_skim(outline, "guests", list[Unread])))
    with at("awards"):
        check_award_count(len(_skim(outline, "awards", list[Unread])))
    with at("sponsors"):
        check_sponsor_count(len(_skim(outline, "sponsors", list[Unread])))
    with at("ledger"):
        check_line_count(len(_skim(outline, "ledger", list[Unread])))
    _check_rounds(_skim(outline, "rounds", list[RoundOutline]))


def _check_format(outline: Outline) -> None:
    if "format" not in outline:
        raise Refusal(f'This is not a party file: it has no "format": "{FORMAT}".')
    with at("format"):
        found = read_as(outline["format"], str)
        if found.strip().lower() != FORMAT:
            raise Refusal(f"expected {FORMAT!r}, but the file has {found[:40]!r}.")


def _check_rounds(rounds: list[RoundOutline]) -> None:
    if len(rounds) > MOST_ROUNDS:
        raise Refusal(
            f"rounds: there are {len(rounds):,}, but the games hold {MOST_ROUNDS} at most."
        )
    for number, played in enumerate(rounds, 1):
        for table, count in Counter([entry.table for entry in played.entries]).most_common(1):
            if count > MAX_ENTRIES_AT_A_TABLE:
                raise Refusal(
                    f"Round {number}, table {table}: {count:,} entries is over the limit of "
                    f"{MAX_ENTRIES_AT_A_TABLE:,} at one table in one round."
                )


def _skim(outline: Outline, key: str, shape: type[list[Item]]) -> list[Item]:
    try:
        return msgspec.json.decode(outline.get(key, b"[]"), type=shape, strict=False)
    except msgspec.ValidationError:
        # The full reading meets the same fault, and can name its place.
        return []
