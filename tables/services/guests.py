from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import RestrictedError

from tables.models import Guest, Party
from tables.rules.limits import MAX_GUESTS
from tables.rules.names import clean_name, counted, listed, name_key, told_apart
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.seating import MIN_PLAYERS, check_head_count
from tables.services.groups import match_again, match_members
from tables.services.history import note
from tables.services.revisions import lock, room_changed


class Added(NamedTuple):
    guests: list[Guest]
    # The new names of those who shared a name with somebody else.
    numbered: list[str]

    @property
    def advice(self) -> str:
        return shared_names(self.numbered)

    @property
    def summary(self) -> str:
        names = listed([guest.name for guest in self.guests])
        return f"Added {counted(len(self.guests), 'guest')}: {names}. {self.advice}".strip()


def shared_names(numbered: Sequence[str]) -> str:
    if not numbered:
        return ""
    return f"Some guests share a name, so the list now has {listed(numbered)}."


def check_room_for(guest_count: int) -> None:
    if guest_count > MAX_GUESTS:
        raise Refusal(f"{guest_count:,} guests is over the limit of {MAX_GUESTS:,} in a party.")


@transaction.atomic
def add_guests(
    party: Party, names: Sequence[str], *, role: Role = Role.HOST, **marks: bool
) -> Added:
    """Put names on the list, with any of `mark_guest`'s marks. They play from the next round."""
    lock(party)
    taken = list(party.guests.values_list("name", flat=True))
    check_room_for(len(taken) + len(names))
    typed = [clean_name(name) for name in names]
    distinct = told_apart(typed, taken)
    guests = Guest.objects.bulk_create(Guest(party=party, name=name, **marks) for name in distinct)
    check_head_count(party.rules, max(party.guests.filter(playing=True).count(), MIN_PLAYERS))
    match_members(party)
    room_changed(party)
    added = Added(guests, [new for new, old in zip(distinct, typed, strict=True) if new != old])
    if guests and taken:
        note(party, added.summary, role)
    return added


@transaction.atomic
def rename_guest(party: Party, guest_id: int, new_name: str) -> str:
    guest = _locked_guest(party, guest_id)
    name = clean_name(new_name)
    others = party.guests.exclude(pk=guest_id).values_list("name", flat=True)
    if name_key(name) in map(name_key, others):
        raise Refusal(f"Another guest is already called {name}. Add an initial or a surname.")
    party.guests.filter(pk=guest_id).update(name=name)
    match_again(party, guest_id)
    room_changed(party)
    return note(party, f"Renamed {guest.name} to {name}.")


@transaction.atomic
def remove_guest(party: Party, guest_id: int, role: Role = Role.HOST) -> str:
    guest = _locked_guest(party, guest_id)
    try:
        guest.delete()
    except RestrictedError:
        raise Refusal(
            f"{guest.name} has had a seat, so her card stays. Mark her as leaving instead."
        ) from None
    if guest.playing and not party.finished and party.rounds.exists():
        check_head_count(party.rules, party.guests.filter(playing=True).count())
    room_changed(party)
    return note(party, f"Took {guest.name} off the list.", role)


@transaction.atomic
def mark_guest(party: Party, guest_id: int, **marks: bool) -> Guest:
    """Set any of `playing`, `paid`, `checked_in` and `computer`. Returns her as she was."""
    guest = _locked_guest(party, guest_id)
    party.guests.filter(pk=guest_id).update(**marks)
    room_changed(party)
    return guest


@transaction.atomic
def mark_paid(
    party: Party, guest_ids: Sequence[int] | None, *, paid: bool, role: Role = Role.HOST
) -> str:
    """With None for `guest_ids`, marks everyone who is playing."""
    lock(party)
    guests = party.guests.filter(paid=not paid, computer=False)
    guests = guests.filter(playing=True) if guest_ids is None else guests.filter(pk__in=guest_ids)
    names = listed([guest.name for guest in guests])
    if not guests.update(paid=paid):
        return "Nothing needed changing."
    room_changed(party)
    return note(party, f"Marked {names} as {'paid' if paid else 'not paid'}.", role)


@transaction.atomic
def set_computer(party: Party, guest_id: int, *, computer: bool) -> str:
    guest = mark_guest(party, guest_id, computer=computer)
    if computer and not party.rules.singles:
        raise Refusal("The computer plays only in singles. In pairs, an empty seat is a ghost.")
    return f"{guest.name} is played by {'the computer' if computer else 'a person'}."


def _locked_guest(party: Party, guest_id: int) -> Guest:
    lock(party)
    guest = party.guests.filter(pk=guest_id).first()
    if guest is None:
        raise Refusal("That guest is not on this party's list.")
    return guest
