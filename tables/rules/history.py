"""A party's history as data: what happened, and to whom. The sentences are made from it."""

from collections.abc import Collection, Iterable, Sequence
from enum import Enum
from typing import NamedTuple

from tables.rules.names import listed
from tables.rules.refusal import Refusal

# A list is always people's names, so that one of them can be changed without reading a sentence.
Fact = str | int | list[str]


class Event(Enum):
    """Rows and party files store the name and the facts, so only the wording may ever change."""

    # Guests
    ADDED_GUESTS = "Added {count}: {guests}."
    NUMBERED_NAMESAKES = "Some guests share a name, so the list now has {guests}."
    RENAMED = "Renamed {old} to {new}."
    CAME_INSTEAD = "{guest} came instead of {absent}."
    REMOVED_GUEST = "Took {guest} off the list."
    MARKED_PAID = "Marked {guests} as paid."
    MARKED_UNPAID = "Marked {guests} as not paid."
    UPDATED_FROM_A_LIST = "Uploaded a guest list: {changes}."
    UNDID_A_LIST = "Undid the upload of a guest list: {changes}."

    # Seats
    SEATED = "Seated {count:,} guests at {tables}."
    UNSEATED = "Took back the seats."
    SWAPPED = "Swapped {guest} and {other} in round {round}."
    TOOK_A_SEAT = "{guest} took the seat of {other} in round {round}."
    STAYS_PUT = "{guest} stays at one table all night."
    MOVES_AS_USUAL = "{guest} moves like everybody else."
    PLAYS = "{guest} is playing."
    SITS_OUT = "{guest} is sitting out."
    JOINED = "{guest} joined in round {round}."
    LEFT = "{guest} left in round {round}."
    WILL_JOIN = "{guest} joins after round {round}."
    WILL_LEAVE = "{guest} leaves after round {round}."

    # Entries
    ADDED_ENTRY = "Added {roller} {roll} at {table}."
    REMOVED_ENTRY = "Removed {roller} {roll} at {table}."
    GAVE_ENTRY = "Gave the {roll} at {table} to {roller}, from {before}."
    DISMISSED_TAP = "Dismissed {roller} {roll} (round {round})."
    DISMISSED_UNDO = "Dismissed Undo {roller} {roll} (round {round})."
    DISMISSED_WIN = "Dismissed a win for {winner} (round {round})."
    HANDED_OVER = "Handed the {traveler} to {guest}."

    # Results
    DECLARED = "{table}: {side:pair} won."
    DECLARED_WITH_TOTALS = "{table}: {side:pair} won, {score}."
    LOST_THE_WIN = "It had been {side:pair}."
    KEPT_A_LEVEL_WIN = "That levels it, so {side:pair} keep the win."
    KEPT_A_DECLARED_WIN = "The declared win stays with {side:pair}."
    GAINED_THE_WIN = "The win now goes to {side:pair}."
    SKIPPED = "Went on without {tables} in round {round}."
    MOVE_AS_WINNERS = "{side:pair} move as if they had won."
    REOPENED = "Reopened {table}."

    # Rounds
    RANG_BELL = "Rang the bell in round {round}."
    TOOK_BACK_BELL = "Took back the bell in round {round}."
    ENDED_EARLY = "Ended the night after round {round}."
    MADE_LAST = "Round {round} is the last."
    NO_LONGER_LAST = "Round {round} is no longer the last."
    PLAYED_ON = "Playing on with round {round}."

    # Paper cards
    CHANGED_CARD = "Changed the card of {guest} from {before} to {after}."
    WENT_ON_FROM_CARDS = "Going on from the cards with round {round}."
    FINISHED_ON_CARDS = "Finished the night with {cards} typed in."

    # Awards
    CHOSE_WINNERS = "{award} goes to {winners}."
    DREW_AGAIN = "Drew {award} again: {winner}, in place of {before}."
    DREW_FOR_INELIGIBLE = "Drew {award} again: {winner}, since {before} can no longer win it."
    WENT_ON = "Went on without {what}."

    # Money
    ADDED_TO_LEDGER = "Added {what}, {amount}, to the ledger."
    REMOVED_FROM_LEDGER = "Took {what}, {amount}, off the ledger."
    SET_AMOUNT = "{guest} pays {amount}."
    REFUNDED_TICKET = "Took an unused ticket, {amount}, out of the total."
    COUNTED_TICKET = "Counted an unused ticket, {amount}, as paid."
    SCALED_PRIZES = "The prizes are for {count:,} guests, and follow tonight's pot."

    # Setting up
    CHANGED_RULES = "Changed the rules: {options}."
    CHANGED_PRIZES = "Changed the awards or the pot."
    REPLACED_LINK = "Replaced the {role} link. The old one no longer works."

    def of(self, **facts: Fact) -> "Happening":
        return Happening(self.name.lower(), facts)


class Happening(NamedTuple):
    event: str
    facts: dict[str, Fact]

    def __str__(self) -> str:
        shown = {k: _People(v) if isinstance(v, list) else v for k, v in self.facts.items()}
        try:
            return Event[self.event.upper()].value.format(**shown)
        except (KeyError, ValueError):
            raise Refusal(f"The event {self.event[:40]!r} is unknown, or lacks a fact.") from None

    def renaming(self, old: Collection[str], new: str) -> "Happening":
        facts = {
            key: [new if name in old else name for name in fact] if isinstance(fact, list) else fact
            for key, fact in self.facts.items()
        }
        return self._replace(facts=facts)


class _People(list[str]):
    def __format__(self, style: str) -> str:
        return " & ".join(self) if style == "pair" else listed(self)


def in_words(happenings: Iterable[Happening]) -> str:
    return " ".join(map(str, happenings))


def earlier_names(name: str, happenings: Sequence[Happening]) -> list[str]:
    """What the guest now called `name` was called before these happenings, if that differs."""
    renamings = [each.facts for each in happenings if each.event == Event.RENAMED.name.lower()]
    olds = [facts["old"] for facts in renamings if facts["new"] == [name]]
    return [each for old in olds if isinstance(old, list) for each in old]
