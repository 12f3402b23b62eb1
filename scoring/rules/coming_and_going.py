"""Whether somebody can be seated, or leave her seat, in the middle of a round."""

from typing import NamedTuple

from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from tables.rules.refusal import Refusal
from tables.rules.roster import Move, changed_tables, mended, moves_between
from tables.rules.seating import GuestId, Seating


class Reseating(NamedTuple):
    seating: Seating
    moves: list[Move]
    tables: set[int]

    @property
    def name(self) -> str:
        """Lets the host's yes be matched to the moves that she was shown."""
        return ".".join(f"{m.guest}-{'-'.join(map(str, m.to or ()))}" for m in self.moves)


def reseat_now(night: Night, played: RoundPlay, guest: GuestId, *, playing: bool) -> Reseating:
    """The moves that would seat or free her at once. Refused if they disturb a table in play."""
    others = [seated for seated in played.places if seated != guest]
    busy = {tally.number for tally in played.tallies if tally.begun}
    seating = mended(night.rules, played.seating, [*others, guest] if playing else others, busy)
    tables = changed_tables(played.seating, seating)
    if tables & busy:
        raise Refusal(f"{night.table_name(min(tables & busy))} has already begun this round.")
    return Reseating(seating, moves_between(played.seating, seating), tables)
