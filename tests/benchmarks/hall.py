"""A fundraiser on the real server, beside the floor. See docs/performance.md. Needs Linux."""

import argparse
import asyncio
import gc
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles
from types import SimpleNamespace

import uvloop

from tests.benchmarks.big_party import big_party
from tests.benchmarks.costs import megabytes
from tests.benchmarks.crowds import FloorCrowd, PartyCrowd
from tests.party_files import party_file
from tests.real_server import RealServer, ServedParty
from tests.scratch_postgres import scratch_postgres

BELLS = 7
ROUND_CHANGES = 3
# Any longer, and three tables would hold more entries than a real round has.
SECONDS_AT_A_SMALL_PARTY = 3


class FloorServer(RealServer):
    def start(self):
        command = [sys.executable, "-m", "tests.benchmarks.floor", str(self.port)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log)
        while not self._answers():
            assert self.process.poll() is None, self.log.read_text()


async def play(crowd, seconds):
    await crowd.arrive()
    await crowd.connect()
    await crowd.tap_steadily(1)
    waits = await crowd.tap_steadily(seconds)
    bell = median([await crowd.ring() for _ in range(BELLS)])
    return SimpleNamespace(tap=median(waits), slow_tap=quantiles(waits, n=100)[-1], bell=bell)


async def play_on(crowd, seconds, pid):
    figures = await play(crowd, seconds)
    changes = []
    for _ in range(ROUND_CHANGES):
        changes.append(await crowd.change_round())
        await crowd.ring()
    figures.seats, figures.memory = median(changes), megabytes(pid)
    figures.reconnect, _ = await asyncio.gather(crowd.connect(), crowd.tap_steadily(3))
    crowd.hang_up()
    return figures


def measure_floor(folder, seconds):
    with FloorServer(tempfile.mkdtemp(dir=folder)) as server:
        crowd = FloorCrowd(server.port, 250)
        figures = uvloop.run(play(crowd, seconds))
        figures.memory = megabytes(server.process.pid)
    assert not crowd.errors
    return figures


def measure_party(folder, content, seconds, *flags, **environment):
    with RealServer(tempfile.mkdtemp(dir=folder), *flags, **environment) as server:
        party = server.load(content)
        crowd = PartyCrowd(party, content)
        # The party file is a great many objects, and collecting them would stall the phones.
        gc.freeze()
        figures = uvloop.run(play_on(crowd, seconds, server.process.pid))
        figures.lost = entries_in(content) + crowd.entries_made - entries_in(party.exported())
        figures.errors = crowd.errors + server.log.read_text().count("Traceback")
        figures.queries = cost(server, "tap", party.links["tables"][1], crowd.round)["answer"]
    return figures


def entries_in(content):
    return sum(len(played.get("entries", [])) for played in content["rounds"])


def cost(server, *step):
    command = [sys.executable, "-m", "tests.benchmarks.costs", *map(str, step)]
    done = subprocess.run(command, env=server.environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def measure_commands(folder, guests):
    server = RealServer(tempfile.mkdtemp(dir=folder))
    path = Path(server.folder, "party.json")
    path.write_text(json.dumps(big_party(guests, finished=True)))
    imported = cost(server, "command", "import_party", path)
    party = ServedParty(server, imported["answer"].strip())
    return {
        "Import": imported,
        "Results": cost(server, "command", "results", party.id),
        "Award sheet": cost(server, "page", party.links["host"] + "print/awards/"),
    }


def compare(measure, ours, theirs, goal, unit="ms"):
    scale = 1000 if unit == "ms" else 1
    verdict = "met" if ours <= goal * theirs else "MISSED"
    figures = f"{ours * scale:8.1f} {unit} against {theirs * scale:6.1f} {unit}"
    print(f"{measure:40}{figures} {ours / theirs:5.2f}x, goal {goal}x: {verdict}", flush=True)


def report(name, run):
    """Returns whether the run was faultless."""
    times = {"tap": run.tap, "99th percentile": run.slow_tap, "bell": run.bell}
    times |= {"new seats": run.seats, "all reconnected": run.reconnect}
    listed = ", ".join(f"{label} {seconds * 1000:.1f} ms" for label, seconds in times.items())
    print(f"{name}: {listed}; taps lost {run.lost}, errors {run.errors}", flush=True)
    return not (run.lost or run.errors)


def against_the_floor(folder, seconds):
    floor = measure_floor(folder, seconds)
    hall = measure_party(folder, big_party(1000), seconds)
    compare("Tap acknowledged, median", hall.tap, floor.tap, 2)
    compare("Tap acknowledged, 99th percentile", hall.slow_tap, floor.slow_tap, 2)
    compare("Bell on the last phone", hall.bell, floor.bell, 2)
    compare("New seats, against the floor's bell", hall.seats, floor.bell, 10)
    compare("Peak server memory", hall.memory, floor.memory, 2, "MB")
    home = measure_party(folder, party_file(12), SECONDS_AT_A_SMALL_PARTY)
    compare("Tap, 1,000 guests against 12", hall.tap, home.tap, 1.2)
    print(f"Queries for a tap: {hall.queries} with 1,000 guests, {home.queries} with 12")
    return report("1,000 guests", hall) and hall.queries == home.queries


def commands(folder, seconds):
    small, large = measure_commands(folder, 100), measure_commands(folder, 1000)
    for step in small:
        for figure, unit in (("seconds", "ms"), ("megabytes", "MB")):
            compare(
                f"{step}, 1,000 against 100", large[step][figure], small[step][figure], 12, unit
            )
    return True


def two_thousand(folder, seconds):
    return report("2,000 guests", measure_party(folder, big_party(2000), seconds))


def postgres(folder, seconds):
    with scratch_postgres() as url:
        run = measure_party(folder, big_party(1000), seconds, "--workers", "2", DATABASE_URL=url)
    return report("Two workers on PostgreSQL", run)


PARTS = {
    "floor": against_the_floor,
    "commands": commands,
    "2000": two_thousand,
    "postgres": postgres,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=20, choices=range(2, 121), metavar="2-120")
    parser.add_argument("--only", choices=PARTS, action="append")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with tempfile.TemporaryDirectory(prefix="bunco-hall-") as folder:
        faultless = [PARTS[name](folder, options.seconds) for name in options.only or PARTS]
    sys.exit(not all(faultless))


if __name__ == "__main__":
    main()
