"""The shape of a party file. docs/party-file.md describes it for other programs."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated

from msgspec import Meta, Struct

from awards.rules.loose_ends import Lack
from awards.rules.plans import FEWEST_FINALISTS
from awards.rules.sponsors import Showing
from bunco_night.party_file.marks import BESIDE_THE_PLAY, GuestName
from scoring.rules.typed_cards import MAX_FIGURE
from tables.rules.history import Happening, in_words
from tables.rules.house_rules import FACES
from tables.rules.limits import MAX_GUESTS
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.seating import MAX_SINGLES_PLAYERS
from tables.rules.tickets import Choices, Listing

FORMAT = "bunco-night/1"
GROUP_FORMAT = "bunco-night-group/1"

Face = Annotated[int, Meta(ge=FACES[0], le=FACES[-1])]
Number = Annotated[int, Meta(ge=0, le=MAX_GUESTS)]
Count = Annotated[int, Meta(ge=0)]
Figure = Annotated[int, Meta(ge=0, le=MAX_FIGURE)]
SeatNames = Annotated[tuple[GuestName | None, ...], Meta(max_length=MAX_SINGLES_PLAYERS)]


class Section(Struct, forbid_unknown_fields=True, gc=False):
    """An unknown key is refused, since a misspelt one would silently lose what it held."""


class CardItem(Section):
    wins: Figure | None = None
    losses: Figure | None = None
    buncos: Figure | None = None
    minis: Figure | None = None
    wipeouts: Figure | None = None
    points: Figure | None = None
    unchecked: bool = False
    covers: tuple[int, int] | None = None


class GuestItem(Section):
    name: GuestName
    paid: bool = False
    checked_in: bool = False
    computer: bool = False
    # Left out, a guest is playing if she has a seat in the last round, or there is none yet.
    playing: bool | None = None
    amount: Decimal | None = None
    card: CardItem | None = None
    table: Annotated[int, Meta(ge=1, lt=10**9)] | str | None = None
    stays: bool = False
    spare_tickets: Annotated[int, Meta(ge=0, le=9_999)] = 0
    listed_as: Annotated[str, BESIDE_THE_PLAY] = ""
    note: Annotated[str, BESIDE_THE_PLAY] = ""


class ListItem(Section):
    headings: tuple[str, ...] = ()
    choices: Choices = Choices()
    extras: dict[str, Decimal] = {}


class TicketItem(Section, omit_defaults=True):
    guest: GuestName | None = None
    buyer: GuestName | None = None
    # With a guest, these two are the guest's.
    paid: bool = False
    price: Decimal | None = None
    stands: bool = True
    list: Annotated[Annotated[int, Meta(ge=1)] | None, BESIDE_THE_PLAY] = None
    listed: Annotated[Listing | None, BESIDE_THE_PLAY] = None


class PotItem(Section):
    buy_in: Decimal = Decimal(0)
    held_back: Decimal = Decimal(0)
    round_to: Decimal = Decimal("0.01")
    for_guests: Annotated[int, Meta(ge=1, le=MAX_GUESTS)] | None = None


class PrizeItem(Section):
    amount: Decimal | None = None
    percent: Decimal | None = None
    rest: bool = False
    gift: str | None = None


class AwardItem(Section):
    category: str
    title: str | None = None
    ties: str | None = None
    chosen: tuple[GuestName, ...] | None = None
    prize: PrizeItem | None = None
    # The tie that `chosen` settled.
    among: Annotated[tuple[GuestName, ...], Meta(max_length=MAX_GUESTS)] = ()
    shown: Annotated[bool, BESIDE_THE_PLAY] = False
    finalists: Annotated[int, Meta(ge=FEWEST_FINALISTS, le=MAX_GUESTS)] | None = None
    present: bool = False
    overruled: bool = False


class SponsorItem(Section):
    name: str
    message: str = ""
    logo: bytes | None = None


class LedgerItem(Section):
    what: str
    amount: Decimal


class DeclaredItem(Section):
    winner: int | None = None
    totals: tuple[int, ...] | None = None
    winners: tuple[int, int] | None = None


class TableItem(Section):
    seats: SeatNames
    finished: bool = False
    declared: DeclaredItem | None = None
    first_roller: int | None = None
    skipped: bool = False


class EntryItem(Section):
    table: int
    seat: int
    kind: str | None = None
    dice: tuple[Face, Face, Face] | None = None
    rolled_at: Annotated[int, Meta(ge=0, lt=10**15)] = 0
    left_by: GuestName | None = None


class WithdrawnItem(Section):
    winners: tuple[int | tuple[int, int], ...]
    seats: tuple[SeatNames, ...]


class RoundItem(Section):
    tables: Annotated[tuple[TableItem, ...], Meta(min_length=1)]
    entries: tuple[EntryItem, ...] = ()
    undone: tuple[EntryItem, ...] = ()
    # The bell was rung by hand or by the clock after this many of the round's entries.
    bell_after: Count | None = None
    seconds_left: Number | None = None
    withdrawn: WithdrawnItem | None = None


class CalledItem(Section):
    round: Annotated[int, Meta(ge=1, le=MAX_GUESTS)]
    rung: bool = False
    seconds_left: Number | None = None


class HandoverItem(Section):
    guest: GuestName
    round: Annotated[int, Meta(ge=1, le=MAX_GUESTS)]
    after: Count = 0


class UncountedItem(Section):
    round: Number
    table: Number
    seat: Number
    guest: GuestName | None
    kind: str
    reason: str
    # The position, in that round's `entries`, of the entry that it would have undone.
    undoes: Count | None = None
    co_winner: GuestName | None = None


class ChangeItem(Section):
    at: Annotated[datetime, Meta(tz=True)]
    role: Role
    text: str
    happened: tuple[Happening, ...] = ()

    def __post_init__(self) -> None:
        if "\\x00" in repr(self.happened):
            raise ValueError("The line has a control character in it.")
        try:
            in_words(self.happened)
        except Refusal as refusal:
            # msgspec adds the place to this kind of error.
            raise ValueError(refusal) from None


class PartyItem(Struct):
    format: str
    name: str
    guests: tuple[GuestItem, ...]
    date: str | None = None
    group: Annotated[str | None, BESIDE_THE_PLAY] = None
    rules: dict[str, object] | None = None
    table_names: Annotated[tuple[str, ...], Meta(max_length=MAX_GUESTS)] = ()
    pot: PotItem | None = None
    currency: str = "$"
    awards: tuple[AwardItem, ...] | None = None
    rounds: tuple[RoundItem, ...] = ()
    handover: HandoverItem | None = None
    uncounted: tuple[UncountedItem, ...] = ()
    ended: bool = False
    hide_leaders: bool = False
    practice: bool = False
    history: Annotated[tuple[ChangeItem, ...], BESIDE_THE_PLAY] = ()
    traveler: GuestName | None = None
    called: CalledItem | None = None
    ceremony_waits: Annotated[bool, BESIDE_THE_PLAY] = False
    ledger: tuple[LedgerItem, ...] = ()
    sponsors: tuple[SponsorItem, ...] = ()
    board: Showing = Showing.GAME
    tables_named_for: Annotated[int, Meta(ge=1, le=MAX_GUESTS)] | None = None
    message: str = ""
    break_after: Annotated[int, Meta(ge=1, le=MAX_GUESTS)] | None = None
    board_code_scores: Annotated[bool | None, BESIDE_THE_PLAY] = None
    phones: Annotated[bool | None, BESIDE_THE_PLAY] = None
    went_on_without: Annotated[tuple[Lack, ...], BESIDE_THE_PLAY] = ()
    lists: Annotated[tuple[ListItem, ...], BESIDE_THE_PLAY] = ()
    tickets: tuple[TicketItem, ...] = ()
    paid_away: Annotated[tuple[GuestName, ...], Meta(max_length=MAX_GUESTS)] = ()
    cards_cover: tuple[int, int] | None = None
