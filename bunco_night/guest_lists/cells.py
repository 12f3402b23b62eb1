"""Telling a guest's name from the other things that people put in a list."""

import re
from collections.abc import Sequence

from tables.rules.limits import MAX_NAME_LENGTH

LONGEST_LINE = 4 * MAX_NAME_LENGTH
DASHES = r"\-\u2013\u2014"
MARKERS = re.compile(
    rf"^(?:(?:[•·◦▪▫■□●○‣\u2043➢►→☐☑☒✓✔\uf0b7]\ufe0f?|\d\ufe0f?\u20e3"
    rf"|\[[ xX]?\]|[{DASHES}*+>] |[a-z]\) "
    rf"|[#(]?\d{{1,4}} ?[.):{DASHES}](?!\d)|#\d{{1,4}} ) ?){{1,3}}"
)
# These could begin a name, so they count as markers only where most of the list has them.
FAINT_MARKER = re.compile(rf"[{DASHES}*](?=\w)|\d{{1,4}} (?=\w)")
LEAD_IN = rf"[ ,:{DASHES}]{{0,3}}[<(]?"
EMAIL = re.compile(LEAD_IN + r"\b[\w.+'-]{1,64}@[\w-]{1,63}\.[\w.-]{1,99}[>)]?")
PHONE = re.compile(LEAD_IN + r"\+?\b(\d{1,3}[ .-])?(\(?\d{3}\)?[ .-]?)?\d{3}[ .-]\d{4}\b\)?")
MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|[a-z]*ber)?"
SUFFIX = re.compile(r"(?:jr|sr|ii|iii|iv|esq|md|phd|rn|dds|cpa)\.?", re.IGNORECASE)
TITLE_SIGNS = (
    r"\b(bun[ck]o|guests|guest ?list|attendees|players|members|names|invitees|roster|rsvps?)\b",
    r"\b(party|social|attendance|fundraiser|benefit|tournament|sign.?ups?|export(ed)?|report)\b",
    r"\b(game|dice|ladies|girls)\W? night\b",
    r"^(list\b|sep=|#+ |```|(date|time|when|where|place|venue|event|theme):)|:$",
    rf"\b({MONTH}\.? \d\d?(st|nd|rd|th)?|({MONTH}|spring|summer|fall|autumn|winter) 20\d\d)\b",
    r"^(sheet|room|week) ?\d",
    r"\d/\d\d?/\d\d|\b20\d\d-\d\d-\d\d",
)
TITLE = re.compile("|".join(TITLE_SIGNS), re.IGNORECASE)
# Bunco Betty, or one of two Jans.
NICKNAME = re.compile(
    rf"bun[ck]o (?!(night|party|club|group|game|list|roster|\w+day|{MONTH})$)[a-z]{{2,7}}(?<!s)"
    r"|(jan|april|may|june) [1-3]",
    re.IGNORECASE,
)
HEADING = "a heading"
ORNAMENTS = " :?*_=#~-\u2013\u2014"
SECTION = (
    r"(head )?table( ?#?\d+)?|wait(ing)?.?list|sub(stitute)?s|reserves|alternates|regulars|maybes?"
    r"|confirmed|(not )?(coming|going|attending)|can.?t (come|go|make it)|guests|players?|members?"
    r"|attendees?|guest list|((full|first|guest|your) )?names?(,? please)?"
)
NOT_GUESTS = {
    "a total": r"((grand|sub)[ -]?)?totals?\b.*|(head ?)?(count|sum)\b[: \d]*"
    r"|\d+ (guests|people|players|attendees|tickets|names|rows|records)\b.*",
    HEADING: rf".*:|\W*({SECTION})( \(.*\))?\W*|(who|any(one|body))\b.*\?|```\w*",
    "a note": r"(exported|generated|printed|updated|thanks)\b.*|notes?:.*|page \d+( of \d+)?",
    "not a name": r"[\d\s!-/:-@\[-`{-~$£€\u2013\u2014]*|n/a|tb[ad]|null|#(ref!|name\?|value!|n/a)",
}
NOT_A_GUEST = {why: re.compile(pattern, re.IGNORECASE) for why, pattern in NOT_GUESTS.items()}
ANSWERS = {"yes", "no", "y", "n", "x", "true", "false", "maybe", "paid", "unpaid", "cash", "check"}


def without_marker(text: str) -> str:
    """Drop the bullet, tick box or number in front of a name."""
    return MARKERS.sub("", text)


def bare_name(cell: str) -> str:
    """An email address or phone number beside a name must not end up on the board."""
    text = without_marker(cell)
    if len(text) > LONGEST_LINE:
        return text
    return PHONE.sub("", EMAIL.sub("", text) if "@" in text else text).strip()


def without_faint_markers(texts: Sequence[str]) -> Sequence[str]:
    markers = [FAINT_MARKER.match(text) for text in texts]
    if sum(map(bool, markers)) <= max(len(texts) / 2, 1):
        return texts
    return [text[m.end() :] if m else text for text, m in zip(texts, markers, strict=True)]


def heading_and_name(text: str) -> tuple[str, str]:
    """Both parts of "Subs: Lou". Most lines are only a name."""
    heading, _, name = text.partition(": ")
    has_both = re.fullmatch(SECTION, heading, re.IGNORECASE) and not is_title(name)
    return (heading, name) if has_both and could_be_a_name(name) and name else ("", text)


def is_title(text: str) -> bool:
    # A long line with many separators is the list itself, whatever it mentions.
    is_short = len(re.findall("[,;]", text)) < 3
    return is_short and TITLE.search(text) is not None and not NICKNAME.fullmatch(text)


def why_not_a_guest(name: str) -> str:
    start = name[:LONGEST_LINE]
    return next((why for why, pattern in NOT_A_GUEST.items() if pattern.fullmatch(start)), "")


def could_be_a_name(cell: str) -> bool:
    return cell.casefold() not in ANSWERS and not why_not_a_guest(bare_name(cell))


def looks_like_a_name(cell: str) -> bool:
    """Stricter, for a column with no heading to vouch for it: a ticket code is not a name."""
    name = bare_name(cell)[:MAX_NAME_LENGTH]
    return sum(map(str.isalpha, name)) > sum(map(str.isdigit, name)) and could_be_a_name(cell)
