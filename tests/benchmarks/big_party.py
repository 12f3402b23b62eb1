"""Party files for a hall, with as many entries as real dice give: about 22 a table a round."""

from random import Random

from tests.party_files import in_fours, party_file

POINTS = {"one": 1, "two": 2, "mini": 5, "bunco": 21}
# In 216 rolls.
CHANCES = (75, 15, 5, 1)
ENTRIES_A_TABLE = 22
# Few enough ones to leave the head table short of the bell.
ENTRIES_AT_THE_HEAD_TABLE = 15


def big_party(guests, rounds=24, *, finished=False):
    """Late in the last of `rounds`, with a game still to play, or else finished there."""
    rng = Random(guests)
    content = party_file(guests, rules={"games": rounds // 6 + (not finished)})
    names = [guest["name"] for guest in content["guests"]]
    content["rounds"] = [
        _round(rng.sample(names, guests), rng, finished or number < rounds)
        for number in range(1, rounds + 1)
    ]
    return content


def totals_of(entries):
    return [sum(POINTS[e["kind"]] for e in entries if e["seat"] % 2 == side) for side in (1, 0)]


def _round(names, rng, finished):
    tables = [{"seats": seats, "finished": finished} for seats in in_fours(names)]
    entries = []
    for table in range(1, len(tables) + 1):
        kinds = rng.choices(list(POINTS), CHANCES, k=ENTRIES_A_TABLE)
        if table == 1 and not finished:
            kinds = ["one"] * ENTRIES_AT_THE_HEAD_TABLE
        here = [{"table": table, "seat": rng.randint(1, 4), "kind": kind} for kind in kinds]
        if len(set(totals_of(here))) == 1:
            here.append({"table": table, "seat": 1, "kind": "one"})
        entries += here
    rng.shuffle(entries)
    return {"tables": tables, "entries": entries}
