"""What a pad can queue besides its taps. Any of it may arrive long after it was made."""

from dataclasses import dataclass

from scoring.models import UncountedTap
from scoring.rules.taps import SEATING, WIN, open_tally, shown_in_seat
from scoring.services.corrections import give_entry
from scoring.services.results import declare_result, reopen_table
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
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
    elif tally.seating_name != win.seating:
        raise Refusal("The seats at this table had changed.")
    elif tally.winner is None:
        if party.ceremony.begun:
            raise Refusal("The awards were out.")
        declare_result(party, win.round, win.table, winner=win.winner, correcting=True)
    elif tally.winner != win.winner:
        raise Refusal(f"{night.side_names(tally, tally.winner)} had been entered as the winners.")


@writes
def keep_for_the_host(party: Party, win: Win, reason: str) -> None:
    """A refused win waits on the console with the late taps, under the name of one who won."""
    night = lock_night(party)
    if win.reopens or win.key in night.turned_away or not SEATING.fullmatch(win.seating):
        return
    if not 1 <= win.round <= len(night.rounds):
        return
    if not 1 <= win.table <= len(night.round(win.round).tallies):
        return
    for seat in night.rules.shape(len(win.seating.split("-"))).seats_of(win.side):
        if winner := shown_in_seat(night, win.seating, seat):
            UncountedTap.objects.create(
                party=party,
                key=win.key,
                round_number=win.round,
                table_number=win.table,
                seat=seat,
                roller_id=winner,
                co_winner_id=shown_in_seat(night, win.seating, win.second),
                kind=WIN,
                reason=reason,
            )
            return


@writes
def record_gift(party: Party, gift: Gift) -> None:
    open_tally(lock_night(party), gift.round, gift.table, gift.seating)
    give_entry(party, gift.round, gift.table, gift.gives, gift.seat)
