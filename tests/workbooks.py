"""Excel workbooks, written with as little of the format as a reader needs."""

import io
from string import ascii_uppercase
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
LINKS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def workbook(hidden=(), **sheets):
    """Each sheet is a list of rows, or a dict of cells such as {"B7": "Ann"}."""
    tabs = links = ""
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for n, (name, rows) in enumerate(sheets.items(), 1):
            state = "hidden" if name in hidden else "visible"
            tabs += f'<sheet name="{name}" sheetId="{n}" state="{state}" r:id="r{n}"/>'
            links += _link(f"r{n}", "worksheet", f"worksheets/{n}.xml")
            archive.writestr(f"xl/worksheets/{n}.xml", _sheet(rows))
        book = f'<workbook {MAIN} xmlns:r="{LINKS}"><sheets>{tabs}</sheets></workbook>'
        archive.writestr("xl/workbook.xml", book)
        archive.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        root = _link("r", "officeDocument", "xl/workbook.xml")
        archive.writestr("_rels/.rels", f"<Relationships>{root}</Relationships>")
    return file.getvalue()


def _link(name, kind, target):
    return f'<Relationship Id="{name}" Type="{LINKS}/{kind}" Target="{target}"/>'


def _sheet(cells):
    if not isinstance(cells, dict):
        cells = {
            f"{letter}{number}": value
            for number, row in enumerate(cells, 1)
            for letter, value in zip(ascii_uppercase, row, strict=False)
        }
    written = "".join(
        f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        if isinstance(value, str)
        else f'<c r="{place}"><v>{value}</v></c>'
        for place, value in cells.items()
    )
    return f"<worksheet {MAIN}><sheetData><row>{written}</row></sheetData></worksheet>"
