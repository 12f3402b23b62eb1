"""The next round's seats, from this round's winners."""

from collections.abc import Collection, Sequence
from random import Random
from typing import NamedTuple

from tables.rules.house_rules import HouseRules
from tables.rules.onward import Stint, onward, parting
from tables.rules.partners import (
    Partnerships,
    count_partnerships,
    in_their_chairs,
    keeps_partners,
    paired_afresh,
    seat_pairs,
)
from tables.rules.places import SEATS_AT_A_TABLE, Place
from tables.rules.seating import GHOST, Seating, Seats, guests_in
from tables.rules.sections import section_of
from tables.rules.shapes import Winner
from tables.rules.staying_put import NOBODY_STAYS, StayingPut, with_stand_ins


class Withdrawn(NamedTuple):
    """A seating that was announced, then taken back because a table was reopened."""

    winners: tuple[Winner, ...]
    seating: Seating


def sent_to(rules: HouseRules, place: Place, winner: int, table_count: int) -> int:
    """For other programs: where the movement sends a place at a table of pairs."""
    to = onward(rules, place.table, table_count, SEATS_AT_A_TABLE)
    return to.winners if rules.side_of(place.seat) == winner else to.losers


def _all_alike(guest: int) -> int:
    return 1


def arrivals(
    rules: HouseRules,
    seating: Seating,
    winners: Sequence[Winner],
    staying: StayingPut = NOBODY_STAYS,
    stint: Stint = _all_alike,
) -> list[list[Seats]]:
    """The pairs that meet at each table. Those who stay come first."""
    meeting: list[list[Seats]] = [[] for _ in seating]
    for table, (seats, winner) in enumerate(zip(seating, winners, strict=True), 1):
        for to, group in parting(rules, table, len(seating), seats, winner, stint):
            meeting[to - 1].insert(0 if to == table else 1, group)
    return with_stand_ins(meeting, seating, staying)


def next_seating(
    rules: HouseRules,
    seating: Seating,
    winners: Sequence[Winner],
    so_far: Partnerships,
    rng: Random,
    staying: StayingPut = NOBODY_STAYS,
    stint: Stint = _all_alike,
) -> Seating:
    just_played = count_partnerships([seating])
    following = []
    for table, pairs in enumerate(arrivals(rules, seating, winners, staying, stint), 1):
        before, within = seating[table - 1], _within_its_section(rules, table, seating)
        if not rules.shape(len(before)).paired:
            following.append(_in_the_empty_chairs(before, pairs))
            continue
        seats = seat_pairs(rules.partners, within, pairs, so_far, rng, just_played)
        unparted = seats if keeps_partners(rules.partners, within) else ()
        following.append(in_their_chairs(seats, before, staying.guests, unparted))
    return tuple(following)


def _within_its_section(rules: HouseRules, table: int, seating: Seating) -> int:
    return section_of(table, len(seating), rules.section_tables).index(table) + 1


def _in_the_empty_chairs(before: Seats, groups: list[Seats]) -> Seats:
    here = [each for group in groups for each in group]
    arriving = (each for each in here if each not in before)
    kept = [guest if guest in here else next(arriving) for guest in before]
    return (*kept, *arriving)


def with_fresh_partners(
    rules: HouseRules, played: Seating, following: Seating, tables: Collection[int]
) -> Seating:
    """Keep to the rule for partners at these `tables`, which were made up one guest at a time."""
    just_played, seating = count_partnerships([played]), list(following)
    for table, seats in enumerate(following, 1):
        if table in tables and rules.shape(len(seats)).paired:
            within = _within_its_section(rules, table, following)
            seating[table - 1] = paired_afresh(rules.partners, within, seats, just_played)
    return tuple(seating)


def keep_announced_seats(
    rules: HouseRules,
    played: Seating,
    winners: Sequence[Winner],
    fresh: Seating,
    before: Withdrawn,
    staying: StayingPut = NOBODY_STAYS,
    stint: Stint = _all_alike,
) -> Seating:
    """People have sat down already, so seat again only the tables whose arrivals changed.

    Where guests had come, gone or swapped since the announcement, the result needs mending.
    """
    if tuple(winners) == before.winners:
        return before.seating
    now = arrivals(rules, played, winners, staying, stint)
    then = arrivals(rules, played, before.winners, staying, stint)
    changed = {index for index, pairs in enumerate(now) if set(pairs) != set(then[index])}
    kept = {index: seats for index, seats in enumerate(before.seating) if index not in changed}
    sitting = set(guests_in(kept.values()))
    return tuple(
        kept.get(index) or tuple(GHOST if guest in sitting else guest for guest in fresh[index])
        for index in range(max(len(fresh), len(before.seating)))
    )
