"""What follows by itself from a change: the next round, the end of the night, the draws."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.db import transaction

from awards.services import discard_draws, make_draws
from bunco_night.hosting.backups import back_up
from scoring.services.rounds import play_on, seat_next_round
from scoring.services.writing import SYSTEM_DICE, lock_night
from tables.models import Party
from tables.services.revisions import room_changed


@contextmanager
def moving_on(party: Party, rng: Random = SYSTEM_DICE) -> Iterator[None]:
    """Wrap any write but a tap. It and what follows from it are one transaction."""
    with transaction.atomic():
        yield
        _move_on(party, rng)


def _move_on(party: Party, rng: Random) -> None:
    night = lock_night(party)
    seat_next_round(party, night, rng)
    if night.finished != party.finished:
        room_changed(party, finished=night.finished, awards_revealed=None)
        if night.finished and not party.practice:
            # Robust: a backup that fails is logged, and must not undo or hide the last result.
            transaction.on_commit(lambda: back_up("party-finished"), robust=True)
    if night.finished:
        make_draws(party, night, rng)


@transaction.atomic
def play_another_game(party: Party, round_number: int) -> str:
    said = play_on(party, round_number)
    discard_draws(party)
    return said
