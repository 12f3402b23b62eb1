"""Plays seeded random nights with the checkout on PYTHONPATH, and prints what came of them.

`compare.py` runs it by its path. Beyond that checkout's own generators, it uses only commands.
"""

import io
import json
import sys
from contextlib import redirect_stderr
from datetime import date, timedelta
from pathlib import Path
from random import Random

import django
from django.core.management import CommandError, call_command

GROUPS = ("Elm Street", "Oak Street", "Maple Street")
FIGURES = ("wins", "losses", "buncos", "minis", "wipeouts", "points")


def random_night(seed):
    """Half are found in mid-play, and half have yet to be seated."""
    from tests.party_files import party_file
    from tests.random_parties import random_awards, random_party

    rng = Random(seed)
    night = random_party(rng)
    rules = night["rules"] | {"scoring": ("rolls", "winners", "cards")[seed % 3]}
    if rng.random() < 0.5:
        guests = rng.randint(2, 8 if rules["format"] == "singles" else 26)
        rules["section_tables"] = rng.choice([0, 0, 2, 3])
        night = party_file(guests, seated=False, pot=night["pot"], awards=random_awards(rng))
    for table in (table for played in night["rounds"] for table in played["tables"]):
        if rng.random() < 0.1:
            table.update(finished=False, skipped=True, declared=None)
    for guest in night["guests"]:
        guest["paid"] = rng.random() < 0.8
        if rng.random() < 0.1:
            guest["amount"] = rng.choice(["0.00", "12.50"])
        if rng.random() < 0.05:
            guest["card"] = {figure: rng.randint(0, 3) for figure in rng.sample(FIGURES, 3)}
    return night | {
        "rules": rules,
        "group": rng.choice(GROUPS),
        "date": str(date(2020, 1, 1) + timedelta(days=seed)),
        "ledger": [{"what": "Raffle", "amount": "31.00"}] * (rng.random() < 0.2),
    }


def printed_by(*command):
    printed = io.StringIO()
    with redirect_stderr(io.StringIO()):
        call_command(*map(str, command), stdout=printed)
    return json.loads(printed.getvalue())


def played(file, seed):
    # The checkout that goes first draws the night, so both know all its rules.
    if not file.exists():
        file.write_text(json.dumps(random_night(seed)))
    try:
        party = printed_by("rehearse", "--from", file, "--seed", seed)
    except CommandError as refusal:
        return {"refused": str(refusal)}
    export = printed_by("export_party", party)
    for change in export.get("history", []):
        del change["at"]
    return {"results": printed_by("results", party, "--json"), "export": export}


def season(group):
    try:
        return {"season": printed_by("season", group, "--json")}
    except CommandError as refusal:
        return {"refused": str(refusal)}


if __name__ == "__main__":
    django.setup()
    folder, seeds = Path(sys.argv[1]), range(int(sys.argv[2]))
    nights = {f"night {seed}": played(folder / f"{seed}.json", seed) for seed in seeds}
    print(json.dumps(nights | {group: season(group) for group in GROUPS}))
