"""The next round's seats: the movement, then guests who stay put, then comings and goings."""

from collections import Counter
from functools import partial
from itertools import pairwise
from random import Random

from scoring.rules.night import Night
from scoring.rules.outlook import Outlook
from scoring.rules.round_play import RoundPlay
from tables.rules.partners import count_partnerships
from tables.rules.roster import changed_tables, mended, without
from tables.rules.rotation import keep_announced_seats, next_seating, with_fresh_partners
from tables.rules.seating import GuestId, Seating
from tables.rules.staying_put import StayingPut


def next_seats(night: Night, played: RoundPlay, rng: Random) -> Seating:
    rules, seating, winners = night.rules, played.seating, played.winners
    staying = StayingPut(night.staying, partial(_times_diverted, night))
    so_far = Counter(night.past.partnerships)
    so_far.update(count_partnerships([seating]))
    stint, settled = night.outlook.stint, set()
    seats = next_seating(rules, seating, winners, so_far, rng, staying, stint)
    if told := played.withdrawn:
        seats = keep_announced_seats(rules, seating, winners, seats, told, staying, stint)
        settled = set(range(1, len(seats) + 1)) - changed_tables(told.seating, seats)
    else:
        seats = without(seats, night.outlook.companion)
    following = mended(rules, seats, night.playing, settled, night.staying)
    if rules.has_ghosts:
        return following
    return with_fresh_partners(rules, seating, following, changed_tables(seats, following))


def _times_diverted(night: Night, guest: GuestId) -> int:
    count = 0
    for played, following in pairwise(night.rounds):
        place, arrived = played.places.get(guest), following.places.get(guest)
        if place and arrived and (winner := played.tally(place.table).moves_as_winner):
            then = Outlook(played, frozenset(), frozenset(), night.rounds[: played.number - 1])
            count += arrived.table != then.sent(guest, winner)
    return count
