"""The real server, which goes without one piece of its tuning whenever it is told to.

On SIGUSR1 it reads that piece's name from the file `without` in its data folder.
"""

import gc
import os
import signal
import sys
from contextlib import ExitStack, contextmanager
from math import inf
from pathlib import Path
from pkgutil import resolve_name
from unittest.mock import patch

from bunco_night.cli import main

PYTHONS_SWITCH_INTERVAL = sys.getswitchinterval()
PYTHONS_THRESHOLDS = gc.get_threshold()


def _offer_at_once(trickle, parts, viewers):
    for viewer in viewers:
        viewer.offer(parts)


@contextmanager
def _switching_as_usual():
    ours = sys.getswitchinterval()
    sys.setswitchinterval(PYTHONS_SWITCH_INTERVAL)
    yield
    sys.setswitchinterval(ours)


@contextmanager
def _collecting_as_usual():
    """It cannot be put back, so it goes last."""
    gc.unfreeze()
    gc.set_threshold(*PYTHONS_THRESHOLDS)
    yield


def _before_each(function, forget):
    original = resolve_name(function)

    def forgetful(*arguments):
        forget(*arguments)
        return original(*arguments)

    return patch(function, forgetful)


def _forgetting(*caches):
    clears = [resolve_name(cache).cache_clear for cache in caches]
    return _before_each("django.template.base.Template.render", lambda *_: [c() for c in clears])


WITHOUT = {
    "nothing": ExitStack,
    "rests": lambda: patch("bunco_night.live.pace.Pace.rest", lambda *_: None),
    "giving way": lambda: patch("bunco_night.live.hub.SECONDS_OF_PATIENCE", 0),
    "the trickle": lambda: patch("bunco_night.live.trickle.Trickle.offer", _offer_at_once),
    "the pause in a rush": lambda: patch("bunco_night.live.hub.LOAD_OF_A_RUSH", inf),
    "the switch interval": _switching_as_usual,
    "remembered places": lambda: patch(
        "scoring.rules.round_play._places_in", resolve_name("tables.rules.seating.places_in")
    ),
    "remembered tiles": lambda: _before_each(
        "bunco_night.screens.board_tiles._tile",
        lambda *_: sys.modules["bunco_night.screens.board_tiles"]._drawn.clear(),
    ),
    "remembered dice and marks": lambda: _forgetting(
        "bunco_night.web.tags.die", "bunco_night.web.tags._mark"
    ),
    "the collector's settings": _collecting_as_usual,
}

if __name__ == "__main__":
    taken_out = ExitStack()

    def take_out(*_):
        taken_out.close()
        piece = Path(os.environ["BUNCO_DATA_DIR"], "without").read_text()
        taken_out.enter_context(WITHOUT[piece]())

    signal.signal(signal.SIGUSR1, take_out)
    main()
