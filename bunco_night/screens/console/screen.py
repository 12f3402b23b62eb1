"""The console's first page: the one thing to do next, then every table at a glance."""

from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from django.conf import settings
from django.urls import reverse

from bunco_night.hosting.addresses import public_url, why_unreachable
from bunco_night.hosting.phones import a_phone_has_connected
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, Screen
from bunco_night.screens.board import RoundShown, show_round
from bunco_night.screens.console.emcee import emcee_part
from bunco_night.screens.console.ending import ending
from bunco_night.screens.console.finished import Finished as Finished
from bunco_night.screens.console.finished import finished
from bunco_night.screens.console.group_night import day_still_to_come, group_night
from bunco_night.screens.console.layouts import Offer, offer_layouts
from bunco_night.screens.console.menu import menu_parts
from bunco_night.screens.console.phones import ScoringHere, phones_choice, scoring_here
from bunco_night.screens.console.still_open import still_open
from bunco_night.screens.console.tables import MORE_TABLES_LISTED as MORE_TABLES_LISTED
from bunco_night.screens.console.tables import TABLES_LISTED as TABLES_LISTED
from bunco_night.screens.console.tables import TableCard as TableCard
from bunco_night.screens.console.tables import Tables as Tables
from bunco_night.screens.console.tables import show_tables, still_out
from bunco_night.screens.console.warnings import TAPS_LISTED as TAPS_LISTED
from bunco_night.screens.console.warnings import Warnings as Warnings
from bunco_night.screens.console.warnings import show_warnings
from bunco_night.screens.paper_cards.stage import card_checks, paper_stage
from bunco_night.screens.winners_pad import one_tablet_will_do
from scoring.rules.round_play import RoundPlay
from tables.rules.options import Scoring
from tables.rules.roles import Role


class SetUp(NamedTuple):
    token: str
    guests: int
    checked_in: int
    tables: int
    day_still_to_come: date | None = None
    booked: bool = False
    singles: bool = False
    offer: Offer | None = None
    has_ghosts: bool = True


class Playing(NamedTuple):
    token: str
    round: RoundShown
    waiting_for: str
    can_shuffle: bool
    can_start: bool
    can_pause: bool
    rung: bool
    rung_by_hand: bool
    begun: bool
    singles: bool = False
    winners_only: bool = False
    on_break: bool = False
    can_ring: bool = True
    room_pad: str = ""
    offer: Offer | None = None
    # Set in a room with no phones, where it is the next thing to do.
    on_this_screen: ScoringHere | None = None


class Jump(NamedTuple):
    token: str
    # 0 is whichever is in play.
    round: int
    tables: int


class Connection(NamedTuple):
    connected: bool
    known_cause: str
    address: str


@dataclass(frozen=True)
class Console(Screen):
    name = "console"
    role = Role.HOST
    whole_room = True

    def parts(self, scene: Scene) -> list[Part]:
        night = scene.night
        played = night.on_pads
        stage, joining = self._stage(scene), _phones_are_joining(scene)
        break_on_paper = night.on_break and not played
        return [
            stage,
            Part("break", "console/break.html", self.token if break_on_paper else None),
            Part(
                "seldom",
                "console/seldom.html",
                stage.shown if played and not night.finished else None,
            ),
            *menu_parts(scene),
            phones_choice(scene.party),
            group_night(scene, self.token),
            card_checks(scene, self.token),
            emcee_part(scene),
            Part("warnings", "console/warnings.html", show_warnings(scene, self.token)),
            still_open(scene, self.token),
            Part(
                "tables",
                "console/tables.html",
                played and show_tables(night, played, self.token),
            ),
            ending(scene, self.token),
            Part("jump", "console/jump.html", jump(self.token, played)),
            Part(
                "connection",
                "console/connection.html",
                connection_check() if joining else None,
            ),
        ]

    def _stage(self, scene: Scene) -> Part:
        night = scene.night
        if night.finished:
            return Part("stage", "console/finished.html", finished(scene, self.token))
        if not night.way.has_pads:
            return paper_stage(scene, self.token)
        if night.current is None:
            came = sum(night.guests[guest].checked_in for guest in night.playing)
            day = day_still_to_come(scene.party)
            booked = any(night.guests[guest].table for guest in night.playing)
            shown = SetUp(
                self.token,
                len(night.playing),
                came,
                night.table_count,
                day,
                booked=booked,
                singles=night.one_table_of_singles,
                offer=offer_layouts(scene, came),
                has_ghosts=night.rules.has_ghosts,
            )
            return Part("stage", "console/set_up.html", shown)
        return Part("stage", "console/playing.html", self._playing(scene, night.current))

    def _playing(self, scene: Scene, played: RoundPlay) -> Playing:
        night = scene.night
        some_have_reported = any(tally.over for tally in played.tallies)
        running = bool(played.countdown and played.countdown.ends_at)
        room_pad = reverse("room-pad", args=[scene.party.scorekeeper_token])
        # A practice party's other tables start rolling by themselves.
        can_shuffle = not night.begun and not scene.party.practice
        return Playing(
            token=self.token,
            round=show_round(played),
            waiting_for=still_out(night, played) if played.bell or some_have_reported else "",
            can_shuffle=can_shuffle,
            can_start=night.rules.timed and not running and not played.bell,
            can_pause=running,
            rung=played.bell is not None,
            rung_by_hand=played.rung_after is not None,
            begun=played.begun,
            singles=night.one_table_of_singles,
            winners_only=night.rules.scoring is Scoring.WINNERS,
            on_break=night.on_break,
            can_ring=not (played.bell or night.on_break or played.awaits_start),
            room_pad=room_pad if not night.begun and one_tablet_will_do(night) else "",
            offer=offer_layouts(scene) if can_shuffle else None,
            on_this_screen=None if scene.party.has_phones else scoring_here(scene),
        )


def _phones_are_joining(scene: Scene) -> bool:
    """For the first round if every table needs a phone, and otherwise only until it starts."""
    night = scene.night
    if not night.way.has_pads or night.finished or night.past.rounds:
        return False
    if one_tablet_will_do(night) or not scene.party.has_phones:
        return False
    if night.current and not night.begun and day_still_to_come(scene.party):
        return False
    return night.rules.every_roll or not night.begun


def jump(token: str, played: RoundPlay | None, round_number: int = 0) -> Jump | None:
    count = len(played.tallies) if played else 0
    return Jump(token, round_number, count) if count > TABLES_LISTED else None


def connection_check() -> Connection | None:
    """None on a hosted site, where every visitor comes through the proxy."""
    if settings.SESSION_COOKIE_SECURE:
        return None
    return Connection(a_phone_has_connected(), why_unreachable(), public_url("/"))
