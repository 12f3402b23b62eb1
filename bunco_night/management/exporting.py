import shutil
from pathlib import Path

from django.core.management import CommandParser

from bunco_night.management.base import BuncoCommand
from tables.rules.refusal import Refusal


class ExportCommand(BuncoCommand):
    """Prints a file, or writes it itself, since some shells re-encode a program's output."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--output", metavar="FILE", help="write this file instead of printing")

    def deliver(self, text: str, output: str | None) -> None:
        if output is None:
            self.stdout.write(text)
            return
        try:
            _write_whole(Path(output), text.removesuffix("\n").encode() + b"\n")
        except OSError as error:
            raise Refusal(f"Cannot write {output}: {error.strerror}.") from None


def _write_whole(path: Path, content: bytes) -> None:
    """An older file stays as it is until the new one is whole."""
    if not path.is_file():
        path.write_bytes(content)
        return
    path = path.resolve()
    unfinished = path.with_name(f"{path.name}.part")
    try:
        unfinished.write_bytes(content)
        shutil.copymode(path, unfinished)
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
