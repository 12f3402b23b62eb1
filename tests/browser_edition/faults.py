"""Kills the browser again and again during play, and checks each time what it had stored.

python -m tests.browser_edition.faults [--kills N] [--seed N]
"""

import argparse
import time
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser_edition.plain_server import PlainServer
from tests.browser_edition.tablet import Tablet
from tests.party_files import party_file

TAPS_A_BURST = 30
# A tap is acknowledged when the pad has none unsent. It tells the console at that very moment.
TAP_AWAY = """(taps) => {
    const unsent = document.getElementById("unsent");
    let made = 0;
    new MutationObserver(() => unsent.textContent || console.log(`acknowledged ${made}`))
        .observe(unsent, { childList: true });
    (async () => {
        for (const [seat, kind, pause] of taps) {
            made += 1;
            document.getElementById(`key-${seat}-${kind}`).click();
            await new Promise((resolve) => setTimeout(resolve, pause));
        }
    })();
}"""


def open_pad(tablet, url):
    """Once any taps that outlived the last browser have been sent."""
    pad = tablet.open(url)
    pad.locator("#pad.ready").wait_for()
    pad.locator("#unsent:empty").wait_for(state="attached")
    return pad


def tap_until_killed(tablet, pad, rng):
    """Returns the taps that were planned, and how many of them had been acknowledged."""
    taps = [
        (rng.randint(1, 4), rng.choice(["one", "two", "mini"]), rng.choice([0, 10, 50, 150, 300]))
        for _ in range(TAPS_A_BURST)
    ]
    acknowledged, enough = [0], rng.randint(1, TAPS_A_BURST // 2)

    def hear(message):
        if message.text.startswith("acknowledged"):
            acknowledged.append(int(message.text.split()[1]))
        return acknowledged[-1] >= enough

    with pad.expect_console_message(hear):
        pad.evaluate(TAP_AWAY, taps)
    # Half of the kills follow an acknowledgement at once, and half fall anywhere in a later tap.
    if rng.random() < 0.5:
        time.sleep(rng.random() * 0.3)
    tablet.kill()
    return [tap[:2] for tap in taps], acknowledged[-1]


def main(kills, seed):
    rng, stored, total = Random(seed), [], 0
    with (
        TemporaryDirectory() as folder,
        PlainServer(folder) as site,
        sync_playwright() as playwright,
        Tablet(playwright, f"{folder}/profile", site.url) as tablet,
    ):
        party = tablet.load(party_file(8))
        site.cut_off()
        url = party.pad_url(2)
        pad = open_pad(tablet, url)
        for kill in range(1, kills + 1):
            planned, acknowledged = tap_until_killed(tablet, pad, rng)
            tablet.switch_on()
            pad = open_pad(tablet, url)
            before, stored = stored, party.entries(pad)
            new = stored[len(before) :]
            print(f"Kill {kill}: {acknowledged} acknowledged, {len(new)} stored", flush=True)
            assert stored[: len(before)] == before, "Earlier taps have changed"
            assert len(new) >= acknowledged, "An acknowledged tap was lost"
            assert new == planned[: len(new)], "A tap was doubled, skipped or out of order"
            total += acknowledged
    print(f"{kills} kills, {total} acknowledged taps, {len(stored)} stored. None lost or doubled.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))
