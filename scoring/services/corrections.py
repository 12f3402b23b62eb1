"""The host putting any round right. Cards and awards follow; seats already played do not."""

from scoring.models import Entry, Handover, UncountedTap
from scoring.rules.night import Night
from scoring.rules.rolls import KIND_NAMES
from scoring.rules.tally import Tally
from scoring.rules.taps import GIFT, WIN, check_key
from scoring.services.results import declare_result, remember_who_moved_up, store_declared
from scoring.services.writing import latest_entry, lock_night, new_entry
from tables.models import Party
from tables.rules.history import Event, Happening
from tables.rules.options import Kind
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.rules.seating import Occupant
from tables.rules.shapes import as_winner
from tables.services.made_on import MadeOn
from tables.services.writing import Reach, changing_only, record, writes


@writes
def add_entry(
    party: Party, round_number: int, place: Place, kind: Kind, key: str, seating: str | None = None
) -> str:
    """Add a missed roll. `key` comes with the button, so a double tap adds one."""
    check_key(key)
    night = lock_night(party)
    tally = night.round(round_number).tally(place.table)
    if tally.knows(key):
        return "That roll is already entered."
    MadeOn(round_number, place.table, seating).check(party)
    return _add(party, night, tally, new_entry(tally, place.seat, kind, key))


def _add(party: Party, night: Night, tally: Tally, entry: Entry) -> str:
    with changing_only(party, Reach.ENTRIES, [tally.table_id]):
        entry.save()
    roller = entry.left_by_id or tally.seats[entry.seat - 1]
    return _corrected(party, night, tally, Event.ADDED_ENTRY, roller, Kind(entry.kind))


@writes
def remove_entry(party: Party, round_number: int, table: int, key: str) -> str:
    night = lock_night(party)
    tally = night.round(round_number).tally(table)
    roll = tally.roll_named(key)
    if roll is None:
        return "That entry is already gone."
    with changing_only(party, Reach.ENTRIES, [tally.table_id]):
        Entry.objects.filter(pk=roll.order).update(undone=True)
    return _corrected(party, night, tally, Event.REMOVED_ENTRY, tally.roller(roll), roll.kind)


@writes
def give_entry(party: Party, round_number: int, table: int, key: str, seat: int) -> str:
    """Credit a roll to another seat. It keeps its place in the order of all the entries."""
    night = lock_night(party)
    tally = night.round(round_number).tally(table)
    tally.check_seat(seat)
    roll = tally.roll_named(key)
    if roll is None:
        raise Refusal("That entry has been removed, so it cannot be given to anybody.")
    roller, before = night.name(tally.seats[seat - 1]), night.name(tally.roller(roll))
    if roll.seat == seat and not roll.left_by:
        return f"That entry is already {roller}'s."
    with changing_only(party, Reach.ENTRIES, [tally.table_id]):
        Entry.objects.filter(pk=roll.order).update(seat=seat, left_by=None)
    gave = Event.GAVE_ENTRY.of(
        roll=night.rules.words.say(KIND_NAMES[roll.kind]),
        table=night.describe_table(tally),
        roller=[roller],
        before=[before],
    )
    return record(party, gave, *_settle_the_win(party, night, tally))


def _corrected(
    party: Party, night: Night, before: Tally, event: Event, roller: Occupant, kind: Kind
) -> str:
    correction = event.of(
        roller=[night.name(roller)],
        roll=night.rules.words.say(KIND_NAMES[kind]),
        table=night.describe_table(before),
    )
    return record(party, correction, *_settle_the_win(party, night, before))


def _settle_the_win(party: Party, night: Night, before: Tally) -> list[Happening]:
    after = lock_night(party).round(before.round_number).tally(before.number)
    if after.skipped and after.moves_as_winner != before.moves_as_winner:
        remember_who_moved_up(party, night, before.round_number)
    if before.winner and after.winner is None:
        # Nobody can roll off a table that has broken up, so the result that they played to stands.
        store_declared(party, after, before.winner, None)
        return [Event.KEPT_A_LEVEL_WIN.of(side=night.names_on(before, before.winner))]
    if after.winner and after.winner != before.winner:
        remember_who_moved_up(party, night, before.round_number)
        return [Event.GAINED_THE_WIN.of(side=night.names_on(after, after.winner))]
    if after.winner and after.leader not in (None, after.winner, before.leader):
        return [Event.KEPT_A_DECLARED_WIN.of(side=night.names_on(after, after.winner))]
    return []


