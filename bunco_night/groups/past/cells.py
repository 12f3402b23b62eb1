"""What one cell of past results holds: a figure, a record such as 10-8, or a word for neither."""

import re

from bunco_night.groups.past.calendar_words import find_date
from bunco_night.guest_lists.sheets import Row
from tables.rules.refusal import Refusal

# Letter case tells a program's NaN and NA from Nan and Na, who play.
_NOTHING_WRITTEN = re.compile(r"[-\u2013\u2014=:_/. ]*|(?i:n/a|null|none)|na|NA|nan|NaN")
# What a spreadsheet puts before text that would otherwise be run as a formula.
_TEXT_MARK = re.compile(r"^'(?=[-=+@\d])")
_NUMBER = re.compile(r"\+?[0-9]{1,9}([.,][0-9]{1,20})?(e\+?0?[0-9])?", re.IGNORECASE)
_THOUSANDS = re.compile(r"([1-9]\d{0,2})[,. '\u2019](\d{3})(?:[.,]0+)?")
_AND = r" ?(?:[-\u2010-\u2015\u2212/\\:,&]|to|and) ?"
_RECORD = re.compile(rf"\(?(\d{{1,3}}){_AND}(\d{{1,3}})(?:(?:{_AND}| ?\()(\d{{1,3}}))?\)?")
_LETTERED = re.compile(r"(?:\d{1,3} ?(?:w(?:ins?|on)?|l(?:oss(?:es)?|ost)?|b(?:un[ck]os?)?)\W*)+")
_LETTERS = {"w": "wins", "l": "losses", "b": "buncos"}
_ABSENT = re.compile(
    r"\W*(a|ab|x+|o|ns|nd|no|off|(abs|absent|away|out|sick|ill|dnp|no.?show|miss(ed|ing)|excused"
    r"|vacation|holiday|sub|subbed|gone|moved|cancell?ed|skip(ped)?|snow(ed)?"
    r"|(did ?n.?t|not|no) (play(ing)?|attend|come|here|there|present|game|bun[ck]o))\b.*)\W*",
    re.IGNORECASE,
)
_SUMS = r"(?:sub|grand)?.?totals?|averages?|avg|ave\.|ytd|year.to.date|overall|cumulative"
_TOTAL = re.compile(
    rf"(.*\W)?({_SUMS})(\W.*)?|((grand|night|season|year) ?)?(sum( of .*)?|mean|median)\W*"
    r"|(ave|tot|count|season|year|all|everyone|check|high(est)?|low(est)?|maximum|minimum)\W*"
    r"|(most|fewest|highest|lowest|number of) .*",
    re.IGNORECASE,
)
_GHOST = re.compile(
    r"\W*(the |\w+['\u2019]s )?(ghost(s|ie)?|dummy|phantom|empty (seat|chair))(\W.*|\d+)?"
    r"|.* \(ghost\)|\N{GHOST}",
    re.IGNORECASE,
)
_LONGEST = 200


def written(row: Row, column: int) -> str:
    cell = row.cell(column)
    return "" if _NOTHING_WRITTEN.fullmatch(cell) else _TEXT_MARK.sub("", cell)


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell) is not None


def is_record(cell: str) -> bool:
    return bool(_RECORD.fullmatch(cell) or _LETTERED.fullmatch(cell[:40].casefold()))


def is_figure(cell: str) -> bool:
    return is_number(cell) or is_record(cell)


def is_absence(cell: str) -> bool:
    return _ABSENT.fullmatch(cell[:_LONGEST]) is not None


def is_total(label: str) -> bool:
    return _TOTAL.fullmatch(label[:_LONGEST]) is not None


def is_ghost(name: str) -> bool:
    return _GHOST.fullmatch(name[:_LONGEST]) is not None


def whole_number(figure: str, cell: str) -> int:
    # Only points run into the thousands, so 9.000 wins are nine.
    in_thousands = figure == "points" and _THOUSANDS.fullmatch(cell)
    plain = "".join(in_thousands.groups()) if in_thousands else cell
    if not is_number(plain) or not (number := float(plain.replace(",", "."))).is_integer():
        raise Refusal(f"The {figure} must be a whole number from 0, not {cell[:20]!r}.")
    return int(number)


def read_record(cell: str, figures: tuple[str, ...]) -> dict[str, int]:
    """`figures` is what its heading says that its numbers are."""
    if _LETTERED.fullmatch(lettered := cell[:40].casefold()):
        return {_LETTERS[kind]: int(n) for n, kind in re.findall(r"(\d+) ?([wlb])", lettered)}
    found = _RECORD.fullmatch(cell)
    if not found:
        advice = " The spreadsheet has made a date of it: type it again as '10-8."
        raise Refusal(
            f"The wins and losses must be written like 10-8, not {cell[:20]!r}."
            + (advice if find_date(cell) else "")
        )
    numbers = [int(number) for number in found.groups() if number]
    if len(numbers) > len(figures):
        raise Refusal(
            f"{cell!r} has three numbers. If the third is the Buncos, head the column W-L-B."
        )
    return dict(zip(figures, numbers, strict=False))
