"""Adding people to a party that may already be seated."""

from collections.abc import Sequence

from bunco_night.play.door import door_decides_who_sits
from scoring.services.seats import set_playing
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.names import name_key
from tables.rules.refusal import Refusal
from tables.services.guests import Added, add_guests, set_computer
from tables.services.writing import writes

COMPUTER_NAMES = ("Ada", "Bit", "Chip", "Dot", "Echo", "Fizz", "Gigi", "Hex")


@writes
def add_late_guests(party: Party, names: Sequence[str]) -> Added:
    """A lone latecomer waits while the host looks at the moves. Several join next round."""
    if not names:
        raise Refusal("Type the guest's name first.")
    night = lock_night(party)
    waits = len(names) == 1 and night.current is not None and not night.finished
    return add_guests(party, names, playing=not waits)


@writes
def add_listed_guests(party: Party, names: Sequence[str]) -> tuple[Added, str]:
    """Add a whole list. Also returns what the host should know about it, if anything."""
    night = lock_night(party)
    waits = door_decides_who_sits(night, party)
    added = add_guests(party, names, playing=not waits)
    when = ""
    if names and night.finished:
        when = "This party has finished, so they play only if you add a game."
    elif names and waits:
        when = "They get a seat when they check in at the door."
    elif names and night.current:
        when = "They join next round." if night.begun else "Reshuffle to seat them in round 1."
    return added, f"{added.advice} {when}".strip()


@writes
def add_computer_player(party: Party) -> str:
    taken = {name_key(player.name) for player in lock_night(party).guests.values()}
    names = [f"Robot {name}" for name in COMPUTER_NAMES]
    free = [name for name in names if name_key(name) not in taken]
    if not free:
        raise Refusal(f"The computer plays at most {len(COMPUTER_NAMES)} guests of its own.")
    (guest,) = add_guests(party, free[:1], playing=False, computer=True).guests
    set_computer(party, guest.pk, computer=True)
    return set_playing(party, guest.pk, playing=True)
