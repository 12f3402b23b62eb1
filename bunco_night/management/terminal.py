"""Tables and progress bars. Apart from `base`, so that the server never loads rich."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console, RenderableType
from rich.progress import Progress


def as_text(*renderables: RenderableType) -> str:
    """Markup and emoji codes are off, so that names stay text."""
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(*renderables)
    return captured.get()


@contextmanager
def progress(doing: str) -> Iterator[Callable[[int, int], None]]:
    """Report `done` of `total` on standard error: as a bar on a terminal, else a line a step."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield lambda done, total: print(f"{doing} {done} of {total}", file=sys.stderr)
        return
    with Progress(console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(doing)
        yield lambda done, total: bar.update(task, completed=done, total=total)
