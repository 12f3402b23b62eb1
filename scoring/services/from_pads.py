"""What a pad can queue besides its taps. Any of it may arrive long after it was made."""

from dataclasses import dataclass

from scoring.models import UncountedTap
from scoring.rules.night import Night
from scoring.rules.taps import (
    GIFT,
    SEATING,
    SEATS_CHANGED,
    WIN,
    roller_meant,
    seat_now,
    tally_taking,
)
from scoring.services.corrections import give_entry
from scoring.services.results import declare_result, reopen_table
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.seating import Occupant
from tables.rules.shapes import Winner, as_winner
from tables.services.writing import writes


@dataclass(frozen=True)
class Win:
    """A side won or, with `reopens`, that was a slip."""

    key: str
    round: int
    table: int
    seating: str
    side: int
    reopens: bool = False
    # The other winner, at a table where two win.
    second: int = 0

    @property
    def winner(self) -> Winner:
        return as_winner([self.side, self.second]) if self.second else self.side


@dataclass(frozen=True)
class Gift:
    """The entry whose key is `gives` was really rolled from this seat."""

    key: str
    round: int
    table: int
    seating: str
    gives: str
    seat: int


@writes
def record_win(party: Party, win: Win) -> None:
    """It never replaces a result. One for a table that the room went on without still counts."""
    night = lock_night(party)
    if win.key in night.turned_away:
        raise Refusal(night.turned_away[win.key])
    tally = night.round(win.round).tally(win.table)
    if win.reopens:
        party.uncounted_taps.filter(
            kind=WIN,
            round_number=win.round,
            table_number=win.table,
            seat__in=tally.shape.seats_of(win.side) if win.side in tally.sides else (),
        ).update(settled=True)
        if tally.winner == win.winner:
            reopen_table(party, win.round, win.table, Role.SCOREKEEPER)
    elif _anybody_changed_seats(night, win):
        raise Refusal(SEATS_CHANGED)
    elif tally.winner is None:
        if party.ceremony.begun:
            raise Refusal("The awards were out.")
        declare_result(party, win.round, win.table, winner=win.winner, correcting=True)
    elif tally.winner != win.winner:
        raise Refusal(f"{night.side_names(tally, tally.winner)} had been entered as the winners.")


def _anybody_changed_seats(night: Night, win: Win) -> bool:
    played = night.round(win.round)
    seats = range(1, len(win.seating.split("-")) + 1)
    return any(seat_now(played, win.table, win.seating, seat) != seat for seat in seats)


@writes
def keep_for_the_host(party: Party, win: Win, reason: str) -> bool:
    """A refused win waits on the console with the late taps, under the name of one who won."""
    night = lock_night(party)
    if win.key in night.turned_away:
        return True
    if win.reopens or not _names_a_table(night, win):
        return False
    for seat in night.rules.shape(len(win.seating.split("-"))).seats_of(win.side):
        if winner := _sitter(night, win, seat):
            other = _sitter(night, win, win.second)
            _keep(party, win, reason, kind=WIN, seat=seat, roller_id=winner, co_winner_id=other)
            return True
    return False


@writes
def record_gift(party: Party, gift: Gift) -> None:
    night = lock_night(party)
    if gift.key in night.turned_away:
        raise Refusal(night.turned_away[gift.key])
    played = night.round(gift.round)
    waiting = party.uncounted_taps.filter(key=gift.gives, settled=False)
    if waiting.exists():
        played.tally(gift.table).check_seat(gift.seat)
        waiting.update(seat=gift.seat, roller_id=_sitter(night, gift, gift.seat))
        return
    roll = played.tally(gift.table).roll_named(gift.gives)
    # `give_entry` has the words for one that is gone.
    if roll:
        tally_taking(
            night, gift.round, gift.table, roll.kind, after_the_win=not party.ceremony.begun
        )
    seat = seat_now(played, gift.table, gift.seating, gift.seat)
    give_entry(party, gift.round, gift.table, gift.gives, seat)


@writes
def keep_gift_for_the_host(party: Party, gift: Gift, reason: str) -> bool:
    night = lock_night(party)
    if gift.key in night.turned_away:
        return True
    if not _names_a_table(night, gift):
        return False
    tally = night.round(gift.round).tally(gift.table)
    if not tally.roll_named(gift.gives) or not 1 <= gift.seat <= len(tally.seats):
        return False
    roller = _sitter(night, gift, gift.seat)
    _keep(party, gift, reason, kind=GIFT, seat=gift.seat, roller_id=roller, undoes=gift.gives)
    return True


def _names_a_table(night: Night, sent: Win | Gift) -> bool:
    if not SEATING.fullmatch(sent.seating) or not 1 <= sent.round <= len(night.rounds):
        return False
    return 1 <= sent.table <= len(night.round(sent.round).tallies)


def _sitter(night: Night, sent: Win | Gift, seat: int) -> Occupant:
    return roller_meant(night, sent.round, sent.table, sent.seating, seat)


def _keep(party: Party, sent: Win | Gift, reason: str, **what: str | int | None) -> None:
    UncountedTap.objects.create(
        party=party,
        key=sent.key,
        round_number=sent.round,
        table_number=sent.table,
        reason=reason,
        **what,
    )
