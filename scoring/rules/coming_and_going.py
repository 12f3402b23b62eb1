"""Whether somebody can be seated, or leave their seat, in the middle of a round."""

from typing import NamedTuple

from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from tables.rules.refusal import Refusal
from tables.rules.roster import Move, changed_tables, mended, moves_between, without
from tables.rules.seating import GuestId, Seating, has_ghost_pair


class Reseating(NamedTuple):
    seating: Seating
    moves: list[Move]
    tables: set[int]

    @property
    def name(self) -> str:
        """Lets the host's yes be matched to the moves that were shown."""
        return ".".join(f"{m.guest}-{'-'.join(map(str, m.to or ()))}" for m in self.moves)


def reseat_now(night: Night, played: RoundPlay, guest: GuestId, *, playing: bool) -> Reseating:
    """The moves that seat or free a guest at once. Refused if they disturb a table in play."""
    others = [seated for seated in played.places if seated != guest]
    busy = played.tables_begun
    seated = [*others, guest] if playing else others
    staying = night.staying.intersection(seated)
    seating = mended(night.rules, played.seating, seated, busy, staying)
    tables = changed_tables(played.seating, seating)
    if tables & busy:
        raise Refusal(f"{night.table_name(min(tables & busy))} has already begun this round.")
    return Reseating(seating, moves_between(played.seating, seating), tables)


def leave_now(night: Night, played: RoundPlay, guest: GuestId) -> Reseating:
    """Where the seats cannot be mended, a ghost takes the guest's, and nobody else moves."""
    table = played.places[guest].table
    try:
        return reseat_now(night, played, guest, playing=False)
    except Refusal:
        if not (night.rules.has_ghosts and played.tally(table).shape.paired):
            raise
    if played.tally(table).over:
        raise Refusal(f"{night.table_name(table)} has finished this round.")
    seating = without(played.seating, guest)
    if has_ghost_pair(seating[table - 1]):
        raise Refusal(
            f"The round has begun, and {night.name(guest)} is rolling for a ghost, "
            "so their side would have nobody."
        )
    return Reseating(seating, [Move(guest, None)], {table})
