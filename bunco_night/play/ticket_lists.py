"""Uploading a list to a party: what it would change, changing it, and taking that back."""

import secrets
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import msgspec

from awards.queries import load_prizes, load_purse
from awards.rules.pot import NOTHING
from awards.services.money import add_listed_sums
from bunco_night.guest_lists.changes import NOBODY, Change, Changes, Use, with_distinct_names
from bunco_night.guest_lists.comparing import Comparison, Copy, StoredList, added_up
from bunco_night.guest_lists.guest_list import GuestList
from bunco_night.guest_lists.holdings import Holding, ended, taken_back
from bunco_night.guest_lists.listings import extras_in, headings_of, sales_in
from bunco_night.play.holdings import load_holdings, store_changes
from bunco_night.play.namesakes import notes_for
from scoring.queries.nights import load_night
from scoring.services.writing import lock_night
from tables.models import Party, TicketList
from tables.rules.history import Event
from tables.rules.refusal import Refusal
from tables.rules.tickets import Choices
from tables.services.guests import Added
from tables.services.writing import record, writes

_Sums = dict[str, Decimal]


class _Undo(msgspec.Struct):
    key: str
    summary: str
    # Each holding that changed: before, and after.
    changed: list[tuple[Holding, Holding]]
    # Of each list that the copy took the place of.
    extras: dict[int, _Sums]


class Applied(NamedTuple):
    added: Added
    # What the host should know about those who were added.
    advice: str


class LastUpload(NamedTuple):
    key: str
    summary: str


def compare(party: Party, found: GuestList, use: Use) -> Comparison:
    """Nothing is changed. To apply its changes, compare inside the same write."""
    holdings = load_holdings(party)
    stored = party.ticket_lists.defer("undo")
    lists = [StoredList(each.pk, each.headings, _sums(each)) for each in stored]
    comparison = Comparison(holdings, lists, _copy_of(found, []), use)
    # Only now is it known which of the party's guests are namesakes, and not the list's own.
    known = {held.guest_id for held in comparison.known.values()}
    if others := [held.name for held in holdings if held.name and held.guest_id not in known]:
        comparison.copy = _copy_of(found, others)
    return comparison


def likeliest_use(party: Party, found: GuestList) -> Use | None:
    """None where the list has nothing in common with the party, so there is nothing to choose."""
    as_a_copy = compare(party, found, Use.NEWER_COPY)
    if as_a_copy.found:
        return Use.NEWER_COPY if as_a_copy.found >= as_a_copy.lacking else Use.MORE_NAMES
    known = len(compare(party, found, Use.MORE_NAMES).known)
    if known * 2 > min(len(found.guests), party.guests.count()):
        return Use.MORE_NAMES if party.ticket_lists.exists() else Use.NEWER_COPY
    return Use.ANOTHER_LIST if known or as_a_copy.replaces else None


def taken_before_and_after(party: Party, changes: Changes) -> tuple[Decimal, Decimal]:
    accounts = load_prizes(party, load_night(party)).accounts
    before = accounts.taken if accounts else NOTHING
    return before, before + changes.more_taken(load_purse(party).buy_in or NOTHING)


def remembered_choices(party: Party, first_row: Set[str], headings: Set[str]) -> Choices:
    """Those made for the latest list that had most of these headings, or had none either.

    `first_row` has the headings or, where none were recognized, what the host may say they are.
    """
    for stored in party.ticket_lists.defer("undo").reverse():
        shared = len(first_row & set(stored.headings))
        if shared * 2 > len(stored.headings) or not (stored.headings or headings):
            return msgspec.convert(stored.choices, Choices)
    return Choices()


