"""Runs a function in a process of its own, which is ended if it takes too much."""

import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from time import monotonic
from typing import TypeVar

from tables.rules.refusal import Refusal

_Answer = TypeVar("_Answer")

_SECONDS_BETWEEN_LOOKS = 0.005
_CHILD = f"""
import pickle, sys
sys.path.insert(0, {str(Path(__file__).parents[2])!r})
from tables.rules.refusal import Refusal
try:
    answer = pickle.load(sys.stdin.buffer)()
except Refusal as refusal:
    answer = refusal
pickle.dump(answer, sys.stdout.buffer)
"""


class TookTooMuch(Exception):
    """It was ended, or ended itself."""


def confined(work: Callable[[], _Answer], most_bytes: int, most_seconds: float) -> _Answer:
    """`work` must pickle, and need no Django."""
    if sys.platform == "emscripten":
        # A browser has no processes, and confines the whole site itself.
        return work()
    with TemporaryFile() as asked, TemporaryFile() as answered:
        pickle.dump(work, asked)
        asked.seek(0)
        command = [sys.executable, "-P", "-c", _CHILD]
        with subprocess.Popen(
            command, stdin=asked, stdout=answered, stderr=subprocess.DEVNULL
        ) as child:
            _watch(child, most_bytes, monotonic() + most_seconds)
        if child.returncode:
            raise TookTooMuch
        answered.seek(0)
        answer: _Answer | Refusal = pickle.load(answered)
    if isinstance(answer, Refusal):
        raise answer
    return answer


def _watch(child: subprocess.Popen[bytes], most_bytes: int, deadline: float) -> None:
    """By looking, since Windows and macOS do not enforce a limit on a process's memory."""
    import psutil

    with suppress(psutil.Error):
        first = psutil.Process(child.pid)
        while child.poll() is None:
            # On Windows, a virtual environment's Python is a stub that starts the real one.
            family = [*(first.children() if sys.platform == "win32" else ()), first]
            if monotonic() > deadline or sum(p.memory_info().rss for p in family) > most_bytes:
                for process in family:
                    process.kill()
            with suppress(subprocess.TimeoutExpired):
                child.wait(_SECONDS_BETWEEN_LOOKS)
