"""The browser edition beside an empty Django project in the same runtime and storage.

python -m tests.browser_edition.benchmark [--runs N] [--floor BUILT_FLOOR]
"""

import argparse
import os
import shutil
import subprocess
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser_edition.plain_server import BUILT, PlainServer
from tests.browser_edition.tablet import Tablet
from tests.party_files import party_file

CHECKOUT = Path(__file__).parents[2]
GOALS = {
    "Opening to the first page, ms": 1.5,
    "Of which, starting Python": None,
    "Of which, starting Django": None,
    "Of which, drawing the page": None,
    "Its processor time, ms": None,
    "A tap, median ms": 2,
    "Memory, MB": 2,
}
FLOOR_PROJECT = """
[project]
name = "floor"
version = "1"
dependencies = ["django>=5.2,<5.3", "tzdata"]
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[tool.hatch.build.targets.wheel]
include = ["*.py"]
"""
# When the worker reported each stage of its start. The start page then reloads.
NOTE_STAGES = """
    sessionStorage.opened ??= Date.now();
    new BroadcastChannel(new URL(".", location).href).onmessage = ({ data }) =>
        (sessionStorage[data.stage] ??= Date.now());
"""
STAGES = """() => {
    const { opened, opening, ready } = sessionStorage;
    return [opening - opened, ready - opening, Date.now() - ready];
}"""
# From the click until the page has none unsent. The first few warm it up.
TIME_TAPS = """async () => {
    const unsent = document.getElementById("unsent"), waits = [];
    for (let tap = 0; tap < 35; tap++) {
        const began = performance.now();
        document.getElementById("key-1-one").click();
        await new Promise((resolve) => {
            const look = () => unsent.textContent || resolve(watch.disconnect());
            const watch = new MutationObserver(look);
            watch.observe(unsent, { childList: true });
        });
        waits.push(performance.now() - began);
        await new Promise((resolve) => setTimeout(resolve, 200));
    }
    return waits.slice(5);
}"""


def build_floor(folder, target):
    project = folder / "project"
    project.mkdir()
    (project / "pyproject.toml").write_text(FLOOR_PROJECT)
    shutil.copy(Path(__file__).with_name("floor.py"), project)
    shutil.copy(CHECKOUT / "bunco_night/browser_edition/gateway.py", project)
    subprocess.run(["uv", "build", "--quiet", "--wheel", project], check=True)
    (wheel,) = project.glob("dist/*.whl")
    subprocess.run([CHECKOUT / "installers/web/build", target, "floor", wheel], check=True)


def first_visit(playwright, folder, built, find_pad):
    """Returns the tablet, switched off and with its network cut, and the address to tap at."""
    with PlainServer(folder, built) as site, Tablet(playwright, folder / "p", site.url) as tablet:
        pad_url = find_pad(tablet)
        megabytes = sum(size for _, size in site.sent) / 1e6
        print(f"{folder.name}: the first visit downloads {megabytes:.1f} MB")
    return tablet, pad_url


def processor_seconds(tablet):
    return sum(sum(process.cpu_times()[:2]) for process in tablet.processes())


def measure(tablet, pad_url):
    """From a browser that has just started. Its renderers hold both the page and the worker."""
    with tablet:
        tablet.context.add_init_script(NOTE_STAGES)
        began, used = time.monotonic(), processor_seconds(tablet)
        page = tablet.open()
        opening, used = time.monotonic() - began, processor_seconds(tablet) - used
        stages = page.evaluate(STAGES)
        page.goto(pad_url)
        page.wait_for_timeout(2000)
        tap = median(page.evaluate(TIME_TAPS))
        renderers = [p for p in tablet.processes() if "--type=renderer" in " ".join(p.cmdline())]
        memory = sum(process.memory_full_info().uss for process in renderers)
    return opening * 1000, *stages, used * 1000, tap, memory / 1e6


def main(runs, floor):
    with TemporaryDirectory() as name, sync_playwright() as playwright:
        folder = Path(name)
        floor = (floor or folder / "built").resolve()
        if not floor.exists():
            build_floor(folder, floor)
        both = [
            first_visit(playwright, folder / "Bunco Night", BUILT, _a_party_of_twelve),
            first_visit(playwright, folder / "The floor", floor, lambda tablet: tablet.open().url),
        ]
        pairs = [[measure(*each) for each in both] for _ in range(runs)]
    print(f"Load average {os.getloadavg()[0]:.1f}, on {os.cpu_count()} cores\n")
    print("| Measure | Bunco Night | The floor | Median ratio | In each run | Goal |")
    for index, (label, goal) in enumerate(GOALS.items()):
        ours, floors = ([pair[side][index] for pair in pairs] for side in (0, 1))
        ratios = [one / other for one, other in zip(ours, floors, strict=True)]
        each = ", ".join(f"{ratio:.2f}" for ratio in ratios)
        figures = f"{median(ours):.0f} | {median(floors):.0f} | {median(ratios):.2f}x | {each}"
        print(f"| {label} | {figures} | {f'{goal}x' if goal else ''} |")


def _a_party_of_twelve(tablet):
    return tablet.load(party_file(12)).pad_url(2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--floor", type=Path, help="a folder to keep the built floor in")
    main(**vars(parser.parse_args()))
