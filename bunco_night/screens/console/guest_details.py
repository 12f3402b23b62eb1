"""What the host can do about one guest, with the moves that it would take."""

from typing import Any

from bunco_night.screens.console.previews import moves_next_round, moves_now
from scoring.rules.coming_and_going import leave_now, reseat_now
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.typed_in_words import what_was_typed
from tables.rules.places import Place
from tables.rules.refusal import Refusal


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
        "typed_note": what_was_typed(night, guest),
        "can_take_traveler": night.current and night.rules.traveler and night.traveler != guest,
        "can_stay_put": not (
            night.one_table_of_singles or night.way.why_not_seat or night.finished
        ),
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
    later: dict[str, Any] = {"later": moves_next_round(night, played, guest, playing=playing)}
    try:
        plan = (
            reseat_now(night, played, guest, playing=True)
            if playing
            else leave_now(night, played, guest)
        )
    except Refusal as refusal:
        return later | {"why_not_now": str(refusal), "moves": later["later"]}
    return later | {"plan": plan, "moves": moves_now(night, played, plan)}
