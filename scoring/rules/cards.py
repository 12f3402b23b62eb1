from typing import NamedTuple

from scoring.rules.round_play import RoundPlay
from tables.rules.options import Kind
from tables.rules.places import HEAD_TABLE
from tables.rules.seating import GuestId

WON, LOST, NOT_SEATED, PLAYING = "W", "L", "-", "?"


class ScoreCard(NamedTuple):
    """One guest's record of the night, with one mark a round."""

    marks: str = ""
    buncos: int = 0
    minis: int = 0
    wipeouts: int = 0
    points: int = 0
    head_table_rounds: int = 0
    # Results with no totals, or a typed card with no points.
    gaps_in_points: int = 0
    # What a typed card adds to the marks. Negative where it corrects them downward.
    unmarked_wins: int = 0
    unmarked_losses: int = 0
    typed: bool = False

    @property
    def wins(self) -> int:
        return self.marks.count(WON) + self.unmarked_wins

    @property
    def losses(self) -> int:
        return self.marks.count(LOST) + self.unmarked_losses

    @property
    def rounds_played(self) -> int:
        return self.wins + self.losses

    @property
    def points_known(self) -> bool:
        return not self.gaps_in_points

    def after(self, played: RoundPlay, guest: GuestId) -> "ScoreCard":
        """This guest's card with one more round on it."""
        place = played.places.get(guest)
        tally = played.tallies[place.table - 1] if place else None
        credits = {*played.left_behind, *(tally.credits if tally else ())}
        kinds = [credit.kind for credit in credits if credit.guest == guest]
        if place is None or tally is None or tally.skipped:
            return self._replace(
                marks=self.marks + NOT_SEATED,
                buncos=self.buncos + kinds.count(Kind.BUNCO),
                minis=self.minis + kinds.count(Kind.MINI),
                wipeouts=self.wipeouts + kinds.count(Kind.WIPEOUT),
            )
        side, finished = tally.shape.side_of(place.seat), tally.finish is not None
        return ScoreCard(
            self.marks + ((WON if tally.won(side) else LOST) if finished else PLAYING),
            self.buncos + kinds.count(Kind.BUNCO),
            self.minis + kinds.count(Kind.MINI),
            self.wipeouts + kinds.count(Kind.WIPEOUT),
            self.points + (tally.totals[side - 1] if finished else 0),
            self.head_table_rounds + (finished and place.table == HEAD_TABLE),
            self.gaps_in_points + tally.winner_only,
        )
