"""Plays the same random nights on another checkout and on this one, and prints what differs.

It fails if a result, an export or a season has lost or changed a key. New keys are only listed.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.real_server import MANAGE, RealServer

PLAYER = Path(__file__).with_name("random_nights.py")
KEYED_BY_NAME = ("cards", "members")


def play(checkout, nights, count):
    own_python = checkout / ".venv" / "bin" / "python"
    python = own_python if own_python.exists() else sys.executable
    with tempfile.TemporaryDirectory() as folder:
        environment = RealServer(folder).environment | {
            "DJANGO_SETTINGS_MODULE": "bunco_night.settings",
            "PYTHONPATH": str(checkout),
        }
        command = [python, "-P", PLAYER, nights, str(count)]
        return json.loads(subprocess.check_output(command, env=environment))


def differences(theirs, ours, path=()):
    """Each as what happened, the key's path without names or positions, and the values."""
    if isinstance(theirs, dict) and isinstance(ours, dict):
        by_name = bool(path) and path[-1] in KEYED_BY_NAME
        for key in theirs | ours:
            inner = (*path, "*" if by_name else key)
            if key not in ours:
                yield "lost", inner, theirs[key]
            elif key not in theirs:
                yield "changed" if by_name or key == "refused" else "new", inner, ours[key]
            else:
                yield from differences(theirs[key], ours[key], inner)
    elif isinstance(theirs, list) and isinstance(ours, list) and len(theirs) == len(ours):
        for pair in zip(theirs, ours, strict=True):
            yield from differences(*pair, path)
    elif theirs != ours:
        yield "changed", path, f"{theirs!r:.100} is now {ours!r:.100}"


def report(theirs, ours):
    """Returns whether all that they gave is still given."""
    found = defaultdict(dict)
    for name in theirs:
        for what, path, example in differences(theirs[name], ours[name]):
            found[what, ".".join(path)].setdefault(name, example)
    for (what, key), examples in sorted(found.items()):
        name, example = next(iter(examples.items()))
        print(f"{what} {key}, in {len(examples)}. In {name}: {example!s:.220}")
    nights, seasons = (sum(key in it for it in theirs.values()) for key in ("results", "season"))
    refused = len(theirs) - nights - seasons
    print(f"{nights} nights, {seasons} seasons and {refused} refusals: {len(found)} keys differ.")
    return all(what == "new" for what, _ in found)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkout", type=Path, help="its own .venv is used, if it has one")
    parser.add_argument("--nights", type=int, default=120)
    parser.add_argument("--keep", type=Path, help="a folder to leave the nights' files in")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        nights = options.keep or Path(scratch)
        nights.mkdir(exist_ok=True)
        theirs = play(options.checkout.resolve(), nights, options.nights)
        ours = play(MANAGE.parent, nights, options.nights)
    sys.exit(not report(theirs, ours))


if __name__ == "__main__":
    main()
