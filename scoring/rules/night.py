"""A whole party at one moment. Every screen, command and service reads one of these."""

from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import NamedTuple

from scoring.rules.cards import ScoreCard
from scoring.rules.covered import Covered
from scoring.rules.outlook import Outlook
from scoring.rules.past import Past
from scoring.rules.rolls import KIND_NAMES
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally, as_rolled
from scoring.rules.typed_cards import Covers, TypedCard
from scoring.rules.ways import WAYS, Way
from tables.rules.house_rules import HouseRules
from tables.rules.names import GHOST_NAME, table_name
from tables.rules.options import Kind, Scoring
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.rules.seating import GuestId, Occupant, table_sizes, tables_needed
from tables.rules.sections import section_name
from tables.rules.shapes import Winner
from tables.rules.tickets import UnusedTicket


class Player(NamedTuple):
    name: str
    playing: bool = True
    paid: bool = False
    checked_in: bool = False
    computer: bool = False
    amount: Decimal | None = None
    table: str = ""
    stays: bool = False


class HandedOver(NamedTuple):
    """The host gave the traveler to `guest`, just after an entry of a round."""

    round_number: int
    after: int
    guest: GuestId
    # That guest ended the night with it, whatever the rounds say.
    at_the_end: bool = False


@dataclass(frozen=True, eq=False)
class Night:
    rules: HouseRules
    guests: dict[GuestId, Player]
    past: Past = field(default_factory=Past)
    current: RoundPlay | None = None
    ended: bool = False
    table_names: tuple[str, ...] = ()
    handed_over: HandedOver | None = None
    # Why each tap that could not count was turned away, by its key.
    turned_away: dict[str, str] = field(default_factory=dict)
    revision: int = -1
    room_revision: int = -1
    typed: dict[GuestId, TypedCard] = field(default_factory=dict)
    # The round that a room with paper cards has reached. It has no tables, and leaves no mark.
    called: RoundPlay | None = None
    tables_named_for: int | None = None
    message: str = ""
    # The round after which the room takes a break.
    break_after: int | None = None
    unused_tickets: tuple[UnusedTicket, ...] = ()
    # Members who are not here, and have paid into the pot.
    paid_away: tuple[str, ...] = ()
    # The rounds that cards are being typed for. Until Finish clears it, they do not end the night.
    cards_cover: Covers | None = None

    @property
    def way(self) -> Way:
        return WAYS[self.rules.scoring]

    @property
    def rounds(self) -> tuple[RoundPlay, ...]:
        return (*self.past.rounds, self.current) if self.current else ()

    @property
    def begun(self) -> bool:
        return bool(self.past.rounds or (self.current and self.current.begun))

    @property
    def on_last_round(self) -> bool:
        return self.ended or len(self.past.rounds) + 1 >= self.rules.round_count

    @property
    def finished(self) -> bool:
        played_out = self.current and self.on_last_round and self.current.complete
        return bool(played_out or (self.ended and self.typed and not self.cards_cover))

    @property
    def announced(self) -> RoundPlay | None:
        """Which round it is: the one whose target, bell and clock the room is following."""
        return None if self.finished else self.way.round_now(self.current, self.called)

    @property
    def on_pads(self) -> RoundPlay | None:
        """The latest seated round, unless the room has left its pads for paper."""
        played = self.way.on_pads(self.current)
        if played and self.typed and self.finished:
            left_open = any(tally.finish is None for tally in played.tallies)
            if self.covered.last > played.number or (left_open and self.ended):
                return None
        return played

    @cached_property
    def covered(self) -> Covered:
        return Covered(self.rounds, self.typed)

    @property
    def on_break(self) -> bool:
        played = self.announced
        return bool(played and played.number - 1 == self.break_after and not played.begun)

    @property
    def playing(self) -> list[GuestId]:
        return [guest for guest, player in self.guests.items() if player.playing]

    @cached_property
    def staying(self) -> frozenset[GuestId]:
        """Those who keep one table all night."""
        return frozenset(guest for guest in self.playing if self.guests[guest].stays)

    @cached_property
    def outlook(self) -> Outlook:
        assert self.current, "There is no next round before the first"
        return Outlook(self.current, frozenset(self.playing), self.staying, self.past.rounds)

    @property
    def opening_table_count(self) -> int:
        return len(self.rounds[0].tallies) if self.current else self.table_count

    @property
    def table_count(self) -> int:
        if self.current:
            return len(self.current.tallies)
        return tables_needed(self.rules, len(self.playing))

    @property
    def sizes(self) -> tuple[int, ...]:
        """The seats at each table. Where nobody is seated, they are what the rules would give."""
        if self.current:
            return tuple(map(len, self.current.seating))
        return table_sizes(self.rules, len(self.playing))

    @property
    def one_table_of_singles(self) -> bool:
        return self.rules.singles and self.table_count <= 1

    @property
    def scoring_on_one_screen(self) -> Scoring:
        """One screen can follow the rolls at one table, or the winners at them all."""
        too_many = self.rules.every_roll and self.table_count > 1
        return Scoring.WINNERS if too_many else self.rules.scoring

    def card(self, guest: GuestId) -> ScoreCard:
        card = self.past.card(guest)
        card = card.after(self.current, guest) if self.current else card
        return self.typed[guest].on_card(card, guest, self.rounds) if guest in self.typed else card

    @cached_property
    def cards(self) -> dict[GuestId, ScoreCard]:
        seated = self.past.cards_after(self.current) if self.current else {}
        return {
            guest: seated[guest]
            if guest in seated and guest not in self.typed
            else self.card(guest)
            for guest in self.guests
        }

    @cached_property
    def left_untyped(self) -> set[GuestId]:
        """On paper, those with no card, where the rounds recorded do not make up for it."""
        untyped = {*self.way.out_of_sight(self.playing)} - self.typed.keys()
        return {guest for guest in untyped if self.covered.whole_night or self.covered.lacks(guest)}

    @cached_property
    def ranked(self) -> dict[GuestId, ScoreCard]:
        """The cards that awards compare. Where cards are typed, a hall types only contenders'."""
        return {
            guest: card
            for guest, card in self.cards.items()
            if card.typed or (card.rounds_played and guest not in self.left_untyped)
        }

    @cached_property
    def took_part(self) -> dict[GuestId, ScoreCard]:
        """Everybody who can win a draw, the traveler or the host's choice."""
        at_the_tables = self.way.out_of_sight(self.playing)
        return {
            guest: card
            for guest, card in self.cards.items()
            if card.typed or card.rounds_played or guest in at_the_tables
        }

    @property
    def length(self) -> int:
        """In rounds. Typed cards hold some that were never recorded."""
        if self.covered.whole_night:
            return max(self.covered.last, *(card.rounds_played for card in self.cards.values()))
        only_seated = bool(self.typed and self.current and not self.current.begun)
        return max(len(self.rounds) - only_seated, self.covered.last)

    @cached_property
    def traveler(self) -> GuestId | None:
        if not self.rules.traveler:
            return None
        handed = self.handed_over
        if handed and handed.at_the_end:
            return handed.guest
        for played in reversed(self.rounds):
            latest = filter(None, [tally.traveler_roll for tally in played.tallies])
            if roll := max(latest, key=as_rolled, default=None):
                if not handed or (played.number, roll.order) > (handed.round_number, handed.after):
                    return roll.guest
                break
        return handed.guest if handed else None

    def round(self, number: int) -> RoundPlay:
        if not 1 <= number <= len(self.rounds):
            raise Refusal(f"Round {number} is not seated.")
        return self.rounds[number - 1]

    def round_in_play(self, number: int) -> RoundPlay:
        """The round that a request was meant for, provided that the room is still on it."""
        if self.announced and self.announced.number == number:
            return self.announced
        played = self.round(number)
        if played is not self.current or self.finished:
            raise Refusal(f"Round {number} is over.")
        return played

    def can_reopen(self, tally: Tally) -> bool:
        if not tally.over or not self.current or (self.finished and not self.on_pads):
            return False
        behind = self.current.number - tally.round_number
        return behind == 0 or (behind == 1 and not self.current.begun)

    def player(self, guest: GuestId) -> Player:
        if guest not in self.guests:
            raise Refusal("That guest is not on this party's list.")
        return self.guests[guest]

    def name(self, occupant: Occupant) -> str:
        return GHOST_NAME if occupant is None else self.guests[occupant].name

    def table_name(self, number: int, round_number: int | None = None) -> str:
        """The same in every round, since it is on the table's sign."""
        count = self.tables_named_for or self.opening_table_count
        return table_name(number, count, self.table_names)

    def section_name(self, table: int) -> str:
        return section_name(table, self.table_count, self.rules.section_tables)

    def side_names(self, tally: Tally, side: Winner) -> str:
        return " & ".join(self.names_on(tally, side))

    def names_on(self, tally: Tally, side: Winner) -> list[str]:
        return [self.name(occupant) for occupant in tally.on_side(side)]

    def partner_name(self, tally: Tally, seat: int) -> str:
        return "".join(self.name(each) if each else "the ghost" for each in tally.partners_of(seat))

    def describe_table(self, tally: Tally) -> str:
        return f"{self.table_name(tally.number, tally.round_number)}, round {tally.round_number}"

    def describe_roll(
        self, tally: Tally, seat: int, kind: Kind, left_by: GuestId | None = None
    ) -> str:
        roller = self.name(left_by or tally.seats[seat - 1])
        return f"{roller} {self.rules.words.say(KIND_NAMES[kind])}"

    def describe_place(self, place: Place) -> str:
        return f"{self.table_name(place.table)}, seat {place.seat}"
