"""Scorekeepers on bad Wi-Fi, and a server that keeps being killed. See docs/performance.md."""

import argparse
import asyncio
import json
import re
import signal
import sqlite3
import sys
import tempfile
from collections import Counter, defaultdict
from contextlib import closing, suppress
from random import Random
from urllib.parse import urlencode

from rich.progress import track

from tests.benchmarks.big_party import CHANCES, ENTRIES_A_TABLE, POINTS, totals_of
from tests.benchmarks.crowds import KEYS
from tests.benchmarks.wire import FORM, JSON, Line
from tests.party_files import party_file
from tests.real_server import RealServer, seating_on, token_in

TABLES = 16
CHANCE_OF_A_REPEAT, CHANCE_OF_A_DROPPED_REPLY, CHANCE_OF_AN_UNDO = 0.2, 0.1, 0.05
CUT_OFF = (OSError, EOFError)


class Ledger:
    """What the phones were told, to hold the database to afterwards."""

    def __init__(self):
        self.counts = Counter()
        self.standing = defaultdict(list)
        self.seatings = defaultdict(set)


class Scorekeeper:
    def __init__(self, party, table, ledger):
        self.port, self.table, self.ledger = party.server.port, table, ledger
        self.pads = f"/pad/{token_in(party.links['tables'][0])}/"
        self.rng = Random(table)

    async def play(self, rounds):
        for number in range(1, rounds + 1):
            seating = await self._take_seats(number)
            where = {"round": number, "table": self.table, "seating": seating}
            standing = self.ledger.standing[number, self.table]
            while len(standing) < ENTRIES_A_TABLE or len(set(totals_of(standing))) == 1:
                await self._tap(where, standing)
            finish = {"round": number, "total": totals_of(standing), "confirmed": "yes"}
            await self._deliver(f"{self.table}/finish/", urlencode(finish, doseq=True), FORM)
        await self._take_seats(rounds + 1)

    async def _take_seats(self, number):
        while True:
            page = await self._until_answered(f"GET {self.pads}{self.table}/")
            if re.search(f'name="round" value="{number}".*name="seating"', page):
                self.ledger.seatings[number, self.table].add(seating_on(page))
                return seating_on(page)
            await asyncio.sleep(0.2)

    async def _tap(self, where, standing):
        (kind,) = self.rng.choices(list(POINTS), CHANCES)
        tap = {**where, "key": next(KEYS), "seat": self.rng.randint(1, 4), "kind": kind}
        if standing and self.rng.random() < CHANCE_OF_AN_UNDO:
            tap["undoes"] = standing.pop()["key"]
        else:
            standing.append(tap)
        assert json.loads(await self._deliver("taps/", json.dumps([tap]))) == {"uncounted": {}}
        self.ledger.counts["taps"] += 1

    async def _deliver(self, path, body, kind=JSON):
        request = (f"POST {self.pads}{path}", body, kind)
        if self.rng.random() < CHANCE_OF_A_DROPPED_REPLY:
            with closing(Line(self.port)) as line, suppress(*CUT_OFF):
                await line.send(*request)
                await asyncio.sleep(self.rng.uniform(0, 0.02))
                self.ledger.counts["dropped replies"] += 1
        copies = 1 + (self.rng.random() < CHANCE_OF_A_REPEAT)
        self.ledger.counts["repeated requests"] += copies - 1
        return (await asyncio.gather(*(self._until_answered(*request) for _ in range(copies))))[0]

    async def _until_answered(self, *request):
        while True:
            with closing(Line(self.port)) as line, suppress(*CUT_OFF):
                status, text = await line.ask(*request)
                assert status == 200, text
                return text
            await asyncio.sleep(0.1)


async def keep_killing(server, ledger, taps, kills):
    for kill in track(range(1, kills + 1), "Playing"):
        while ledger.counts["taps"] < taps * kill / (kills + 1):
            await asyncio.sleep(0.01)
        server.stop(signal.SIGKILL)
        ledger.counts["kills"] += 1
        await asyncio.to_thread(server.start)


async def play(party, ledger, rounds, kills):
    await asyncio.gather(
        keep_killing(party.server, ledger, rounds * TABLES * ENTRIES_A_TABLE, kills),
        *(Scorekeeper(party, table, ledger).play(rounds) for table in range(1, TABLES + 1)),
    )


def audit(database, ledger):
    """Reads the rows themselves, so that no fault in the product's reading can hide one."""
    stored, seats = defaultdict(list), defaultdict(list)
    at_tables = "JOIN tables_table t ON t.id = table_id JOIN tables_round r ON r.id = t.round_id"
    for number, table, key in database.execute(
        f"SELECT r.number, t.number, key FROM scoring_entry e {at_tables}"
        " WHERE NOT undone ORDER BY e.id"
    ):
        stored[number, table].append(key)
    for number, table, *pair in database.execute(
        f"SELECT r.number, t.number, first_id, second_id FROM tables_pair {at_tables} ORDER BY side"
    ):
        seats[number, table].append(pair)
    told = {place: [tap["key"] for tap in taps] for place, taps in ledger.standing.items()}
    found, expected = (
        Counter(k for keys in each.values() for k in keys) for each in (stored, told)
    )
    reseated = {
        place[0]
        for place, pairs in seats.items()
        if ledger.seatings[place] != {"-".join(str(p[n]) for n in (0, 1) for p in pairs)}
    }
    return {
        "Acknowledged taps lost": (expected - found).total(),
        "Taps counted twice, or despite an Undo": (found - expected).total(),
        "Tallies out of order": sum(stored[place] != keys for place, keys in told.items()),
        "Rounds seated twice": len(reseated),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=30, choices=range(1, 120), metavar="1-119")
    parser.add_argument("--kills", type=int, default=20)
    options, ledger = parser.parse_args(), Ledger()
    with tempfile.TemporaryDirectory(prefix="bunco-faults-") as folder:
        with RealServer(folder) as server:
            party = server.load(party_file(TABLES * 4, rules={"games": 20}))
            asyncio.run(play(party, ledger, options.rounds, options.kills))
        with closing(sqlite3.connect(server.folder / "data" / "bunco.sqlite3")) as database:
            faults = audit(database, ledger)
        faults["Server errors"] = server.log.read_text().count("Traceback")
    done = ", ".join(f"{count:,} {what}" for what, count in sorted(ledger.counts.items()))
    print(f"{TABLES} phones, {options.rounds} rounds: {done}")
    for fault, count in faults.items():
        print(f"{fault}: {count}")
    sys.exit(any(faults.values()))


if __name__ == "__main__":
    main()
