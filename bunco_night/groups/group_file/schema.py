"""The shape of a group's file. docs/party-file.md describes it for other programs."""

from datetime import date, datetime, time
from decimal import Decimal
from typing import Annotated, Any
from uuid import UUID

from msgspec import Meta, Raw, Struct

from bunco_night.groups.past.dates import YEARS
from scoring.rules.typed_cards import MAX_FIGURE
from tables.models.group import END_OF_THE_ROTA, MAX_PLACE_LENGTH
from tables.rules.house_rules import RANGES
from tables.rules.limits import MAX_AWARDS, MAX_GUESTS
from tables.rules.members import Membership

MOST_VERSIONS = 500
MOST_LINES = 20_000

Place = Annotated[str, Meta(max_length=MAX_PLACE_LENGTH)]
Label = Annotated[str, Meta(max_length=64)]
# In microseconds since 1970.
_Moment = Annotated[int, Meta(ge=0, le=10**18)]
# When each detail last changed. One that is left out never has.
Edited = dict[str, _Moment]


class Section(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """An unknown key is refused, since a misspelt one would silently lose what it held."""


class MemberItem(Section):
    key: UUID
    name: str
    membership: Membership
    hosts: bool = True
    stays: bool = False
    address: Place = ""
    provisional: bool = False
    turn: Annotated[int, Meta(ge=0, le=END_OF_THE_ROTA)] = END_OF_THE_ROTA
    turns_credited: Annotated[int, Meta(ge=-10_000, le=10_000)] = 0
    merged_keys: Annotated[tuple[UUID, ...], Meta(max_length=MAX_GUESTS)] = ()
    edited: Edited = {}

    @property
    def keys(self) -> tuple[UUID, ...]:
        return (self.key, *self.merged_keys)


class ReplyItem(Section):
    member: UUID
    coming: bool
    substitute: UUID | None = None
    at: _Moment = 0


class InvitationItem(Section):
    starts: Annotated[time, Meta(tz=False)]
    games: Annotated[int, Meta(ge=RANGES["games"][0], le=RANGES["games"][1])]
    hostess: UUID | None = None
    place: Place = ""
    moved_from: date | None = None
    sets_customs: bool = False
    replies: Annotated[tuple[ReplyItem, ...], Meta(max_length=MAX_GUESTS)] = ()
    edited: Edited = {}


class NightItem(Section):
    key: UUID
    # Every version that this copy descends from, ending with its own, and what that one held.
    versions: Annotated[tuple[Label, ...], Meta(min_length=1, max_length=MOST_VERSIONS)]
    fingerprint: Label
    created: Annotated[datetime, Meta(tz=True)]
    # Which member each of the party's guests is.
    members: Annotated[tuple[UUID | None, ...], Meta(max_length=MAX_GUESTS)]
    # A party file.
    party: Raw
    finished: bool = False
    awards_revealed: Annotated[int, Meta(ge=0, le=MAX_AWARDS)] | None = None
    entered_later: bool = False
    invitation: InvitationItem | None = None


class KittyItem(Section):
    key: UUID
    day: date
    what: str
    amount: Decimal
    removed: bool = False


class RecordItem(Section):
    key: UUID
    member: UUID
    category: str
    figure: Annotated[int, Meta(ge=1, le=MAX_FIGURE)]
    year: Annotated[int, Meta(ge=YEARS[0], le=YEARS[-1])] | None = None
    removed: bool = False


class GroupItem(Section):
    format: str
    key: UUID
    name: str
    starts: Annotated[time, Meta(tz=False)]
    week: str = ""
    weekday: Annotated[int, Meta(ge=0, le=6)] | None = None
    time_zone: Label = ""
    venue: Place = ""
    customs: dict[str, Any] = {}
    rota_arranged_after: date | None = None
    edited: Edited = {}
    members: tuple[MemberItem, ...] = ()
    kitty: tuple[KittyItem, ...] = ()
    records: tuple[RecordItem, ...] = ()
    removed_nights: tuple[UUID, ...] = ()
    nights: tuple[NightItem, ...] = ()
