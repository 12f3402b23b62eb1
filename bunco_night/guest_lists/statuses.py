"""What a list says about who is coming. No list of words is complete, so the host sees each."""

import re
from collections.abc import Sequence

from bunco_night.guest_lists.cells import ORNAMENTS
from bunco_night.guest_lists.columns import ROWS_SAMPLED, Column
from bunco_night.guest_lists.companions import quantities
from bunco_night.guest_lists.lines import Listed
from bunco_night.guest_lists.roles import PAID, STATUS, TICKETS
from tables.rules.names import search_key

BETWEEN = " · "
NO_STATUS = "No status"
STATUS_HEADING = re.compile(
    "status$|^rsvp(response|answer)?$|^(areyou|willyou(be)?|canyou)?(attend|coming|come$|going|"
    "join(ing)?us|makeit|playing)(?!ee)|^(response|reply|answer|approv(al|ed)|confirmed)$"
)
OTHER_STATUS = re.compile(
    "check|member|marital|mail|sms|deliver|ship|fulfil|date|time|attended|dinner|lunch"
)
# A column of yes and no, whose heading is the status.
FLAG_HEADING = re.compile("(is)?(refunded|cancell?ed|void(ed|status)?|declined|waitlist(ed)?)")
YES = re.compile(r"(yes|yeah?|yep|y|x|true|[1-9]\d?)\b|[✓✔✅☑👍]")
COMING = re.compile(
    rf"{YES.pattern}|(im |ill be |will )?(going|attend|coming|there|accept|confirm|approved|paid|"
    r"complete|registered|valid|active|checked.in|succe|in$|unpaid|not paid|free|comp$)"
)
CALLED_OFF = re.compile(r"(?<!not )(?<!partial )(?<!partially )refund|cancel|void|charge.?back")
NOT_COMING = re.compile(
    r"^(no|nope|n|false|0|out|sorry)\b(?!/)|[❌✗✘👎]|declin|reject|denied|regret|unable|unavailable|"
    r"\b(not|cant|cannot|wont) (be )?(able|yet|sure|attend|com|go|make|there|this|"
    r"repl|resp|appr|conf)|"
    r"wait(ing)?.?list|^invited\W*$|unanswered|failed|"
    r"maybe|tentative|interested|pending|awaiting|undecided|unconfirmed|"
    r"withdr[ae]w|dropped|transferred|abandoned|deleted|removed|expired"
)


def means_not_coming(status: str, heading: str = "") -> bool:
    words = search_key(status)
    if CALLED_OFF.search(words):
        return True
    # Somebody whose payment is pending is still coming.
    about_money = "pay" in heading.lower() or "payment" in words
    return not about_money and not YES.match(words) and NOT_COMING.search(words) is not None


def means_coming(status: str) -> bool:
    return all(COMING.match(search_key(part)) for part in status.split(BETWEEN))


def status_columns(names: Column) -> list[int]:
    guessed = _likely_statuses(names)
    # A column that says who has paid can also say who was refunded.
    paid = [n for n in names.columns_for(PAID, []) if n in guessed]
    return names.columns_for(STATUS, guessed) + paid


def _likely_statuses(names: Column) -> list[int]:
    """Those headed as a status, or else any that is plainly full of them."""
    keys, sample = names.heading_keys, names.rows[:ROWS_SAMPLED]
    filled = [n for n in range(len(keys)) if any(row.cell(n) for row in names.rows)]
    others = [n for n in filled if n not in names.numbers and not OTHER_STATUS.search(keys[n])]
    flags = [n for n in others if FLAG_HEADING.fullmatch(keys[n])]
    others = [n for n in others if n not in flags]
    headed = [n for n in others if STATUS_HEADING.search(keys[n])]
    return flags + (headed or [n for n in others if _are_statuses([r.cell(n) for r in sample])])


def with_status(guest: Listed, names: Column, columns: Sequence[int]) -> Listed:
    # Each thing that the list says of this guest, and whether it means not coming.
    said = {}
    for column in columns:
        heading, cell = names.heading_of(column), guest.source.cell(column)
        if not FLAG_HEADING.fullmatch(names.heading_keys[column]):
            said[cell or NO_STATUS] = means_not_coming(cell, heading)
        elif YES.match(search_key(cell)) or CALLED_OFF.search(cell.lower()):
            said[heading] = True
    if 0 in quantities(guest.source, names.columns_for(TICKETS)):
        said["0 tickets"] = True
    if means_not_coming(guest.under):
        said[guest.under.strip(ORNAMENTS)] = True
    not_coming = next((status for status, away in said.items() if away), "")
    return guest._replace(status=BETWEEN.join(said), not_coming=not_coming)


def _are_statuses(cells: Sequence[str]) -> bool:
    """A bare Yes or No could answer any question, so it does not count."""
    worded = [cell for cell in cells if re.match(r"(?!no\b|false|true)\D{4}", cell.lower())]
    away = sum(map(means_not_coming, worded))
    return away > 0 and (away + sum(map(means_coming, worded))) * 2 > len(cells)
