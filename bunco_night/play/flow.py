"""What follows by itself from a change: the next round, the end of the night, the draws."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.db import transaction

from awards.services.ceremony import reset_ceremony
from awards.services.going_on import forget_going_on
from awards.services.outcomes import keep_outcomes, keep_same_outcomes
from awards.services.winners import discard_draws, make_draws
from bunco_night.hosting.backups import back_up
from scoring.services.rounds import play_on, seat_next_round
from scoring.services.writing import SYSTEM_DICE, lock_night
from tables.models import Party
from tables.services.writing import (
    Reach,
    Write,
    update_party,
    writes,
    writing,
)


@contextmanager
def moving_on(party: Party, rng: Random = SYSTEM_DICE) -> Iterator[None]:
    """For other programs. It is `writing`, which every service now does for itself."""
    with writing(party, rng=rng):
        yield


def what_follows(write: Write) -> None:
    """Ends every write that changed something. The settings name it, as it is above `tables`."""
    party, rng = write.party, write.rng
    # An entry cannot finish a table, and a tap should not pay for finding that out.
    if write.changed == {Reach.ENTRIES} and not party.finished:
        return
    # A member's new name reaches years of nights, and replaying each would hold up every party.
    if write.changed == {Reach.NAMES}:
        keep_same_outcomes(party)
        return
    night = lock_night(party)
    seat_next_round(party, night, rng)
    if night.finished != party.finished:
        update_party(party, finished=night.finished)
        reset_ceremony(party)
        if night.finished and not party.practice:
            # Robust: a backup that fails is logged, and must not undo or hide the last result.
            transaction.on_commit(lambda: back_up("party-finished"), robust=True)
    forget_going_on(party, night)
    if night.finished:
        make_draws(party, night, rng)
        if party.group_id or party.staged_at:
            keep_outcomes(party)


@writes
def play_another_game(party: Party, round_number: int) -> str:
    # Only with the awards out is the host asked about making the draws afresh.
    agreed = party.ceremony.begun
    said = play_on(party, round_number)
    discard_draws(party, keep_shown=not agreed)
    return said
