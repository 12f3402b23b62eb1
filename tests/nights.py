"""Nights made of the plain rules, with no database."""

from dataclasses import replace

from bunco_night.play.made_up_names import made_up_names
from scoring.rules.night import Night, Player
from scoring.rules.past import Past
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Finish, Roll, Tally
from tables.rules.house_rules import HouseRules
from tables.rules.options import Kind

ANN, BEA, CLEO, DEE, EVE, FAY, GAIL, HOPE = range(1, 9)
ONE_TABLE = ((ANN, BEA, CLEO, DEE),)
TWO_TABLES = (*ONE_TABLE, (EVE, FAY, GAIL, HOPE))
CLASSIC = HouseRules()


def round_of(entries="", *, rules=CLASSIC, seating=ONE_TABLE, number=1, finished=(), **stored):
    """`entries` reads "1:mini 2.4:bunco": a seat and a kind, after its table if not the head."""
    rolls = [[] for _ in seating]
    for order, entry in enumerate(entries.split(), 1):
        place, kind = entry.split(":")
        table, _, seat = place.rpartition(".")
        rolls[int(table or 1) - 1].append(Roll(order, int(seat), Kind(kind)))
    finish = Finish(len(entries.split()))
    tallies = tuple(
        Tally(rules, number, n, seats, tuple(rolls[n - 1]), finish if n in finished else None)
        for n, seats in enumerate(seating, 1)
    )
    return RoundPlay(rules, number, tallies, **stored)


def declared(played, winner, totals=None):
    """The round with a paper result at its head table."""
    head = replace(played.tallies[0], finish=Finish(0, winner, totals))
    return replace(played, tallies=(head, *played.tallies[1:]))


def night_from(rounds, guest_count=None, **room):
    guest_count = guest_count or max(guest for played in rounds for guest in played.places)
    names = made_up_names(guest_count)
    guests = {guest: Player(name, paid=True) for guest, name in enumerate(names, 1)}
    past = Past().covering(tuple(rounds[:-1]))
    return Night(rounds[0].rules, guests, past, rounds[-1], **room)


def night_of(*entries_by_round, rules=CLASSIC, seating=ONE_TABLE, **room):
    """A night that ended after these rounds, all played in the same seats."""
    every_table = range(1, len(seating) + 1)
    rounds = [
        round_of(entries, rules=rules, seating=seating, number=number, finished=every_table)
        for number, entries in enumerate(entries_by_round, 1)
    ]
    return night_from(rounds, **{"ended": True, **room})