@writes
def apply_list(
    party: Party, changes: Changes, headings: Sequence[str], choices: Choices | None = None
) -> Applied:
    before = _by_id(load_holdings(party, lock_night(party)))
    replaced = party.ticket_lists.in_bulk(changes.replaces)
    extras = {pk: _sums(stored) for pk, stored in replaced.items()}
    kept = replaced[changes.replaces[0]] if replaced else TicketList.objects.create(party=party)
    added, advice, stored = store_changes(party, changes.tickets, kept.pk)
    add_listed_sums(party, changes.ledger)
    party.ticket_lists.filter(pk__in=replaced).update(extras={})
    kept.headings = list(headings)
    kept.choices = kept.choices if choices is None else msgspec.to_builtins(choices)
    kept.extras = msgspec.to_builtins(changes.extras_after)
    if changes.summary:
        after = _by_id(load_holdings(party, lock_night(party)))
        pairs = [
            (before.get(_id_of(each.before), NOBODY), after.get(_id_of(held), NOBODY))
            for each, held in zip(changes.tickets, stored, strict=True)
        ]
        # A spare's buyer may have the same name as before, and be somebody else.
        changed = [(old, new) for old, new in pairs if old != new or not old.name]
        party.ticket_lists.update(undo="")
        undo = _Undo(secrets.token_hex(8), changes.summary, changed, extras)
        kept.undo = msgspec.json.encode(undo).decode()
        if replaced or any(each.before != NOBODY for each in changes.tickets):
            record(party, Event.UPDATED_FROM_A_LIST.of(changes=changes.summary))
    kept.save()
    return Applied(added, advice)


def last_upload(party: Party) -> LastUpload | None:
    """The one that can be undone."""
    stored = party.ticket_lists.exclude(undo="").first()
    undo = msgspec.json.decode(stored.undo, type=_Undo) if stored else None
    return LastUpload(undo.key, undo.summary) if undo else None


@writes
def undo_upload(party: Party, key: str) -> str:
    """Whatever a person has done since stands."""
    stored = party.ticket_lists.exclude(undo="").first()
    undo = msgspec.json.decode(stored.undo, type=_Undo) if stored else None
    if stored is None or undo is None or undo.key != key:
        raise Refusal("That upload has been undone already, or another has followed it.")
    holdings = load_holdings(party, lock_night(party))
    now = _by_id(holdings)
    changes = [change for pair in undo.changed if (change := _undoing(*pair, now))]
    names = {
        at: after.name
        for at, (held, after, *_) in enumerate(changes)
        if after.name not in ("", held.name)
    }
    store_changes(party, with_distinct_names(changes, names, holdings), stored.pk)
    sums = Changes([], [], _sums(stored), added_up(list(undo.extras.values())))
    add_listed_sums(party, sums.ledger)
    party.ticket_lists.filter(pk=stored.pk).update(undo="", extras={})
    for pk, extras in undo.extras.items():
        party.ticket_lists.filter(pk=pk).update(extras=msgspec.to_builtins(extras))
    return record(party, Event.UNDID_A_LIST.of(changes=undo.summary))


def _undoing(before: Holding, after: Holding, party: Mapping[object, Holding]) -> Change | None:
    if after == NOBODY:
        return Change(NOBODY, msgspec.structs.replace(before, ticket_id=None, guest_id=None))
    if (now := party.get(_id_of(after))) is None:
        return None
    return Change(now, ended(now) if before == NOBODY else taken_back(before, after, now))


def _copy_of(found: GuestList, others: Sequence[str]) -> Copy:
    """`others` are the names of the party's guests who are not on the list."""
    left_out = found.left_out
    notes = notes_for(replace(found, guests=[*found.guests, *left_out], skipped=[]), others)
    coming = sales_in(found.guests, notes[: len(found.guests)])
    left_out_sales = sales_in(left_out, notes[len(found.guests) :])
    return Copy(coming, left_out_sales, headings_of(found), extras_in(found))


def _sums(stored: TicketList) -> _Sums:
    return msgspec.convert(stored.extras, _Sums)


def _id_of(held: Holding) -> object:
    return ("ticket", held.ticket_id) if held.ticket_id else ("guest", held.guest_id)


def _by_id(holdings: Sequence[Holding]) -> dict[object, Holding]:
    return {_id_of(held): held for held in holdings}
