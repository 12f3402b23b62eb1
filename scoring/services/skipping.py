"""Going on without a table that has not reported."""

from collections.abc import Collection

from scoring.services.writing import lock_night
from tables.models import Party, Table
from tables.rules.history import Event
from tables.rules.names import listed
from tables.rules.refusal import Refusal
from tables.services.writing import Reach, changing_only, record, writes

SIDES_NAMED = 3


@writes
def skip_tables(party: Party, round_number: int, tables: Collection[int] = ()) -> str:
    """Stop waiting for these tables, or with none named for all that are still out."""
    night = lock_night(party)
    played = night.round_in_play(round_number)
    wanted = [played.tally(table) for table in tables] or played.tallies
    silent = [tally for tally in wanted if not tally.over]
    if not silent:
        raise Refusal("The room is not waiting for that table any more.")
    ids = [tally.table_id for tally in silent]
    with changing_only(party, Reach.ROOM, ids):
        Table.objects.filter(pk__in=ids).update(skipped=True)
    names = listed([night.table_name(tally.number) for tally in silent])
    happened = [Event.SKIPPED.of(tables=names, round=round_number)]
    if not night.on_last_round and not played.tallies[0].shape.is_the_whole_room:
        skipped = [
            lock_night(party).round(round_number).tally(t.number) for t in silent[:SIDES_NAMED]
        ]
        happened += [
            Event.MOVE_AS_WINNERS.of(side=night.names_on(tally, side))
            for tally in skipped
            if (side := tally.moves_as_winner)
        ]
    return record(party, *happened)
