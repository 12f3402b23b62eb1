from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import RestrictedError

from tables.models import Guest, Party
from tables.rules.history import Event, Happening, in_words
from tables.rules.limits import MAX_GUESTS
from tables.rules.names import clean_name, counted, name_key, told_apart
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.seating import MIN_PLAYERS, check_head_count
from tables.services.matching import drop_slips, match_again, match_members
from tables.services.tickets import give_up_ticket, mark_tickets_paid
from tables.services.writing import record, writes


class Added(NamedTuple):
    guests: list[Guest]
    # The new names of those who shared a name with somebody else.
    numbered: list[str]

    @property
    def advice(self) -> str:
        return shared_names(self.numbered)

    @property
    def happenings(self) -> list[Happening]:
        names = [guest.name for guest in self.guests]
        added = Event.ADDED_GUESTS.of(count=counted(len(names), "guest"), guests=names)
        numbered = Event.NUMBERED_NAMESAKES.of(guests=self.numbered)
        return [added, numbered] if self.numbered else [added]

    @property
    def summary(self) -> str:
        return in_words(self.happenings)


def shared_names(numbered: Sequence[str]) -> str:
    if not numbered:
        return ""
    return str(Event.NUMBERED_NAMESAKES.of(guests=list(numbered)))


def check_room_for(guest_count: int) -> None:
    if guest_count > MAX_GUESTS:
        raise Refusal(f"{guest_count:,} guests is over the limit of {MAX_GUESTS:,} in a party.")


@writes
def add_guests(
    party: Party, names: Sequence[str], *, role: Role = Role.HOST, **marks: bool
) -> Added:
    """Put names on the list, with any of `mark_guest`'s marks. They play from the next round."""
    taken = list(party.guests.values_list("name", flat=True))
    check_room_for(len(taken) + len(names))
    typed = [clean_name(name) for name in names]
    distinct = told_apart(typed, taken)
    guests = Guest.objects.bulk_create(Guest(party=party, name=name, **marks) for name in distinct)
    check_head_count(party.rules, max(party.guests.filter(playing=True).count(), MIN_PLAYERS))
    match_members(party)
    added = Added(guests, [new for new, old in zip(distinct, typed, strict=True) if new != old])
    if guests and taken:
        record(party, *added.happenings, role=role)
    return added


@writes
def rename_guest(party: Party, guest_id: int, new_name: str) -> str:
    old, new = store_name(party, guest_id, new_name)
    match_again(party, guest_id)
    return record(party, Event.RENAMED.of(old=[old], new=[new]))


@writes
def store_name(party: Party, guest_id: int, new_name: str) -> tuple[str, str]:
    """Returns the old name and the new."""
    guest = _listed_guest(party, guest_id)
    name = clean_name(new_name)
    others = party.guests.exclude(pk=guest_id).values_list("name", flat=True)
    if name_key(name) in map(name_key, others):
        raise Refusal(f"Another guest is already called {name}. Add an initial or a surname.")
    party.guests.filter(pk=guest_id).update(name=name, listed_as=guest.listed_as or guest.name)
    return guest.name, name


@writes
def remove_guest(party: Party, guest_id: int, role: Role = Role.HOST) -> str:
    guest = _listed_guest(party, guest_id)
    give_up_ticket(party, guest)
    try:
        guest.delete()
    except RestrictedError:
        raise Refusal(
            f"{guest.name} has had a seat, so their card stays. Mark them as leaving instead."
        ) from None
    drop_slips(party.group_id)
    if guest.playing and not party.finished and party.rounds.exists():
        check_head_count(party.rules, party.guests.filter(playing=True).count())
    return record(party, Event.REMOVED_GUEST.of(guest=[guest.name]), role=role)


@writes
def mark_guest(party: Party, guest_id: int, **marks: bool) -> Guest:
    """Set any of `playing`, `paid`, `checked_in` and `computer`. Returns her as she was."""
    guest = _listed_guest(party, guest_id)
    party.guests.filter(pk=guest_id).update(**marks)
    return guest


@writes
def mark_paid(
    party: Party, guest_ids: Sequence[int] | None, *, paid: bool, role: Role = Role.HOST
) -> str:
    """With None for `guest_ids`, marks everyone who is playing."""
    guests = party.guests.filter(paid=not paid, computer=False)
    guests = guests.filter(playing=True) if guest_ids is None else guests.filter(pk__in=guest_ids)
    names = [guest.name for guest in guests]
    if not names:
        return "Nothing needed changing."
    mark_tickets_paid(party, [guest.pk for guest in guests], paid=paid)
    guests.update(paid=paid)
    event = Event.MARKED_PAID if paid else Event.MARKED_UNPAID
    return record(party, event.of(guests=names), role=role)


@writes
def set_computer(party: Party, guest_id: int, *, computer: bool) -> str:
    guest = mark_guest(party, guest_id, computer=computer)
    if computer and not party.rules.singles:
        raise Refusal("The computer plays only in singles. In pairs, an empty seat is a ghost.")
    return f"{guest.name} is played by {'the computer' if computer else 'a person'}."


def _listed_guest(party: Party, guest_id: int) -> Guest:
    guest = party.guests.filter(pk=guest_id).first()
    if guest is None:
        raise Refusal("That guest is not on this party's list.")
    return guest
