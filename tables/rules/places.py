"""How a room is numbered. Tables, seats and sides all count from 1, and seats go clockwise."""

from typing import NamedTuple

HEAD_TABLE = 1
SEATS_AT_A_TABLE = 4


class Place(NamedTuple):
    table: int
    seat: int


def opposite(seat: int) -> int:
    return (seat + 1) % SEATS_AT_A_TABLE + 1
