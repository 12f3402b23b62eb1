"""A table's result on its pad, and where each of its players sits next."""

from typing import NamedTuple

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from bunco_night.live.screen import Scene
from bunco_night.screens.table_summary import TableShown, summarize
from scoring.rules.directions import nobody_moves
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally


class Seated(NamedTuple):
    guest: int
    name: str
    table: int | None
    place: str
    partner: str = ""

    @property
    def row(self) -> SafeString:
        """Not a template, in which a hall's thousand rows would hold up its new seats."""
        company = format_html(" <small>with {}</small>", self.partner) if self.partner else ""
        row = '<li data-guest="{}"> <span>{}</span> <span><b>{}</b>{}</span> </li>'
        return format_html(row, self.guest, self.name, self.place, company)


class ResultShown(NamedTuple):
    table: TableShown
    players: tuple[Seated, ...]
    next_round: int | None
    can_follow: bool
    reopen_url: str
    party_over: bool
    # Some of them were told another table a moment ago.
    redirected: bool = False

    @property
    def score(self) -> str:
        sides = sorted(self.table.sides, key=lambda side: (not side.won, -(side.total or 0)))
        return " to ".join(str(side.total) for side in sides if side.total is not None)


def show_result(scene: Scene, tally: Tally) -> ResultShown:
    night = scene.night
    following = night.current if tally.round_number < len(night.rounds) else None
    return ResultShown(
        table=summarize(night, tally),
        players=_moves(night, tally, following)
        if following and not nobody_moves(night, tally)
        else (),
        next_round=following.number if following else None,
        can_follow=night.table_count > 1 or tally.number > 1,
        reopen_url=reopen_url(scene, tally),
        party_over=night.finished,
        redirected=bool(following and following.redirected.intersection(tally.seats)),
    )


def reopen_url(scene: Scene, tally: Tally) -> str:
    if not scene.night.can_reopen(tally):
        return ""
    return reverse("reopen", args=[scene.party.scorekeeper_token, tally.number])


def _moves(night: Night, tally: Tally, following: RoundPlay) -> tuple[Seated, ...]:
    return tuple(_seated(night, following, guest) for guest in tally.seats if guest)


def _seated(night: Night, following: RoundPlay, guest: int) -> Seated:
    place = following.places.get(guest)
    if place is None:
        return Seated(guest, night.name(guest), None, "Sitting out")
    company = night.partner_name(following.tally(place.table), place.seat)
    return Seated(guest, night.name(guest), place.table, night.describe_place(place), company)
