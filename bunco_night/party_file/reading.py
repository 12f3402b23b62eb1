"""From bytes to a party that is known to be good, without touching the database."""

import json
from collections import Counter
from dataclasses import dataclass
from datetime import date
from difflib import get_close_matches
from enum import StrEnum
from typing import IO, Any, get_type_hints

import msgspec

from awards.models import MAX_CURRENCY_LENGTH
from awards.rules.plans import AwardPlan
from awards.rules.pot import PotTerms
from bunco_night.party_file.dates import read_date
from bunco_night.party_file.places import at, choice, in_words
from bunco_night.party_file.reading_awards import read_plans
from bunco_night.party_file.reading_rounds import GuestIndex, read_rounds
from bunco_night.party_file.schema import FORMAT, PartyItem
from scoring.rules.round_play import RoundPlay
from tables.rules.house_rules import OPTIONS, HouseRules
from tables.rules.limits import MAX_ENTRIES_AT_A_TABLE, MAX_PARTY_FILE_BYTES, MEGABYTE
from tables.rules.names import clean_name
from tables.rules.options import Kind
from tables.rules.refusal import Refusal
from tables.rules.seating import MIN_PLAYERS, check_head_count
from tables.services.guests import check_room_for

OPTION_TYPES = get_type_hints(HouseRules)


@dataclass(frozen=True)
class CheckedParty:
    """A file's contents. Until they are stored, guests are known by their position in its list."""

    item: PartyItem
    date: date | None
    rules: HouseRules
    guests: GuestIndex
    playing: set[int]
    pot: PotTerms | None
    plans: list[AwardPlan]
    rounds: list[RoundPlay]
    warnings: list[str]


def read_party_file(file: IO[bytes]) -> CheckedParty:
    item, unknown = _decode(file)
    _check_limits(item)
    rules = _rules_from(item.rules or {})
    guests = GuestIndex(item.guests)
    _check_labels(item, guests)
    with at("date"):
        day = read_date(item.date) if item.date else None
    with at("pot"):
        pot = PotTerms(*msgspec.structs.astuple(item.pot)) if item.pot else None
    plans = read_plans(item.awards, rules, guests)
    rounds = read_rounds(item.rounds, rules, guests)
    playing = _playing(item, rules, rounds)
    warnings = [f"Ignored the unknown key {key[:40]!r}." for key in unknown[:10]]
    return CheckedParty(item, day, rules, guests, playing, pot, plans, rounds, warnings)


def read_rules(text: str) -> HouseRules:
    try:
        return _rules_from(msgspec.json.decode(text, type=dict[str, object]))
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(f'The rules must be JSON, such as {{"games": 2}}: {error}') from None


def _decode(file: IO[bytes]) -> tuple[PartyItem, list[str]]:
    data = file.read(MAX_PARTY_FILE_BYTES + 1)
    if len(data) > MAX_PARTY_FILE_BYTES:
        raise Refusal(f"The file is over the limit of {MAX_PARTY_FILE_BYTES // MEGABYTE} MB.")
    try:
        data = data.decode(json.detect_encoding(data)).encode()
        outline = msgspec.json.decode(data, type=dict[str, msgspec.Raw])
        _check_outline(outline)
        item = msgspec.json.decode(data, type=PartyItem, strict=False)
    except UnicodeError:
        raise Refusal("The file is not UTF-8 text. Save it as UTF-8 JSON.") from None
    except msgspec.ValidationError as error:
        raise Refusal(f"This is not a party file: {in_words(error)}") from None
    except (msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"The file is not JSON: {error}.") from None
    return item, [key for key in outline if key not in PartyItem.__struct_fields__]


def _check_outline(outline: dict[str, msgspec.Raw]) -> None:
    for key in list(outline)[:100]:
        meant = get_close_matches(key[:40].lower(), PartyItem.__struct_fields__, 1, cutoff=0.8)
        if meant and meant[0] not in outline:
            raise Refusal(f"The key {key[:40]!r} is unknown. Did you mean {meant[0]!r}?")
    found = msgspec.json.decode(outline.get("format", b"null"))
    if not isinstance(found, str) or found.strip().lower() != FORMAT:
        raise Refusal(f"format: expected {FORMAT!r}, but the file has {str(found)[:40]!r}.")


def _check_limits(item: PartyItem) -> None:
    """Before any slower check, so that a file over a limit is refused at once."""
    with at("guests"):
        check_room_for(len(item.guests))
    for number, played in enumerate(item.rounds, 1):
        for table, count in Counter([entry.table for entry in played.entries]).most_common(1):
            if count > MAX_ENTRIES_AT_A_TABLE:
                raise Refusal(
                    f"Round {number}, table {table}: {count:,} entries is over the limit of "
                    f"{MAX_ENTRIES_AT_A_TABLE:,} at one table in one round."
                )


def _rules_from(given: dict[str, object]) -> HouseRules:
    options = {}
    for key, value in given.items():
        option = key.strip().lower().replace("-", "_").replace(" ", "_")
        if option not in OPTIONS:
            raise Refusal(f"rules: {key[:40]!r} is not a rule. They are {', '.join(OPTIONS)}.")
        with at(f"rules, {option}"):
            options[option] = _option(option, value)
    return HouseRules(**options)


def _option(option: str, value: object) -> Any:
    wanted = OPTION_TYPES[option]
    if option == "traveler":
        kinds = [choice(Kind, word) for word in msgspec.convert(value, list[str])]
        return tuple(dict.fromkeys(kinds))
    if isinstance(wanted, type) and issubclass(wanted, StrEnum):
        return choice(wanted, msgspec.convert(value, str))
    return msgspec.convert(value, wanted, strict=False)


def _check_labels(item: PartyItem, guests: GuestIndex) -> None:
    with at("name"):
        clean_name(item.name)
    with at("group"):
        clean_name(item.group or item.name)
    with at("table_names"):
        check_room_for(len(item.table_names))
        for name in item.table_names:
            clean_name(name)
    if len(item.currency) > MAX_CURRENCY_LENGTH or not item.currency.isprintable():
        raise Refusal(f"currency: give a symbol of at most {MAX_CURRENCY_LENGTH} characters.")
    with at("handover"):
        guests.find(item.handover.guest if item.handover else None)
    with at("uncounted"):
        for tap in item.uncounted:
            guests.find(tap.guest)
            choice(Kind, tap.kind)
    texts = [*(change.text for change in item.history), *(tap.reason for tap in item.uncounted)]
    if any("\0" in text for text in texts):
        raise Refusal("history: a line has a control character in it.")


def _playing(item: PartyItem, rules: HouseRules, rounds: list[RoundPlay]) -> set[int]:
    playing = {
        position
        for position, guest in enumerate(item.guests, 1)
        if guest.playing
        or (guest.playing is None and (not rounds or position in rounds[-1].places))
    }
    with at("guests"):
        check_head_count(rules, len(playing) if rounds else max(len(playing), MIN_PLAYERS))
    return playing
