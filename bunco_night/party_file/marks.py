"""What the schema says about a key, and going through a file's contents by it."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Annotated, Any

import msgspec
from msgspec import Meta, inspect

Json = dict[str, Any]

# A key of this type follows its guest through a renaming.
GuestName = Annotated[str, Meta(extra={"guest": True})]
# Marks a key that can differ between two copies of a night that was played alike.
BESIDE_THE_PLAY = Meta(extra={"beside": True})

# The optional keys that the first digests were made with. Those are stored, so this never changes.
_ALWAYS_DIGESTED = {
    "PartyItem": "date rules table_names pot currency awards rounds handover uncounted ended "
    "hide_leaders practice traveler called ledger sponsors board tables_named_for message "
    "break_after",
    "GuestItem": "paid checked_in computer playing amount card table stays spare_tickets",
    "CardItem": "wins losses buncos minis wipeouts points unchecked",
    "PotItem": "buy_in held_back round_to",
    "AwardItem": "title ties chosen prize among finalists",
    "PrizeItem": "amount percent rest gift",
    "RoundItem": "entries undone bell_after seconds_left withdrawn",
    "TableItem": "finished declared first_roller skipped",
    "DeclaredItem": "totals",
    "EntryItem": "kind dice rolled_at left_by",
    "HandoverItem": "after",
    "UncountedItem": "undoes",
    "CalledItem": "rung seconds_left",
    "SponsorItem": "message logo",
    "HouseRules": "games targets format goal bunco_points mini_points two_points mini_ends_turn "
    "wipeout bell timer_seconds after_bell movement partners ghost_credit traveler one_prize_each "
    "scoring section_tables mini_word traveler_word game_word other_rules",
    "AwardPlan": "prize chosen award_id among shown finalists",
    "Prize": "value gift",
    "PotTerms": "buy_in held_back round_to",
}


def rename_guests(content: Json, shape: type, new_name: Callable[[str], str | None]) -> None:
    def renamed(value: Any) -> Any:
        if isinstance(value, list | tuple):
            return [renamed(each) for each in value]
        return new_name(value) if isinstance(value, str) else value

    for key, holders in _keys_in(content, shape, lambda key: key.marks == {"guest"}):
        for holder in holders:
            if value := holder.get(key.name):
                holder[key.name] = renamed(value)


def drop_what_is_beside_the_play(content: Json, shape: type) -> None:
    for key, holders in _keys_in(content, shape, lambda key: "beside" in key.marks):
        for holder in holders:
            holder.pop(key.name, None)


def drop_unused_later_keys(content: Json, shape: type) -> None:
    """So that a new key changes no digest until it is used."""
    for key, holders in _keys_in(content, shape, lambda key: key.later_default is not None):
        for holder in holders:
            if msgspec.json.encode(holder.get(key.name)) == key.later_default:
                holder.pop(key.name, None)


class _Key(msgspec.Struct):
    name: str
    marks: set[str]
    # As JSON. None for a key that is required, or always digested.
    later_default: bytes | None
    # Those of the objects that it holds.
    keys: "list[_Key]"

    def leads_to(self, wanted: Callable[["_Key"], bool]) -> bool:
        return any(wanted(key) or key.leads_to(wanted) for key in self.keys)


def _keys_in(
    content: Json, shape: type, wanted: Callable[[_Key], bool]
) -> Iterator[tuple[_Key, list[Json]]]:
    """Each wanted key at any depth, with all the objects that may hold it."""
    unvisited = [(_keys_of(shape), [content])]
    while unvisited:
        keys, holders = unvisited.pop()
        for key in keys:
            if wanted(key):
                yield key, holders
            if key.leads_to(wanted):
                unvisited.append((key.keys, _objects([each.get(key.name) for each in holders])))


def _objects(values: Any) -> list[Json]:
    found = [value for value in values if isinstance(value, dict)]
    lists = (value for value in values if isinstance(value, list | tuple))
    return found + [each for items in lists for each in _objects(items)]


@cache
def _keys_of(shape: type) -> list[_Key]:
    return _keys(inspect.type_info(shape))


def _keys(shape: inspect.Type) -> list[_Key]:
    return [
        _Key(field.encode_name, _marks(field.type), _later_default(part, field), _keys(field.type))
        for part in _parts(shape)
        if isinstance(part, inspect.StructType | inspect.DataclassType)
        for field in part.fields
    ]


def _marks(shape: inspect.Type) -> set[str]:
    notes = [part for part in _parts(shape) if isinstance(part, inspect.Metadata)]
    return {mark for note in notes for mark in note.extra or ()}


def _later_default(
    owner: inspect.StructType | inspect.DataclassType, field: inspect.Field
) -> bytes | None:
    if field.required or field.name in _ALWAYS_DIGESTED.get(owner.cls.__name__, "").split():
        return None
    made = field.default_factory
    return msgspec.json.encode(field.default if made is msgspec.NODEFAULT else made())


def _parts(shape: inspect.Type) -> Iterator[inspect.Type]:
    """The shape, and those that it is a list of or a choice between."""
    yield shape
    match shape:
        case inspect.Metadata(type=inner) | inspect.CollectionType(item_type=inner):
            yield from _parts(inner)
        case inspect.UnionType(types=inners) | inspect.TupleType(item_types=inners):
            for inner in inners:
                yield from _parts(inner)
