"""Legal rules, awards and whole party files, drawn from a seeded generator."""

import json

from awards.rules.categories import Category, Ties
from bunco_night.party_file.reading import read_rules
from scoring.rules.rolls import points_by_kind
from tables.rules.movement import Movement
from tables.rules.options import NOTABLE_KINDS, AfterBell, BellRule, GhostCredit, Partners
from tests.party_files import in_fours, party_file


def random_rules(rng):
    return {
        "games": rng.randint(1, 2),
        "targets": rng.choices(range(1, 7), k=rng.randint(1, 3)),
        "format": rng.choice(["pairs", "pairs", "pairs", "singles"]),
        "goal": rng.choice([1, 10, 21, 21, 30]),
        "bunco_points": rng.choice([0, 5, 21, 200]),
        "mini_points": rng.choice([0, 3, 5]),
        "two_points": rng.choice([0, 2, 5]),
        "mini_ends_turn": rng.random() < 0.5,
        "wipeout": rng.random() < 0.5,
        "bell": rng.choice(list(BellRule)),
        "timer_seconds": rng.choice([10, 60]),
        "after_bell": rng.choice(list(AfterBell)),
        "movement": rng.choice(list(Movement)),
        "partners": rng.choice(list(Partners)),
        "ghost_credit": rng.choice(list(GhostCredit)),
        "traveler": rng.sample(NOTABLE_KINDS, rng.randint(0, 4)),
        "one_prize_each": rng.random() < 0.5,
    }


def random_pot(rng):
    return {
        "buy_in": rng.choice(["0.00", "5.00", "6.35", "20.00"]),
        "held_back": rng.choice(["0.00", "7.50", "500.00"]),
        "round_to": rng.choice(["0.01", "0.25", "1.00", "5.00"]),
    }


def random_awards(rng, names=()):
    awards = []
    for category in rng.choices([*Category, "draw", "most-wins", "most-buncos"], k=10):
        prizes = [None, {"amount": "10.01"}, {"percent": 33.3}, {"percent": 10}, {"gift": "Wine"}]
        chosen = rng.sample(names, rng.randint(0, min(len(names), 1 if category == "draw" else 3)))
        ties = rng.choice(list(Ties))
        awards.append({"category": category, "ties": ties, "chosen": chosen})
        awards[-1]["prize"] = rng.choice(prizes)
    rng.choice(awards)["prize"] = {"rest": True}
    return awards


def random_party(rng):
    """A short night of few entries, so that ties are common. Guests come and go."""
    rules = random_rules(rng)
    content = party_file(rng.randint(2, 8 if rules["format"] == "singles" else 11), rules=rules)
    names = [guest["name"] for guest in content["guests"]]
    house = read_rules(json.dumps(rules))
    count = rng.randint(1, house.round_count)
    return content | {
        "guests": [{"name": name, "paid": rng.random() < 0.8} for name in names],
        "pot": rng.choice([None, random_pot(rng), random_pot(rng)]),
        "awards": random_awards(rng, names),
        "rounds": [
            random_round(rng, house, number, names, is_last=number == count)
            for number in range(1, count + 1)
        ],
        "ended": rng.random() < 0.7,
    }


def random_round(rng, rules, number, names, is_last):
    here = rng.sample(names, max(2, len(names) - rng.choice([0, 0, 1, 3])))
    points = points_by_kind(rules, rules.target_of(number))
    tables, entries = [], []
    for table, seats in enumerate([here] if rules.singles else in_fours(here), 1):
        totals = dict.fromkeys(rules.sides(len(seats)), 0)
        rolls = [(rng.randint(1, len(seats)), rng.choice(list(points))) for _ in range(4)]
        for seat, kind in rolls:
            side = rules.side_of(seat)
            totals[side] = 0 if kind == "wipeout" else totals[side] + points[kind]
        entries.append([{"table": table, "seat": seat, "kind": kind} for seat, kind in rolls])
        tables.append({"seats": seats, "finished": not is_last or rng.random() < 0.85})
        tied = list(totals.values()).count(max(totals.values())) > 1
        if tables[-1]["finished"] and (tied or rng.random() < 0.2):
            written = rng.choice([None, [rng.choice([0, 21]) for _ in totals]])
            tables[-1]["declared"] = {"winner": rng.randint(1, len(seats)), "totals": written}
    in_turn = [
        entry for sweep in zip(*rng.sample(entries, len(entries)), strict=True) for entry in sweep
    ]
    return {"tables": tables, "entries": in_turn}
