"""The console's list of tables: this round's, the last round's results, and any that are silent."""

from itertools import islice
from typing import NamedTuple

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django_htmx.http import retarget

from bunco_night.live.parts import fragment
from bunco_night.screens.board import by_number
from bunco_night.screens.console.buttons import button
from bunco_night.screens.table_summary import TableShown, summarize_for_onlookers
from bunco_night.web.forms import Number, Numbers
from scoring.rules.card_rounds import missing_results, played_on_paper
from scoring.rules.directions import side_direction
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from scoring.services.skipping import skip_tables
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.names import listed

TABLES_LISTED = 12
MORE_TABLES_LISTED = 36


class Move(NamedTuple):
    names: str
    won: bool
    goes: str


class LastRound(NamedTuple):
    round: int
    skipped: bool
    moves: tuple[Move, ...]
    can_reopen: bool


class TableCard(NamedTuple):
    token: str
    table: TableShown
    can_reopen: bool
    # Set where the list shifts as other tables finish, so that a tap can land on the wrong one.
    asks_first: bool = False
    last: LastRound | None = None
    # The table was in the last round, and is not in this one.
    closed: bool = False
    # Nobody has played in this round yet, so a correction is meant for the last one.
    between_rounds: bool = False
    # Typed cards stand in for its result.
    on_paper: bool = False


class Missing(NamedTuple):
    round: int
    table: int
    description: str


class Tables(NamedTuple):
    cards: tuple[SafeString, ...]
    also_out: tuple[int, ...]
    not_listed: int
    token: str
    round: int
    # The tables that the room could go on without.
    silent: str = ""
    missing: tuple[Missing, ...] = ()


def show_tables(night: Night, played: RoundPlay, token: str) -> Tables:
    out_first = sorted(played.tallies, key=lambda tally: tally.over)
    # In a living room the list keeps its order, so that a button never moves under a thumb.
    in_a_hall = len(out_first) > TABLES_LISTED
    before = _round_to_keep_in_view(night, played)
    last = {tally.number: tally for tally in before}
    cards = [
        TableCard(
            token,
            summarize_for_onlookers(night, tally),
            night.can_reopen(tally),
            asks_first=in_a_hall,
            last=_last_round(night, last[tally.number]) if tally.number in last else None,
            between_rounds=not played.begun,
        )
        for tally in (out_first[:TABLES_LISTED] if in_a_hall else played.tallies)
    ]
    not_listed = len(played.tallies) - len(cards)
    cards += [
        TableCard(
            token,
            summarize_for_onlookers(night, t),
            can_reopen=False,
            last=_last_round(night, t),
            closed=True,
        )
        for t in before[len(played.tallies) : TABLES_LISTED]
    ]
    also_out = tuple(tally.number for tally in out_first[TABLES_LISTED:] if not tally.over)
    some_have_reported = out_first[-1].over or played.bell
    return Tables(
        tuple(fragment("console/table_card.html", card) for card in cards),
        also_out if len(also_out) <= MORE_TABLES_LISTED else (),
        not_listed,
        token,
        played.number,
        still_out(night, played) if some_have_reported and not night.finished else "",
        # At the end they are among what is still open.
        () if night.finished else _missing(night),
    )


def still_out(night: Night, played: RoundPlay) -> str:
    out = [tally.number for tally in played.tallies if not tally.over]
    by_name = len(out) <= 3 or len(played.tallies) <= TABLES_LISTED
    return listed([night.table_name(number) for number in out]) if by_name else by_number(out)


def _round_to_keep_in_view(night: Night, played: RoundPlay) -> tuple[Tally, ...]:
    """The last one, until the pads take over. A host who taps the winners needs a still list."""
    pads_are_scoring = any(len(tally.rolls) > len(tally.credits) for tally in played.tallies)
    if not night.past.rounds or night.finished or pads_are_scoring:
        return ()
    before = night.past.rounds[-1]
    return () if played_on_paper(night, before) else before.tallies


def _last_round(night: Night, tally: Tally) -> LastRound:
    moves = tuple(
        Move(night.side_names(tally, side), tally.won(side), goes)
        for side in tally.sides
        if (goes := side_direction(night, tally, side)) or tally.won(side)
    )
    return LastRound(tally.round_number, tally.skipped, moves, night.can_reopen(tally))


def _missing(night: Night) -> tuple[Missing, ...]:
    skipped = sorted(missing_results(night), key=lambda tally: -tally.round_number)
    return tuple(
        Missing(tally.round_number, tally.number, night.describe_table(tally))
        for tally in islice(skipped, TABLES_LISTED)
    )


@button(round=Number(), table=Number(), winner=Number())
def ask_who_else_won(party: Party, round: int, table: int, winner: int) -> HttpResponse:
    night = lock_night(party)
    tally = night.round(round).tally(table)
    tally.check_seat(winner)
    shown = summarize_for_onlookers(night, tally)
    first = shown.sides[tally.shape.side_of(winner) - 1]
    context = {"token": party.host_token, "table": shown, "first": first}
    page = render_to_string("console/who_else_won.html", context)
    return retarget(HttpResponse(page), "#question")


@button(round=Number(), table=Numbers())
def go_on_without(party: Party, round: int, table: tuple[int, ...]) -> str:
    return skip_tables(party, round, table)
