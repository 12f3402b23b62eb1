"""From bytes to a party that is known to be good, without touching the database."""

from dataclasses import dataclass, replace
from datetime import date
from enum import StrEnum
from itertools import chain, islice
from typing import IO, Any, get_type_hints

import msgspec

from awards.models import MAX_CURRENCY_LENGTH
from awards.rules.plans import AwardPlan
from awards.rules.pot import PotTerms, check_money
from bunco_night.party_file.benefit import NO_BENEFIT, Benefit, read_benefit
from bunco_night.party_file.dates import read_date
from bunco_night.party_file.doubts import unseen_names, winners_on_lower_totals
from bunco_night.party_file.outline import Outline, check_outline
from bunco_night.party_file.paper_night import check_paper_night
from bunco_night.party_file.places import at, choice, with_line_number
from bunco_night.party_file.reading_awards import read_plans
from bunco_night.party_file.reading_rounds import (
    GuestIndex,
    check_no_ghost_is_left_out,
    read_rounds,
)
from bunco_night.party_file.schema import PartyItem
from bunco_night.party_file.shapes import read_as
from bunco_night.party_file.tickets import check_tickets
from scoring.rules.round_play import RoundPlay
from scoring.rules.taps import GIFT, WIN
from scoring.rules.ways import WAYS
from tables.rules.house_rules import OPTIONS, HouseRules
from tables.rules.limits import MAX_PARTY_FILE_BYTES, MEGABYTE
from tables.rules.names import clean_name
from tables.rules.options import Kind, Scoring
from tables.rules.refusal import Refusal
from tables.rules.seating import MIN_PLAYERS, check_head_count
from tables.rules.words import checked_message

OPTION_TYPES = get_type_hints(HouseRules)
# Those that every system can show in any time zone.
HISTORY_YEARS = range(1970, 3000)
MOST_WARNINGS = 10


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
    benefit: Benefit = NO_BENEFIT


def read_party_file(file: IO[bytes]) -> CheckedParty:
    item, unknown = _decode(file)
    rules = _rules_from(item.rules or {})
    guests = GuestIndex(item.guests)
    _check_labels(item, guests)
    check_tickets(item, guests)
    with at("date"):
        day = read_date(item.date) if item.date else None
    with at("pot"):
        pot = PotTerms(*msgspec.structs.astuple(item.pot)) if item.pot else None
    plans = read_plans(item.awards, _as_recorded(item, rules), guests)
    if rules.has_ghosts and "ghosts" not in map(_option_named, item.rules or ()):
        check_no_ghost_is_left_out(item.rounds)
    rounds = read_rounds(item.rounds, rules, guests)
    check_paper_night(item, rules)
    playing = _playing(item, rules, rounds)
    warnings = [f"Ignored the unknown key {key[:40]!r}." for key in unknown[:MOST_WARNINGS]]
    doubts = chain(unseen_names(guests.names), winners_on_lower_totals(rounds))
    warnings += islice(doubts, MOST_WARNINGS)
    return CheckedParty(
        item, day, rules, guests, playing, pot, plans, rounds, warnings, read_benefit(item)
    )


def read_rules(text: str) -> HouseRules:
    try:
        return _rules_from(msgspec.json.decode(text, type=dict[str, object]))
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        raise Refusal('The rules must be JSON, such as {"games": 2}.') from None


def json_object_in(file: IO[bytes], kind: str) -> tuple[bytes, Outline]:
    """The file as UTF-8, and its keys. `kind` is what it should be, such as "a party file"."""
    # Imported late, so that it adds nothing to the wait for the first page.
    from bs4 import UnicodeDammit

    data = file.read(MAX_PARTY_FILE_BYTES + 1)
    if len(data) > MAX_PARTY_FILE_BYTES:
        raise Refusal(f"The file is over the limit of {MAX_PARTY_FILE_BYTES // MEGABYTE} MB.")
    data = (UnicodeDammit(data, user_encodings=["utf-8", "cp1252"]).unicode_markup or "").encode()
    if not data or data.isspace():
        raise Refusal("The file is not JSON: it is empty.")
    if not data.lstrip().startswith(b"{"):
        raise Refusal(
            f"This is not {kind}: it is not JSON that begins with a curly bracket. "
            "If it is a guest list, open a party and upload it there."
        )
    if b"\0" in data:
        raise Refusal("The file is damaged, or is not UTF-8 text. Save it as UTF-8 JSON.")
    try:
        return data, msgspec.json.decode(data, type=Outline)
    except msgspec.DecodeError as error:
        raise Refusal(f"The file is not JSON: {with_line_number(error, data)}.") from None
    except RecursionError:
        raise Refusal(f"This is not {kind}: its brackets are nested too deeply.") from None


