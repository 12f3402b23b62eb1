"""What the host can do about one guest, with the moves that it would take."""

from typing import Any

from scoring.rules.coming_and_going import reseat_now
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from tables.rules.names import table_name
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.rules.roster import Move
from tables.rules.seating import tables_needed


def whereabouts(night: Night, guest: int) -> str:
    playing = night.guests[guest].playing
    if night.current is None or night.finished:
        return "" if playing else "Sitting out"
    place = night.current.places.get(guest)
    if place is None:
        return "Joins next round" if playing else "Sitting out"
    return night.describe_place(place) + ("" if playing else "; leaves after this round")


def guest_details(night: Night, guest: int) -> dict[str, Any]:
    details = {
        "guest": guest,
        "player": night.guests[guest],
        "where": whereabouts(night, guest),
        "card": night.card(guest),
        "can_take_traveler": night.current and night.rules.traveler and night.traveler != guest,
        "never_seated": not any(guest in played.places for played in night.rounds),
    }
    if night.current is None or night.finished:
        return details
    seated = guest in night.current.places
    return details | {
        "played": night.current,
        "seated": seated,
        "other_seats": _other_seats(night, night.current, guest) if seated else [],
        **_preview(night, night.current, guest, playing=not seated),
    }


def _other_seats(night: Night, played: RoundPlay, guest: int) -> list[tuple[str, str]]:
    return [
        (
            f"{tally.number}-{seat}",
            f"{night.name(who)}: {night.describe_place(Place(tally.number, seat))}",
        )
        for tally in played.tallies
        for seat, who in enumerate(tally.seats, 1)
        if who != guest
    ]


def _preview(night: Night, played: RoundPlay, guest: int, *, playing: bool) -> dict[str, Any]:
    try:
        plan = reseat_now(night, played, guest, playing=playing)
    except Refusal as refusal:
        # The next seats depend on who wins, so only the number of tables is known for sure.
        count = len(set(night.playing) | {guest} if playing else set(night.playing) - {guest})
        later = _table_news(len(played.tallies), tables_needed(night.rules, count))
        return {"why_not_now": str(refusal), "moves": later}
    moves = [_in_words(night, move, len(plan.seating)) for move in plan.moves]
    return {"plan": plan, "moves": _table_news(len(played.tallies), len(plan.seating)) + moves}


def _table_news(before: int, after: int) -> list[str]:
    if after > before:
        return [f"Table {after} opens, and guests move so that every ghost has a partner."]
    return ["The last table closes, and its guests take the ghosts' seats."] * (after < before)


def _in_words(night: Night, move: Move, table_count: int) -> str:
    if move.to is None:
        return f"{night.name(move.guest)} gives up her seat."
    table = table_name(move.to.table, table_count, night.table_names)
    return f"{night.name(move.guest)} goes to {table}, seat {move.to.seat}."
