"""The cells of a workbook: Excel's, old or new, or OpenDocument's."""

import io
import re
import zlib
from collections.abc import Iterator, Sequence
from zipfile import BadZipFile, ZipFile

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetVisibleEnum,
)

from tables.rules.limits import MAX_CELLS, MAX_GUEST_LIST_UNPACKED_BYTES, MEGABYTE
from tables.rules.refusal import Refusal

ZIP = b"PK\x03\x04"
TOO_LARGE = (
    "This workbook is too large to read, perhaps because of a stray cell far from the rest. "
    "Copy the rows that you need into a new workbook."
)
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,7})"[^<>/]*>')
_MOST_LETTERS = 20_000_000

# A workbook's visible sheets, by name.
Workbook = dict[str, Sequence[Sequence[object]]]


def read_workbook(content: bytes, save_as: str) -> Workbook:
    try:
        if content.startswith(ZIP):
            _check_unpacked(content)
        with CalamineWorkbook.from_filelike(io.BytesIO(content)) as workbook:
            return dict(_visible_sheets(workbook))
    except PasswordError:
        raise Refusal("This workbook has a password. Save a copy without one.") from None
    except (CalamineError, BadZipFile, zlib.error, EOFError, RuntimeError):
        raise Refusal(f"This file is damaged, or is not an Excel workbook. {save_as}") from None


def _visible_sheets(workbook: CalamineWorkbook) -> Iterator[tuple[str, list[Sequence[object]]]]:
    """The limits are on all the sheets together."""
    cells = letters = 0
    for tab in workbook.sheets_metadata:
        if tab.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(tab.name)
        last_row, last_column = sheet.end or (0, 0)
        cells += (last_row + 1) * (last_column + 1)
        rows = _rows(sheet) if cells <= MAX_CELLS else []
        letters += sum(len(cell) for row in rows for cell in row if isinstance(cell, str))
        if cells > MAX_CELLS or letters > _MOST_LETTERS:
            raise Refusal(TOO_LARGE)
        yield tab.name, rows


def _rows(sheet: CalamineSheet) -> list[Sequence[object]]:
    try:
        return [row if row.count("") < len(row) else () for row in sheet.to_python(False)]
    except (OverflowError, ValueError):
        raise Refusal(
            f"The sheet {sheet.name} has a long number, such as a phone number, in a cell that is "
            "formatted as a time or a date. Format that column as text, or save the sheet as CSV."
        ) from None


def _check_unpacked(content: bytes) -> None:
    with ZipFile(io.BytesIO(content)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_GUEST_LIST_UNPACKED_BYTES:
            limit = MAX_GUEST_LIST_UNPACKED_BYTES // MEGABYTE
            raise Refusal(f"This workbook is over the limit of {limit} MB once unpacked.")
        for part in archive.infolist():
            _check_extent(archive.read(part))


def _check_extent(xml: bytes) -> None:
    """The reader sets memory aside for every cell up to the farthest, however many are empty."""
    last_column, last_row = b"", 0
    for cell in _FILLED_CELL.finditer(xml):
        last_column, last_row = max(last_column, cell[1].rjust(3)), max(last_row, int(cell[2]))
    letters = last_column.decode().strip()
    width = sum((ord(letter) - ord("@")) * 26**n for n, letter in enumerate(reversed(letters)))
    if width * last_row > MAX_CELLS:
        raise Refusal(
            f"A sheet reaches column {letters} and row {last_row:,}, which is too large to read. "
            "Copy the names into a new workbook."
        )
