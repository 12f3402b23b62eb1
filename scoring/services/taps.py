"""Entries from the pads."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from scoring.models import Entry, UncountedTap
from scoring.rules.night import Night
from scoring.rules.rolls import kind_of, throw
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Roll, Tally
from scoring.rules.taps import Tap, has_landed, moment_rolled, open_tally, seat_now, tally_taking
from scoring.rules.turns import whose_turn
from scoring.services.writing import SYSTEM_DICE, lock_night, new_entry
from tables.models import Party
from tables.queries.raw_sql import insert
from tables.rules.refusal import Refusal
from tables.services.writing import Reach, changing_only, writes

COLUMNS = [field.attname for field in Entry._meta.fields if not field.primary_key]
# Two phones that tap one roll do so within this many milliseconds.
_ECHO = 10_000


@writes
def record_taps(party: Party, taps: Sequence[Tap]) -> dict[str, str]:
    """Count each tap once, in order. Returns, by key, why any could not count."""
    batch = _Batch(party, lock_night(party))
    for tap in taps:
        batch.take(tap)
    batch.save()
    return {tap.key: batch.turned_away[tap.key] for tap in taps if tap.key in batch.turned_away}


@writes
def roll_dice(
    party: Party,
    round_number: int,
    table: int,
    seating: str,
    rolls_seen: int,
    rng: Random = SYSTEM_DICE,
) -> None:
    """Roll for whoever's turn it is.

    `rolls_seen` counts the table's entries, undone ones included. It names this roll, so a retry
    or a second phone's tap finds it made and never rolls again.
    """
    night = lock_night(party)
    tally = night.round(round_number).tally(table)
    if rolls_seen != tally.entry_count:
        return
    open_tally(night, round_number, table, seating)
    played = night.round(round_number)
    turn = whose_turn(tally, played.bell)
    if turn is None:
        raise Refusal("The last turn is over. Finish the table.")
    dice = throw(rng)
    entry = new_entry(tally, turn.seat, kind_of(night.rules, tally.target, dice), dice=dice)
    entry.on_phone, entry.after_bell = True, played.bell is not None
    with changing_only(party, Reach.ENTRIES, [tally.table_id]):
        _timed(entry, played).save()


def _timed(entry: Entry, played: RoundPlay, age: int = 0) -> Entry:
    if entry.rolled_at:
        entry.rolled_at = moment_rolled(played, entry.rolled_at, age)
    return entry


class _Batch:
    """The queues of one or more phones, in which a later tap may repeat or undo an earlier one."""

    def __init__(self, party: Party, night: Night) -> None:
        self.party, self.night = party, night
        self.turned_away = dict(night.turned_away)
        # By round, table and key.
        self.entries: dict[tuple[int, int, str], Entry] = {}
        self.changed: Counter[int] = Counter()

    def take(self, tap: Tap) -> None:
        repeated = (tap.round, tap.table, tap.key) in self.entries
        if repeated or tap.key in self.turned_away or has_landed(self.night, tap):
            return
        try:
            self._undo(tap) if tap.undoes else self._score(tap)
        except Refusal as refusal:
            self._turn_away(tap, str(refusal))

    def save(self) -> None:
        new = [[getattr(entry, name) for name in COLUMNS] for entry in self.entries.values()]
        with changing_only(self.party, Reach.ENTRIES, self.changed):
            insert(Entry._meta.db_table, COLUMNS, new)

    def _score(self, tap: Tap) -> None:
        tally, played = self._tally_for(tap), self.night.round(tap.round)
        seat = seat_now(played, tap.table, tap.seating, tap.seat)
        tap.check_dice(tally)
        queued = self.changed[tally.table_id]
        entry = _timed(new_entry(tally, seat, tap.kind, tap.key, tap.dice, queued), played, tap.age)
        if tap.winners_only and self._is_an_echo(entry, tally):
            raise Refusal("Another phone had just tapped it too, and that one counted.")
        self.entries[tap.round, tap.table, tap.key] = entry
        self.changed[tally.table_id] += 1

    def _tally_for(self, tap: Tap) -> Tally:
        after_the_win = tap.winners_only and not self.party.ceremony.begun
        return tally_taking(self.night, tap.round, tap.table, tap.kind, after_the_win=after_the_win)

    def _is_an_echo(self, entry: Entry, tally: Tally) -> bool:
        """A key begins with the name of its phone."""
        unsaved = [
            e for e in self.entries.values() if e.table_id == tally.table_id and not e.undone
        ]
        others: list[Roll | Entry] = [*tally.rolls, *unsaved]
        return any(
            (other.seat, other.kind) == (entry.seat, entry.kind)
            and other.key.partition("-")[0] != entry.key.partition("-")[0]
            and abs(other.rolled_at - entry.rolled_at) < _ECHO
            for other in others
        )

    def _undo(self, tap: Tap) -> None:
        waiting = UncountedTap.objects.filter(party=self.party, key=tap.undoes, settled=False)
        if unsaved := self.entries.get((tap.round, tap.table, tap.undoes)):
            unsaved.undone = True
        elif tap.undoes in self.turned_away and not self._counted_since(tap):
            waiting.update(settled=True)
        else:
            tally = self._tally_for(tap)
            entry = Entry.objects.filter(table=tally.table_id, key=tap.undoes)
            with changing_only(self.party, Reach.ENTRIES, [tally.table_id]):
                if not entry.update(undone=True):
                    raise Refusal("The entry to undo was not found.")
            self.changed[tally.table_id] -= 1

    def _counted_since(self, undo: Tap) -> bool:
        return Entry.objects.filter(table__round__party=self.party, key=undo.undoes).exists()

    def _turn_away(self, tap: Tap, reason: str) -> None:
        self.turned_away[tap.key] = reason
        UncountedTap.objects.create(
            party=self.party,
            key=tap.key,
            round_number=tap.round,
            table_number=tap.table,
            seat=tap.seat,
            roller_id=tap.roller(self.night),
            kind=tap.kind,
            undoes=tap.undoes,
            reason=reason,
        )
