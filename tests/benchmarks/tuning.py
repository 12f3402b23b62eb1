"""What each piece of tuning buys a hall of 1,000. See docs/performance.md. Needs Linux."""

import argparse
import gc
import resource
import signal
import sys
import tempfile
from collections import defaultdict
from random import Random
from statistics import median

import uvloop

from tests.benchmarks.big_party import big_party
from tests.benchmarks.crowds import PartyCrowd
from tests.benchmarks.measuring import processor_seconds, slow_tap, warm_up
from tests.benchmarks.untuned import WITHOUT
from tests.real_server import RealServer

# One heartbeat falls in each.
SECONDS_OF_TAPS = 5
RUSH = {"seconds": 2, "rate": 200}


async def take_figures(crowd, pid):
    before = processor_seconds(pid)
    waits = await crowd.tap_steadily(SECONDS_OF_TAPS)
    work = (processor_seconds(pid) - before) / len(waits)
    rush = await crowd.tap_steadily(**RUSH)
    return {
        "tap": median(waits),
        "99th": slow_tap(waits),
        "work": work,
        "rush": median(rush),
        "rush 99th": slow_tap(rush),
        "bell": median([await crowd.ring() for _ in range(2)]),
        "seats": await crowd.change_round(),
    }


async def without_each(pieces, server, crowd, figures):
    await warm_up(crowd)
    for piece in pieces:
        (server.folder / "data" / "without").write_text(piece)
        server.process.send_signal(signal.SIGUSR1)
        figures[piece].append(await take_figures(crowd, server.process.pid))
    crowd.hang_up()


def take_a_turn(pieces, figures):
    content = big_party(1000, 6)
    content["rules"]["games"] = 6
    with tempfile.TemporaryDirectory(prefix="bunco-tuning-") as folder:
        server = RealServer(folder)
        server.program = [sys.executable, "-m", "tests.benchmarks.untuned"]
        with server:
            crowd = PartyCrowd(server.load(content), content)
            gc.freeze()
            uvloop.run(without_each(pieces, server, crowd, figures))
        assert not crowd.errors, server.log.read_text()
        assert "Traceback" not in server.log.read_text(), server.log.read_text()


def report(figures):
    """In milliseconds: the median of the turns, then their range."""
    for piece in filter(figures.get, WITHOUT):
        print(f"Without {piece}:")
        for figure in figures[piece][0]:
            taken = [1000 * turn[figure] for turn in figures[piece]]
            print(f"  {figure:10}{median(taken):8.1f}   {min(taken):.1f} to {max(taken):.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=4)
    parser.add_argument("--only", choices=WITHOUT, action="append")
    options = parser.parse_args()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    *others, last = [p for p in WITHOUT if p in ["nothing", *(options.only or WITHOUT)]]
    figures = defaultdict(list)
    for turn in range(options.turns):
        take_a_turn([*Random(turn).sample(others, len(others)), last], figures)
    report(figures)


if __name__ == "__main__":
    main()