@writes
def hand_over_traveler(party: Party, guest: int) -> str:
    night = lock_night(party)
    name = night.player(guest).name
    if not night.rules.traveler or not night.current:
        raise Refusal(night.rules.words.say("There is no traveler in play."))
    Handover.objects.update_or_create(
        party=party,
        defaults={
            "guest_id": guest,
            "round_number": night.current.number,
            "after_entry": latest_entry(),
            "at_the_end": False,
        },
    )
    return record(party, Event.HANDED_OVER.of(guest=[name], traveler=night.rules.words.traveler))


@writes
def settle_uncounted_tap(party: Party, key: str, *, count: bool) -> str:
    """Count a late tap in the round that it was made in, or dismiss it."""
    night = lock_night(party)
    waiting = party.uncounted_taps.filter(key=key, settled=False)
    tap = waiting.first()
    if tap is None:
        return "That tap has already been dealt with."
    waiting.update(settled=True)
    if tap.kind == WIN:
        return _settle_uncounted_win(party, night, tap, count=count)
    if not count:
        event = Event.DISMISSED_UNDO if tap.undoes and tap.kind != GIFT else Event.DISMISSED_TAP
        roller, roll = night.name(tap.roller_id), _roll_in_words(night, tap)
        return record(party, event.of(roller=[roller], roll=roll, round=tap.round_number))
    table, seat = _place(night, tap)
    if tap.kind == GIFT:
        seat = seat if table == tap.table_number else tap.seat
        return give_entry(party, tap.round_number, tap.table_number, tap.undoes, seat)
    if tap.undoes:
        return remove_entry(party, tap.round_number, table, tap.undoes)
    tally = night.round(tap.round_number).tally(table)
    if tally.knows(tap.key):
        return "That roll is already entered."
    entry = new_entry(tally, seat, Kind(tap.kind), tap.key)
    if tap.roller_id not in tally.seats:
        entry.left_by_id = tap.roller_id
    return _add(party, night, tally, entry)


def _settle_uncounted_win(party: Party, night: Night, tap: UncountedTap, *, count: bool) -> str:
    if not count:
        winner = night.name(tap.roller_id)
        return record(party, Event.DISMISSED_WIN.of(winner=[winner], round=tap.round_number))
    table, seat = _place(night, tap)
    tally = night.round(tap.round_number).tally(table)
    second = [n for n, guest in enumerate(tally.seats, 1) if guest and guest == tap.co_winner_id]
    won = as_winner(map(tally.shape.side_of, [seat, *second]))
    return declare_result(party, tap.round_number, table, winner=won, correcting=True)


def describe_uncounted(night: Night, tap: UncountedTap) -> str:
    if tap.kind == WIN:
        winners = [tap.roller_id, *filter(None, [tap.co_winner_id])]
        return f"A win for {' & '.join(map(night.name, winners))} (round {tap.round_number})"
    roller, roll = night.name(tap.roller_id), _roll_in_words(night, tap)
    if tap.kind == GIFT:
        given = _given(night, tap)
        giver = night.name(given[0]) if given else "a removed"
        return f"Give {giver} {roll} to {roller} (round {tap.round_number})"
    return f"{'Undo ' if tap.undoes else ''}{roller} {roll} (round {tap.round_number})"


def _roll_in_words(night: Night, tap: UncountedTap) -> str:
    if tap.kind != GIFT:
        return night.rules.words.say(KIND_NAMES[Kind(tap.kind)])
    given = _given(night, tap)
    return night.rules.words.say(KIND_NAMES[given[1]]) if given else "roll"


def _given(night: Night, gift: UncountedTap) -> tuple[Occupant, Kind] | None:
    """Whose the entry is now, and its kind, unless it has gone."""
    try:
        tally = night.round(gift.round_number).tally(gift.table_number)
    except Refusal:
        return None
    roll = tally.roll_named(gift.undoes)
    return (tally.roller(roll), roll.kind) if roll else None


def _place(night: Night, tap: UncountedTap) -> Place:
    """Where the roller sat in the end or, for one who left, where the pad showed them."""
    played = night.round(tap.round_number)
    if tap.roller_id is not None and tap.roller_id in played.places:
        return played.places[tap.roller_id]
    tally = played.tally(tap.table_number)
    ghosts = [seat for seat, guest in enumerate(tally.seats, 1) if guest is None]
    if tap.roller_id is None and ghosts and tap.seat not in ghosts:
        return Place(tap.table_number, ghosts[0])
    if tap.roller_id is not None and not tally.shape.paired:
        # Their seat went with them, and the points would be somebody else's own.
        raise Refusal(f"{night.name(tap.roller_id)} had left that table. Dismiss this one.")
    return Place(tap.table_number, tap.seat)