def _decode(file: IO[bytes]) -> tuple[PartyItem, list[str]]:
    data, outline = json_object_in(file, "a party file")
    check_outline(outline)
    with at("This is not a party file"):
        item = read_as(data, PartyItem)
    return item, [key for key in outline if key not in PartyItem.__struct_fields__]


def _as_recorded(item: PartyItem, rules: HouseRules) -> HouseRules:
    """A file that has counted Minis can decide the usual award for them, whatever its `scoring`."""
    typed = any(guest.card and guest.card.minis for guest in item.guests)
    tapped = any(entry.kind == Kind.MINI for played in item.rounds for entry in played.entries)
    return replace(rules, scoring=Scoring.ROLLS) if typed or tapped else rules


def _rules_from(given: dict[str, object]) -> HouseRules:
    options = {}
    for key, value in given.items():
        option = _option_named(key)
        if option not in OPTIONS:
            raise Refusal(f"rules: {key[:40]!r} is not a rule. They are {', '.join(OPTIONS)}.")
        with at(f"rules, {option}"):
            options[option] = _option(option, value)
    return HouseRules(**options)


def _option_named(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _option(option: str, value: object) -> Any:
    wanted, given = OPTION_TYPES[option], msgspec.json.encode(value)
    if option == "traveler":
        kinds = [choice(Kind, word) for word in read_as(given, list[str])]
        return tuple(dict.fromkeys(kinds))
    if isinstance(wanted, type) and issubclass(wanted, StrEnum):
        return choice(wanted, read_as(given, str))
    return read_as(given, wanted)


def _check_labels(item: PartyItem, guests: GuestIndex) -> None:
    with at("name"):
        clean_name(item.name)
    with at("group"):
        clean_name(item.group or item.name)
    with at("table_names"):
        for name in item.table_names:
            clean_name(name)
    with at("paid_away"):
        for name in item.paid_away:
            clean_name(name)
    check_currency(item.currency)
    for guest in item.guests:
        for key in ("table", "listed_as", "note"):
            if isinstance(label := getattr(guest, key), str) and (label or key == "table"):
                with at(f"guests, {guest.name}, {key}"):
                    clean_name(label)
        if guest.amount is not None:
            with at(f"guests, {guest.name}"):
                check_money("The amount", guest.amount)
    with at("message"):
        checked_message(item.message)
    with at("handover"):
        guests.find(item.handover.guest if item.handover else None)
    with at("traveler"):
        guests.find(item.traveler)
    with at("uncounted"):
        for tap in item.uncounted:
            guests.find(tap.guest)
            guests.find(tap.co_winner)
            if tap.kind not in (WIN, GIFT):
                choice(Kind, tap.kind)
            _check_line(tap.reason)
    for number, change in enumerate(item.history, 1):
        with at(f"history {number}"):
            _check_line(change.text)
            if change.at.year not in HISTORY_YEARS:
                raise Refusal(f"The year {change.at.year} cannot be right.")


def check_currency(symbol: str) -> None:
    if len(symbol) > MAX_CURRENCY_LENGTH or not symbol.isprintable():
        raise Refusal(f"currency: give a symbol of at most {MAX_CURRENCY_LENGTH} characters.")


def _check_line(text: str) -> None:
    if "\0" in text:
        raise Refusal("The line has a control character in it.")


def _playing(item: PartyItem, rules: HouseRules, rounds: list[RoundPlay]) -> set[int]:
    playing = {
        position
        for position, guest in enumerate(item.guests, 1)
        if guest.playing
        or (guest.playing is None and (not rounds or position in rounds[-1].places))
    }
    last = WAYS[rules.scoring].on_pads(rounds[-1] if rounds else None)
    seats_another = last and last.complete and not item.ended and last.number < rules.round_count
    with at("guests"):
        check_head_count(rules, len(playing) if seats_another else max(len(playing), MIN_PLAYERS))
    return playing
