"""Opening a guest-list file. Its contents say what kind it is, since extensions often lie."""

import re
from functools import partial
from typing import IO, NamedTuple

from bunco_night.guest_lists.sheets import Sheet, filled_rows
from bunco_night.guest_lists.text import sheet_from_text
from bunco_night.guest_lists.workbooks import TOO_LARGE, ZIP, read_workbook
from bunco_night.guest_lists.workbooks import Workbook as Workbook
from bunco_night.hosting.confined import TookTooMuch, confined
from tables.rules.limits import MAX_GUEST_LIST_BYTES, MEGABYTE
from tables.rules.refusal import Refusal

_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
OTHER_KINDS = {
    "a PDF": r"%PDF",
    "a rich-text document": r"\{\\rtf",
    "a web page": r"<(!doctype|html|table|\?xml)",
    "a contacts file": r"BEGIN:VCARD",
    "JSON": r'(\[\s*)?\{\s*"|\[\s*"',
}
SAVE_AS = "Save the list as plain text, CSV or an Excel workbook, or paste the names."
_MOST_BYTES_TO_READ = 250 * MEGABYTE
_MOST_SECONDS_TO_READ = 60


class Expected(NamedTuple):
    """What a file should be, and how to save one, for its refusals."""

    kind: str
    save_as: str


GUEST_LIST = Expected("a guest list", SAVE_AS)


def open_sheets(file: IO[bytes]) -> list[Sheet]:
    opened = open_file(file, GUEST_LIST)
    if isinstance(opened, str):
        return [sheet_from_text(opened)]
    return [Sheet(name, filled_rows(rows)) for name, rows in opened.items()]


def open_file(file: IO[bytes], expected: Expected) -> str | Workbook:
    content = file.read(MAX_GUEST_LIST_BYTES + 1)
    if len(content) > MAX_GUEST_LIST_BYTES:
        limit = MAX_GUEST_LIST_BYTES // MEGABYTE
        raise Refusal(f"This file is over the limit of {limit} MB for {expected.kind}.")
    if content.startswith((ZIP, _OLD_EXCEL)):
        return _workbook(content, expected)
    return _text(content, expected)


def _text(content: bytes, expected: Expected) -> str:
    # Imported late, so that it adds nothing to the wait for the first page.
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8", "cp1252"])
    text = decoded.unicode_markup or ""
    for kind, start in OTHER_KINDS.items():
        if re.match(start, text.lstrip(), re.IGNORECASE):
            raise Refusal(f"This file is {kind}, not {expected.kind}. {expected.save_as}")
    if "\0" in text or (text and decoded.contains_replacement_characters):
        raise Refusal(f"This file is not text in UTF-8, UTF-16 or Windows-1252. {expected.save_as}")
    return text


def _workbook(content: bytes, expected: Expected) -> Workbook:
    """Apart, since a tiny file can make the reader ask for gigabytes, and it aborts if refused."""
    try:
        work = partial(read_workbook, content, expected.save_as)
        return confined(work, _MOST_BYTES_TO_READ, _MOST_SECONDS_TO_READ)
    except TookTooMuch:
        raise Refusal(TOO_LARGE) from None
