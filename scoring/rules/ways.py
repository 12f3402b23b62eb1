"""The ways of keeping score. A night has one, and asks it for whatever differs between them."""

from collections.abc import Collection

from scoring.rules.round_play import RoundPlay
from tables.rules.options import NOTABLE_KINDS, Kind, Scoring
from tables.rules.seating import GuestId


class Way:
    """Every roll is tapped. The other ways say how they differ from this one."""

    has_pads = True
    tapped: Collection[Kind] = frozenset(Kind) - {Kind.MISS}
    after_a_tally = "tell the host"
    own_phone = "keep score"
    nothing_yet = "Nobody has finished a round yet."
    why_not_seat = ""
    why_not_call = "Rounds are called only while a night on paper cards is in play."
    why_not_own_card = "Tonight's score is not kept on paper cards."

    def round_now(self, seated: RoundPlay | None, called: RoundPlay | None) -> RoundPlay | None:
        return seated

    def on_pads(self, seated: RoundPlay | None) -> RoundPlay | None:
        return seated

    def out_of_sight(self, playing: Collection[GuestId]) -> Collection[GuestId]:
        """Those who play at tables that nothing is recorded from."""
        return ()


class _JustTheWinners(Way):
    tapped = NOTABLE_KINDS


class _PaperCards(Way):
    has_pads = False
    after_a_tally = "mark your cards"
    own_phone = "type in a card"
    nothing_yet = "No card has been typed in yet."
    why_not_seat = "On paper cards, everyone sits where they like."
    why_not_call = why_not_own_card = ""

    def round_now(self, seated: RoundPlay | None, called: RoundPlay | None) -> RoundPlay | None:
        return called if called and not (seated and seated.number > called.number) else seated

    def on_pads(self, seated: RoundPlay | None) -> RoundPlay | None:
        return None

    def out_of_sight(self, playing: Collection[GuestId]) -> Collection[GuestId]:
        return frozenset(playing)


WAYS = {Scoring.ROLLS: Way(), Scoring.WINNERS: _JustTheWinners(), Scoring.CARDS: _PaperCards()}
