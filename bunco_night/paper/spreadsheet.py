"""CSV downloads that open correctly in Excel."""

import codecs
import csv
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def inert(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running text as a formula."""
    return (
        f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell
    )


def csv_download(name: str, rows: Iterable[Sequence[object]]) -> HttpResponse:
    # Without the byte-order mark, Excel reads Zoë as ZoÃ«.
    response = download(name, "csv", codecs.BOM_UTF8, "text/csv; charset=utf-8")
    # Quoted, so that an Excel that splits at semicolons cannot start a cell inside a name.
    writer = csv.writer(response, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([inert(cell) for cell in row] for row in rows)
    return response


def download(name: str, extension: str, content: bytes | str, content_type: str) -> HttpResponse:
    filename = f"{slugify(name, allow_unicode=True) or 'bunco'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(True, filename)}
    return HttpResponse(content, content_type=content_type, headers=headers)
