"""What volunteers do at the door. Each is safe to send twice, or from two phones at once."""

from awards.services.money import take_payment
from scoring.rules.coming_and_going import reseat_now
from scoring.rules.night import Night
from scoring.services.seats import When, set_playing
from scoring.services.writing import lock_night
from tables.models import Guest, Party
from tables.rules.names import name_key, unnumbered
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.seating import MIN_PLAYERS, check_head_count
from tables.services.guests import add_guests, mark_guest, remove_guest
from tables.services.tickets import use_spare
from tables.services.writing import writes


@writes
def check_in(party: Party, guest: int) -> bool:
    """False if she was in already. A guest who was left out of the seating now joins it."""
    night = lock_night(party)
    player = night.player(guest)
    if player.checked_in:
        return False
    mark_guest(party, guest, checked_in=True)
    if not player.playing and not night.finished:
        mark_guest(party, guest, joined_at_door=night.current is not None)
        _set_playing(party, night, guest, playing=True)
    return True


@writes
def undo_check_in(party: Party, guest: int) -> bool:
    """A seat that came with the check-in goes with it. A slip unseats nobody else in play."""
    night = lock_night(party)
    if not night.player(guest).checked_in:
        return False
    joined_at_door = mark_guest(party, guest, checked_in=False, joined_at_door=False).joined_at_door
    yet_to_play = door_decides_who_sits(night, party) and not has_played(night, guest)
    can_be_spared = guest in night.playing and len(night.playing) > MIN_PLAYERS
    if can_be_spared and not night.finished and (joined_at_door or yet_to_play):
        _set_playing(party, night, guest, playing=False)
    return True


@writes
def play_with_those_checked_in(party: Party) -> str:
    """On paper nobody is seated, so only this tells the board and the signs about no-shows."""
    night = lock_night(party)
    if not night.way.why_not_seat or night.current or night.finished:
        raise Refusal("That is only for a night on paper cards, while it is in play.")
    came = sum(night.guests[guest].checked_in for guest in night.playing)
    check_head_count(night.rules, came)
    party.guests.filter(checked_in=False).update(playing=False)
    return f"{came:,} are playing. Anybody else joins by checking in."


def door_decides_who_sits(night: Night, party: Party) -> bool:
    everyone_came = all(night.guests[guest].checked_in for guest in night.playing)
    in_play = night.current is not None and not night.finished
    return in_play and (party.seated_by_check_in or everyone_came)


@writes
def set_paid(party: Party, guest: int, *, paid: bool) -> bool:
    if lock_night(party).player(guest).paid == paid:
        return False
    take_payment(party, [guest], paid=paid, role=Role.DOOR)
    return True


@writes
def add_walk_in(party: Party, name: str, namesakes_seen: int, key: str = "") -> int:
    """A second Linda is added only by a volunteer who has seen the first."""
    night = lock_night(party)
    if night.finished:
        raise Refusal("The party has finished.")
    if count_namesakes(night, name) > namesakes_seen:
        raise Refusal(f"{name} has just been added. Look at the list again.")
    (guest,) = add_guests(party, [name], role=Role.DOOR, playing=False).guests
    party.guests.filter(pk=guest.pk).update(walk_in_key=key)
    check_in(party, guest.pk)
    return guest.pk


@writes
def hand_over_spare_ticket(party: Party, buyer: Guest, guest: int) -> None:
    use_spare(party, buyer, guest)


def give_back_spare_ticket(party: Party, buyer: Guest) -> None:
    """For other programs. A ticket is spare again as soon as its guest is taken off."""


@writes
def undo_walk_in(party: Party, guest: int) -> None:
    night = lock_night(party)
    name = night.player(guest).name
    seated = night.current and guest in night.current.places
    if has_played(night, guest) or (seated and not _moves_only_her(night, guest, playing=False)):
        raise Refusal(f"{name} already has a seat in play. The host can mark them as leaving.")
    if seated:
        _set_playing(party, night, guest, playing=False)
    remove_guest(party, guest, role=Role.DOOR)


def count_namesakes(night: Night, name: str) -> int:
    return len(namesakes(night, name))


def namesakes(night: Night, name: str) -> list[int]:
    """In the order that they were added."""
    key = name_key(unnumbered(name))
    return sorted(g for g in night.guests if name_key(unnumbered(night.name(g))) == key)


def _set_playing(party: Party, night: Night, guest: int, *, playing: bool) -> None:
    # Nobody at the door can tell seated guests to move, so any such change waits for the bell.
    when = When.NOW if _moves_only_her(night, guest, playing=playing) else When.NEXT_ROUND
    set_playing(party, guest, playing=playing, when=when, role=Role.DOOR)


def _moves_only_her(night: Night, guest: int, *, playing: bool) -> bool:
    try:
        plan = night.current and reseat_now(night, night.current, guest, playing=playing)
    except Refusal:
        return False
    return not plan or len(plan.moves) == 1


def has_played(night: Night, guest: int) -> bool:
    places = ((played, played.places.get(guest)) for played in night.rounds)
    at_a_table = any(place and played.tally(place.table).begun for played, place in places)
    return at_a_table or guest in night.typed
