"""Small files that would take all the memory."""

import io
import tracemalloc
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from bunco_night.guest_lists.files import open_sheets
from tables.rules.limits import MEGABYTE
from tables.rules.refusal import Refusal
from tests.workbooks import MAIN, workbook

SAMPLES = Path(__file__).parents[2] / "guest-lists" / "too-big"


def with_parts(cells, **parts):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(workbook(S=[]))) as plain, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name in set(plain.namelist()) - {"xl/worksheets/1.xml"}:
            archive.writestr(name, plain.read(name))
        sheet = f"<worksheet {MAIN}><sheetData>{cells}</sheetData></worksheet>"
        archive.writestr("xl/worksheets/1.xml", sheet)
        for name, xml in parts.items():
            archive.writestr(f"xl/{name}.xml", xml)
    return file.getvalue()


VAST = {
    "old Excel": (SAMPLES / "far-corner.xls").read_bytes,
    "OpenDocument": (SAMPLES / "last-row.ods").read_bytes,
    "sixty far cells": lambda: workbook(
        **{f"S{n}": {"A1": "Ann", "CV30000": "x"} for n in range(60)}
    ),
    "one long string everywhere": lambda: with_parts(
        '<row><c t="s"><v>0</v></c></row>' * 100_000,
        sharedStrings=f"<sst {MAIN}><si><t>{'x' * 32_000}</t></si></sst>",
    ),
    "one endless row": lambda: b"Name" + b",x" * 5_000 + b"\nAnn,1" * 1_000,
}


@pytest.mark.parametrize("kind", VAST)
def test_it_is_refused_and_the_server_holds_none_of_it(kind):
    file = io.BytesIO(VAST[kind]())
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match=r"too (large|wide) to read"):
            open_sheets(file)
        assert tracemalloc.get_traced_memory()[1] < 50 * MEGABYTE
    finally:
        tracemalloc.stop()


def test_a_phone_number_formatted_as_hours_is_refused_by_name():
    cells = '<row><c t="inlineStr"><is><t>Ann</t></is></c><c s="0"><v>5551234567</v></c></row>'
    styles = f'<styleSheet {MAIN}><cellXfs><xf numFmtId="46"/></cellXfs></styleSheet>'
    with pytest.raises(Refusal, match="The sheet S has a long number, such as a phone number"):
        open_sheets(io.BytesIO(with_parts(cells, styles=styles)))
