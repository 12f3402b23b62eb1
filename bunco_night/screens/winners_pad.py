"""Pads for a night where pencils keep the tally: one tap says who won, and one a Bunco."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from django.urls import reverse

from awards.queries import load_plans
from awards.rules.categories import Category
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen, until_the_room_changes
from bunco_night.screens.board_cue import cue
from bunco_night.screens.ceremony import ceremony
from bunco_night.screens.pad import Pad, Waiting, ringer, why_no_pad
from bunco_night.screens.pad_keys import KeysShown, entries_as_json, show_keys
from bunco_night.screens.pad_result import reopen_url
from bunco_night.screens.table_summary import TableShown, summarize
from scoring.rules.directions import direction, guests_on, nobody_moves, side_direction
from scoring.rules.night import Night
from scoring.rules.round_names import progress
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from tables.rules.options import Kind, Scoring
from tables.rules.places import HEAD_TABLE
from tables.rules.roles import Role
from tables.rules.shapes import Winner, sides_in

TABLES_THAT_FIT_A_TABLET = 6
# Beyond those that fit, the tablet scrolls.
MOST_TABLES_ON_A_TABLET = 18
TOO_MANY_TABLES = Waiting(
    f"One tablet serves up to {MOST_TABLES_ON_A_TABLET} tables",
    "Use each table's own pad, or the console.",
)
_NO_TABLES = Waiting("This section has no tables this round", "They appear here if it opens.")
COUNTED_FOR = {Category.MOST_MINIS: Kind.MINI, Category.MOST_WIPEOUTS: Kind.WIPEOUT}


class Pairs(NamedTuple):
    table: TableShown
    keys: KeysShown
    entries: str
    # 0 until somebody has won.
    winner: Winner
    # Reopens the round before, while that can still be done.
    earlier_url: str
    seats_url: str
    # Where the last round's sides went from here: their names, and the direction.
    moves: tuple[tuple[str, str], ...] = ()
    # From the bell on, they would be taken for the next moves.
    moves_are_past: bool = False

    @property
    def winners(self) -> tuple[int, ...]:
        return sides_in(self.winner)


class RoomRound(NamedTuple):
    target: int
    words: str


@dataclass(frozen=True)
class WinnersPad(Pad):
    name = "winners"

    def directions(self, scene: Scene) -> list[Part]:
        result = self.result(scene)
        return [
            Part("result", "pad/last_moves.html", result if result and result.players else None)
        ]

    def buttons(self, scene: Scene, tally: Tally | None) -> list[Part]:
        pairs = just_played = None
        if not scene.party.ceremony.begun:
            before = self.tally_before(scene.night)
            pairs = tally and _pairs(scene, tally, before)
            if before and not (tally and tally.begun):
                just_played = _just_played(scene, before)
        return [
            Part("keys", "pad/one_table.html", pairs),
            Part("keys-before", "pad/table_before.html", just_played),
        ]


@dataclass(frozen=True)
class WinnersPadWithGuest(WinnersPad):
    name = "winners_with"
    goes_with_a_guest = True


@dataclass(frozen=True)
class RoomPad(Screen):
    """Every table on one tablet."""

    name = "room"
    role = Role.SCOREKEEPER
    whole_room = True

    def parts(self, scene: Scene) -> list[Part]:
        night, played = scene.night, scene.night.on_pads
        tallies = self.tallies_in(played) if played else ()
        waiting = heading = tables = just_played = None
        if not played:
            waiting = None if night.finished else why_no_pad(night)
        elif not tallies:
            waiting = _NO_TABLES
        elif len(tallies) > MOST_TABLES_ON_A_TABLET:
            waiting = TOO_MANY_TABLES
        elif not scene.party.ceremony.begun:
            heading = RoomRound(played.target, progress(night, played.number))
            tables = tuple(self._table(scene, tally) for tally in tallies)
            if night.past.rounds and not any(tally.begun for tally in tallies):
                before = self.tallies_in(night.past.rounds[-1])
                just_played = tuple(_just_played(scene, tally) for tally in before) or None
        has_the_bell = tallies and tallies[0].number == HEAD_TABLE
        return [
            Part("waiting", "pad/waiting.html", waiting),
            Part("round", "pad/room_round.html", None if night.finished else heading),
            Part("keys", "pad/room_tables.html", tables),
            Part("keys-before", "pad/room_before.html", just_played),
            Part("ringer", "pad/ringer.html", ringer(scene) if has_the_bell else None),
            _cue(scene),
            ceremony(scene),
        ]

    def tallies_in(self, played: RoundPlay) -> tuple[Tally, ...]:
        return played.tallies

    def _table(self, scene: Scene, tally: Tally) -> Pairs:
        night = scene.night
        before = WinnersPad(self.token, tally.number).tally_before(night)
        pairs = _pairs(scene, tally, before)
        if before is None or nobody_moves(night, before):
            return pairs
        rung = night.round(tally.round_number).bell is not None
        return pairs._replace(moves=_moves(night, before), moves_are_past=rung)


def _cue(scene: Scene) -> Part:
    """With no phones the tablet is the board too. It covers no keys once wins are being tapped."""
    played = scene.night.on_pads
    is_a_signal = played and (played.bell or played.countdown)
    has_wins = played and any(tally.over for tally in played.tallies)
    shown = is_a_signal and not has_wins and not scene.party.has_phones
    return cue(scene.night) if shown else Part("cue", "board/cue.html", None)


def _moves(night: Night, tally: Tally) -> tuple[tuple[str, str], ...]:
    """A line for those who go the same way. Each pair has its own, or two if it parts."""
    paired, names = tally.shape.paired, defaultdict(list)
    for side in tally.sides:
        for guest in guests_on(tally, side):
            names[side if paired else 0, direction(night, tally, guest)].append(night.name(guest))
    joined = (" & " if paired else ", ").join
    return tuple((joined(together), words) for (_, words), together in names.items())


def one_tablet_will_do(night: Night) -> bool:
    winners_only = night.rules.scoring is Scoring.WINNERS
    return winners_only and night.table_count <= TABLES_THAT_FIT_A_TABLET


def _pairs(scene: Scene, tally: Tally, before: Tally | None) -> Pairs:
    night, kinds = scene.night, _kinds_that_matter(scene)
    shown = show_keys(night, tally)
    keys = [key for key in shown.keys if key.kind in kinds]
    keys.sort(key=lambda key: key.kind is not Kind.BUNCO)
    can_reseat = not night.one_table_of_singles and not night.finished
    return Pairs(
        table=summarize(night, tally),
        keys=shown._replace(keys=tuple(keys)),
        entries=entries_as_json(tally, kinds),
        winner=tally.winner or 0,
        earlier_url=reopen_url(scene, before) if before else "",
        seats_url=reverse("pad-seats", args=[scene.party.scorekeeper_token]) if can_reseat else "",
    )


def _just_played(scene: Scene, tally: Tally) -> Pairs:
    """For round-just-played.js, which leaves it on the keys for a moment."""
    pairs = _pairs(scene, tally, None)
    sides = tuple(
        side._replace(goes=side_direction(scene.night, tally, side.number))
        for side in pairs.table.sides
    )
    return pairs._replace(table=pairs.table._replace(sides=sides), seats_url="")


@until_the_room_changes
def _kinds_that_matter(scene: Scene) -> frozenset[Kind]:
    """Buncos, and whatever else a prize or the traveler needs."""
    categories = {plan.category for plan in load_plans(scene.party)}
    for_prizes = [kind for category, kind in COUNTED_FOR.items() if category in categories]
    return frozenset([Kind.BUNCO, *for_prizes, *scene.night.rules.traveler])
