"""Whom a pad meant by a seat, when the seats have changed since it drew them."""

from scoring.rules.round_play import RoundPlay
from tables.rules.seating import Seats


def seats_shown(seating: str) -> Seats:
    """From a seating's name, in which a ghost is 0."""
    return tuple(int(guest) or None for guest in seating.split("-"))


def seat_meant(played: RoundPlay, table: int, shown: Seats, seat: int) -> int | None:
    """Where the tap would be by now, had it arrived at once. None if that is anybody's guess.

    A roll goes round the table with its roller. It stays with the seat where the guest turned out
    to be at another table, since only the name on the seat was wrong.
    """
    seats = played.tally(table).seats
    if shown == seats:
        return seat
    if not 1 <= seat <= len(shown):
        return None
    guest = shown[seat - 1]
    if guest is not None and guest in seats:
        return seats.index(guest) + 1
    unchanged = sum(then == now for then, now in zip(shown, seats, strict=False))
    if len(shown) != len(seats) or 2 * unchanged < len(seats):
        return None
    sitter = seats[seat - 1]
    if guest is None:
        return seat if sitter is None else None
    return seat if guest in played.places and (sitter is None or sitter not in shown) else None
