"""Refusals that name their place in the file."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import TypeVar

import msgspec

from tables.rules.refusal import Refusal

Choice = TypeVar("Choice", bound=StrEnum)
LONGEST_MESSAGE = 400


@contextmanager
def at(place: str) -> Iterator[None]:
    try:
        yield
    except (Refusal, msgspec.ValidationError) as problem:
        raise Refusal(f"{place}: {in_words(problem)}") from None


def in_words(problem: Exception) -> str:
    """Reword msgspec's "- at `$.rounds[0].tables[2]`" as "(rounds 1, tables 3)"."""
    text, found, path = str(problem).rpartition(" - at `$")
    if not found:
        return str(problem)[:LONGEST_MESSAGE]
    counted_from_one = re.sub(r"\[(\d+)\]", lambda index: f" {int(index[1]) + 1}", path)
    return f"{text[:LONGEST_MESSAGE]} (at {counted_from_one.strip('.`').replace('.', ', ')})."


def with_line_number(problem: msgspec.DecodeError, data: bytes) -> str:
    """Reword msgspec's "(byte 1234)" as a line, which an editor can go to."""

    def line(byte: re.Match[str]) -> str:
        number = data.count(b"\n", 0, int(byte[1])) + 1
        return f"(line {number:,}, byte {byte[1]})"

    text = str(problem).removeprefix("JSON is malformed: ")
    text = text.replace("Input data was truncated", "it is empty, or it was cut short")
    return re.sub(r"\(byte (\d+)\)", line, text)


def choice(choices: type[Choice], text: str) -> Choice:
    """One of the file's words, however it is capitalized or hyphenated."""
    try:
        return choices(re.sub(r"[ _]", "-", text.strip().lower()))
    except ValueError:
        raise Refusal(f"{text[:40]!r} is not one of {', '.join(choices)}.") from None
