"""Changing who sits where in the round in play."""

from enum import StrEnum

from scoring.models import Entry
from scoring.rules.coming_and_going import Reseating, leave_now, reseat_now
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.services.writing import SYSTEM_DICE, lock_night
from tables.models import Guest, Party, Round
from tables.rules.history import Event
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.roster import changed_tables
from tables.rules.seating import MIN_PLAYERS, Seating, check_head_count, swapped
from tables.services.groups import update_member
from tables.services.guests import mark_guest
from tables.services.seating import note_who_is_redirected, store_seats
from tables.services.writing import record, writes


class When(StrEnum):
    NOW = "now"
    NEXT_ROUND = "next-round"
    # Now if the tables involved have not begun, else from the next round.
    SOONEST = "soonest"


@writes
def reseat(party: Party, played: RoundPlay, seating: Seating) -> None:
    changed = changed_tables(played.seating, seating)
    store_seats(party, played.round_id, seating, changed, SYSTEM_DICE)
    note_who_is_redirected(party, played.number, played.seating, seating)
    if played.withdrawn and [*map(len, seating)] != [*map(len, played.seating)]:
        # Those seats followed from the winners of tables that are no longer there.
        Round.objects.filter(pk=played.round_id).update(withdrawn=None)


@writes
def swap_seats(party: Party, round_number: int, guest: int, to: Place) -> str:
    """Move a guest to a seat. Whoever had it, guest or ghost, takes theirs."""
    night = lock_night(party)
    played = night.round_in_play(round_number)
    name = night.player(guest).name
    here = played.places.get(guest)
    if here is None:
        raise Refusal(f"{name} has no seat this round.")
    played.tally(to.table).check_seat(to.seat)
    if here == to:
        raise Refusal(f"{name} already has that seat.")
    seating = swapped(night.rules, played.seating, here, to)
    for place in (here, to):
        _check_can_leave(night, played, place, changing_table=here.table != to.table)
    if here.table == to.table:
        # Rolls were tapped by name, so they go round the table with their roller.
        entries = Entry.objects.filter(table=played.tally(to.table).table_id)
        own = list(entries.filter(seat=here.seat).values_list("pk", flat=True))
        entries.filter(seat=to.seat).update(seat=here.seat)
        entries.filter(pk__in=own).update(seat=to.seat)
    reseat(party, played, seating)
    other = night.name(played.seating[to.table - 1][to.seat - 1])
    return record(party, Event.SWAPPED.of(guest=[name], other=[other], round=round_number))


def _check_can_leave(
    night: Night, played: RoundPlay, place: Place, *, changing_table: bool
) -> None:
    tally = played.tally(place.table)
    if tally.over:
        raise Refusal(f"{night.table_name(place.table)} has finished. Reopen it first.")
    occupant = tally.seats[place.seat - 1]
    rolled = any(roll.seat == place.seat for roll in tally.rolls)
    # A ghost's Bunco is on her card only for as long as she sits opposite it.
    credited = any(credit.guest == occupant for credit in tally.credits)
    if changing_table and (rolled or credited):
        raise Refusal(
            f"{night.name(occupant)} has already scored at "
            f"{night.table_name(place.table)}. Remove those entries first, or swap next round."
        )


@writes
def set_playing(
    party: Party,
    guest: int,
    *,
    playing: bool,
    when: When = When.SOONEST,
    moves_seen: str | None = None,
    role: Role = Role.HOST,
) -> str:
    """A guest arrives or leaves. `moves_seen` names the moves that the host agreed to."""
    night = lock_night(party)
    name = night.player(guest).name
    count = len({*night.playing, guest} if playing else set(night.playing) - {guest})
    check_head_count(night.rules, count if night.current else max(count, MIN_PLAYERS))
    mark_guest(party, guest, playing=playing)
    played = None if night.finished else night.current
    if played is None or playing == (guest in played.places):
        event = Event.PLAYS if playing else Event.SITS_OUT
        return record(party, event.of(guest=[name]), role=role)
    if plan := _plan(night, played, guest, playing, when):
        if moves_seen not in (None, plan.name):
            raise Refusal("The seats have changed since. Look at the moves again.")
        if not playing:
            _keep_their_rolls(party, played, guest)
        reseat(party, played, plan.seating)
        event = Event.JOINED if playing else Event.LEFT
    else:
        event = Event.WILL_JOIN if playing else Event.WILL_LEAVE
    return record(party, event.of(guest=[name], round=played.number), role=role)


def _keep_their_rolls(party: Party, played: RoundPlay, guest: int) -> None:
    """Otherwise a leaver's Bunco would become the ghost's, and go to the partner."""
    table, seat = played.places[guest]
    table_id = played.tally(table).table_id
    Entry.objects.filter(table=table_id, seat=seat, left_by=None).update(left_by=guest)


def _plan(
    night: Night, played: RoundPlay, guest: int, playing: bool, when: When
) -> Reseating | None:
    if when is When.NEXT_ROUND:
        return None
    if when is When.NOW and not playing:
        return leave_now(night, played, guest)
    try:
        return reseat_now(night, played, guest, playing=playing)
    except Refusal:
        if when is When.NOW:
            raise
        return None


@writes
def set_stays(party: Party, guest: int, *, stays: bool) -> str:
    """The guest's group remembers it, on the nights already planned as well."""
    listed = mark_guest(party, guest, stays=stays)
    if listed.member:
        update_member(listed.member, stays=stays)
        planned = Guest.objects.filter(
            member=listed.member_id, party__finished=False, party__rounds=None
        )
        for other in planned.exclude(party=party).select_related("party"):
            mark_guest(other.party, other.pk, stays=stays)
    return record(
        party, (Event.STAYS_PUT if stays else Event.MOVES_AS_USUAL).of(guest=[listed.name])
    )
