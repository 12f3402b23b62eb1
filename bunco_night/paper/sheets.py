"""Everything that can be printed. A sheet is a row of `SHEETS` and a template in paper/."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from awards.rules.loose_ends import done_without, still_to_settle
from bunco_night.live.screen import Scene
from bunco_night.paper.money_sheets import payouts as payouts
from bunco_night.paper.money_sheets import treasurer
from bunco_night.paper.signs import signs as signs
from bunco_night.screens.ceremony import show_awards
from bunco_night.screens.finding import alphabetical
from bunco_night.screens.paper_cards.columns import columns as card_columns
from bunco_night.screens.rule_sheet import rule_sheet as rule_sheet
from scoring.rules.night import Night
from scoring.rules.round_names import rounds_tonight
from scoring.rules.typed_in_words import what_was_typed
from tables.rules.limits import MOST_IN_A_HOME
from tables.rules.opening_seats import seating_as_booked
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.seating import MIN_PLAYERS, places_in

Context = dict[str, Any]


class Sheet(NamedTuple):
    title: str
    purpose: str
    context: Callable[[Scene], Context]
    at_the_end: bool = False
    needs_money: bool = False
    # Not listed in a living room, which has no use for it.
    for_a_hall: bool = False
    needs_accounts: bool = False
    has_large_print: bool = False


def _places(night: Night, round_number: int) -> dict[int, str]:
    """By guest. With paper cards nobody is seated, but tables that were booked still hold."""
    unseated = sorted(night.way.out_of_sight(night.playing))
    booked = {guest: night.guests[guest].table for guest in unseated}
    if night.current:
        places = night.round(round_number).places
    elif len(booked) >= MIN_PLAYERS and any(booked.values()):
        # A fixed seed, so that the list and the cards agree.
        places = places_in(seating_as_booked(night.rules, booked, Random(0)))
    else:
        places = {}
    return {
        guest: ", ".join(
            filter(None, [night.describe_place(place), night.section_name(place.table)])
        )
        for guest, place in places.items()
    }


def who_sits_where(scene: Scene) -> Context:
    night = scene.night
    places = _places(night, len(night.rounds))
    guests = [(night.name(g), places.get(g, "")) for g in alphabetical(night)]
    return {"guests": guests, "round_name": night.rules.round_name(len(night.rounds) or 1)}


def blank_cards(scene: Scene) -> Context:
    night = scene.night
    places = _places(night, 1)
    cards = [(night.name(guest), places.get(guest, "")) for guest in alphabetical(night)]
    tallied = {column.figure for column in card_columns(scene)} - {"wins", "losses"}
    if night.rules.wipeout:
        tallied.add("wipeouts")
    to_tally = [c.heading for c in card_columns(scene, every=True) if c.figure in tallied]
    # Spares for late guests.
    return {"cards": [*cards, ("", ""), ("", "")], "to_tally": to_tally}


def tally_sheets(scene: Scene) -> Context:
    night, rules = scene.night, scene.night.rules
    first = night.rounds[0].seating if night.current else ()
    tables = []
    sizes = night.sizes or (SEATS_AT_A_TABLE,)
    for number, size in enumerate(sizes, 1):
        names = [night.name(guest) for guest in (first[number - 1] if number <= len(first) else ())]
        shape = rules.shape(size, only_table=len(sizes) == 1)
        if shape.paired:
            columns = ["Us: seats 1 and 3", "Them: seats 2 and 4"]
        elif shape.is_the_whole_room:
            columns = names or [night.name(guest) for guest in night.playing] or [""] * size
        else:
            columns = [f"Seat {seat}" for seat in shape.sides]
        tables.append((night.table_name(number), names, columns, shape.winner_count))
    rounds = [(number, rules.target_of(number)) for number in range(1, rules.round_count + 1)]
    named = [(name, first_seats) for name, first_seats, *_ in tables]
    return {"pages": tables, "tables": named, "columns": tables[0][2], "rounds": rounds}


def winners(scene: Scene) -> Context:
    return {
        "awards": show_awards(scene),
        "not_final": still_to_settle(scene.night, scene.prizes),
        "cautions": done_without(scene.night, scene.prizes),
    }


def award_sheet(scene: Scene) -> Context:
    night = scene.night
    shown = [g for g in alphabetical(night) if g in night.ranked or night.way.has_pads]
    cards = [
        (night.name(g), night.cards[g], g == night.traveler, what_was_typed(night, g))
        for g in shown
    ]
    return {**winners(scene), "cards": cards, "round_count": rounds_tonight(night)}


def certificates(scene: Scene) -> Context:
    won = [(name, award) for award in show_awards(scene) for name in award.winners]
    return {"certificates": won, "not_final": still_to_settle(scene.night, scene.prizes)}


SHEETS = {
    "signs": Sheet(
        "Table signs", "One for each, saying where to go next.", signs, has_large_print=True
    ),
    "rules": Sheet(
        "How we play", "Tonight's rules, for first-timers.", rule_sheet, has_large_print=True
    ),
    "seats": Sheet(
        "Who sits where",
        "Alphabetical, to put up by the door.",
        who_sits_where,
        has_large_print=True,
    ),
    "blank-cards": Sheet(
        "Blank score cards", "For guests who like a pencil.", blank_cards, has_large_print=True
    ),
    "tally-sheets": Sheet("Tally sheets", "For tables that score on paper.", tally_sheets),
    "awards": Sheet(
        "Award sheet", "The winners, and every guest's card.", award_sheet, at_the_end=True
    ),
    "winners": Sheet(
        "Winners", "The award sheet without the cards.", winners, at_the_end=True, for_a_hall=True
    ),
    "certificates": Sheet("Certificates", "One for each winner.", certificates, at_the_end=True),
    "payouts": Sheet(
        "Payout sheet", "What goes in each envelope.", payouts, at_the_end=True, needs_money=True
    ),
    "treasurer": Sheet(
        "Treasurer's sheet",
        "Tickets, other money, prizes and the total raised.",
        treasurer,
        at_the_end=True,
        needs_accounts=True,
    ),
}


def sheets_for(scene: Scene) -> dict[str, Sheet]:
    return {
        name: sheet
        for name, sheet in SHEETS.items()
        if scene.prizes.has_money or not sheet.needs_money
        if scene.prizes.accounts or not sheet.needs_accounts
    }


def sheets_to_offer(scene: Scene) -> dict[str, Sheet]:
    in_a_hall = len(scene.night.guests) > MOST_IN_A_HOME
    offered = {n: s for n, s in sheets_for(scene).items() if in_a_hall or not s.for_a_hall}
    if scene.night.way.why_not_seat and not _places(scene.night, 1):
        del offered["seats"]
    return offered
