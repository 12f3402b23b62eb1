"""The door's taps, as they come from a phone's queue, perhaps long after they were made."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

from bunco_night.guest_lists.sheets import tidy
from bunco_night.play import door
from bunco_night.web.forms import LARGEST_NUMBER
from scoring.services.writing import lock_night
from tables.models import Guest, Party
from tables.rules.refusal import Refusal

Key = Annotated[str, Meta(pattern=r"^[\w-]{1,32}$")]


class Does(StrEnum):
    CAME = "came"
    PAID = "paid"
    WALK_IN = "walk-in"


class DoorTap(Struct):
    key: str
    does: Does
    # False takes it back.
    mark: bool = True
    # An id, or a walk-in's key. With a new walk-in, it is whose spare ticket they came on.
    guest: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)] | Key | None = None
    name: str = ""
    # How many of that name the phone had on its list when it added the walk-in.
    namesakes: Annotated[int, Meta(ge=0, le=LARGEST_NUMBER)] = 0
    undoes: Key | None = None


def carry_out(party: Party, tap: DoorTap) -> None:
    if tap.undoes and not party.receipts.filter(key=tap.undoes).exists():
        # That tap was refused, and what another volunteer did is not this one's to undo.
        return
    if tap.does is Does.WALK_IN:
        (_let_in if tap.mark else _take_back)(party, tap)
        return
    guest = _guest(party, tap.guest, tap)
    if tap.does is Does.PAID:
        if not door.set_paid(party, guest.pk, paid=tap.mark) and tap.mark:
            raise Refusal(f"{guest.name} was already marked as paid.")
    elif not tap.mark:
        door.undo_check_in(party, guest.pk)
    elif not door.check_in(party, guest.pk):
        raise Refusal(f"{guest.name} was already checked in.")


def _let_in(party: Party, tap: DoorTap) -> None:
    name = tidy(tap.name)
    if tap.guest is not None:
        # "Kit's guest" is nobody's name, so only Kit's tickets can say how many there are.
        buyer, so_far = _guest(party, tap.guest), door.count_namesakes(lock_night(party), name)
        door.hand_over_spare_ticket(party, buyer, door.add_walk_in(party, name, so_far, tap.key))
    elif (same := _added_meanwhile(party, tap)) is None:
        door.add_walk_in(party, name, tap.namesakes, tap.key)
    elif not door.check_in(party, same.pk):
        raise Refusal(f"{name} was already added. If this is another {name}, add them again.")


def _take_back(party: Party, tap: DoorTap) -> None:
    guest = _guest(party, tap.undoes, tap)
    if guest.walk_in_key != tap.undoes:
        door.undo_check_in(party, guest.pk)
        return
    door.undo_walk_in(party, guest.pk)


def _guest(party: Party, known_as: int | str | None, tap: DoorTap | None = None) -> Guest:
    by = "pk" if isinstance(known_as, int) else "walk_in_key"
    guest = party.guests.filter(**{by: known_as}).first()
    if guest is None and tap and isinstance(known_as, str):
        guest = _added_meanwhile(party, tap)
    if guest is None:
        raise Refusal("That guest is not on this party's list.")
    return guest


def _added_meanwhile(party: Party, tap: DoorTap) -> Guest | None:
    """This phone's walk-in, if somebody else added them first."""
    unseen = door.namesakes(lock_night(party), tidy(tap.name))[tap.namesakes :]
    return party.guests.get(pk=unseen[0]) if unseen else None
