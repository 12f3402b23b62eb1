"""What the columns of past results can hold, and which of a table's columns holds each."""

import re
from collections.abc import Callable, Sequence
from enum import IntEnum

from bunco_night.groups.past.calendar_words import find_date
from bunco_night.groups.past.cells import is_absence, is_figure, is_number, is_record, written
from bunco_night.guest_lists.cells import looks_like_a_name
from bunco_night.guest_lists.grid import NAME, SURNAME, Grid, Role
from bunco_night.guest_lists.headings import LAST, LONGEST_HEADING, Rank, heading_key, name_columns
from bunco_night.guest_lists.sheets import Row

_BUNCOS = "bun[ck]oe?s?|b"
_RECORD = "(wins?|won|w)(and)?(loss(es)?|lost|l)"
DATE = Role("date", "Date", "dates?|night|day|when|(game|night|party|event|bunco)date|dateplayed")
MONTH = Role("month", "Month", "months?|month(and)?year")
YEAR = Role("year", "Year", "year|yr")
WINS = Role("wins", "Wins", "(rounds|games)?(wins?|won)|w")
LOSSES = Role("losses", "Losses", "(rounds|games)?(loss(es)?|loses|lost)|l")
RECORD = Role("record", "Wins and losses, as 10-8", f"{_RECORD}(record)?|record|results?")
_FULL_RECORD = Role("full-record", "Wins, losses and Buncos, as 10-8-2", f"{_RECORD}({_BUNCOS})")
BUNCOS = Role("buncos", "Buncos", f"(big|real|full)?({_BUNCOS})(rolled)?")
_MINIS = Role("minis", "Minis", "(mini|baby|funny|little)(s|bun[ck]oe?s?)?|babies|mb")
POINTS = Role("points", "Points", "points?|pts|score")
ROUNDS = Role("rounds", "Rounds played", "(rounds|games|sets)(played)?|played|gp|outof")
COUNTS = (WINS, LOSSES, BUNCOS, _MINIS, POINTS)
RECORDS = {RECORD: ("wins", "losses"), _FULL_RECORD: ("wins", "losses", "buncos")}
FIGURES = (*COUNTS, *RECORDS)
_HEADED = (DATE, MONTH, YEAR, *FIGURES, ROUNDS)
ROLES = (NAME, SURNAME, *_HEADED)

_ROLE_OF = re.compile("|".join(f"(?P<n{n}>{role.headings})" for n, role in enumerate(_HEADED)))
_RUNNING = re.compile(
    r"\b(ytd|year|season|running|cum(ulative)?|to date|so far|overall|career|all time|lifetime"
    r"|avg|average|pct|percent(age)?|rate|ratio|most|prize|money|amount|streak|rank)\b|[%$£€]"
)
_TONIGHT = re.compile(
    r"\b(tonights?|today|nightly|(this|for the|per) (night|month|week|evening))\b"
)
_TOTAL = re.compile(r"\b(totals?|tot)\b")
_PADDING = re.compile(r"\(.*\)|\b((number|no|num|out) of|of|count)\b|\d")
_NOT_PLAYERS = "(host|note|comment|place|where|location|theme|prize|winner|day).*"
_ROWS_SAMPLED = 50

Roles = dict[Role, list[int]]


class _Sureness(IntEnum):
    TONIGHT = 0
    EXACT = 1
    ALIKE = 2
    # Total Wins is the night's only where nothing else could be.
    POSSIBLE = 3


def role_named(heading: str) -> Role | None:
    """Only where it leaves no doubt that this is a heading."""
    meaning = _meaning(heading)
    return meaning[0] if meaning and (meaning[2] or meaning[1] < _Sureness.POSSIBLE) else None


def name_headings(header: Row) -> list[tuple[int, ...]]:
    """The surest ways to read a name. A Host column is not one."""
    named = [each for each in name_columns(header) if each.rank <= Rank.FIRST_ONLY]
    named.sort(key=lambda each: (each.rank, header.cell(each.columns[0]).casefold() != "name"))
    return [each.columns for each in named]


def roles_of(grid: Grid) -> Roles:
    """By the host's choice, or else by heading. A role with several columns is a question."""
    guessed = _guessed(grid)
    roles = {role: grid.columns_for(role._replace(several=True), guessed[role]) for role in _HEADED}
    roles |= {
        role: grid.columns_for(role, []) for role in roles if role.key in grid.pointed.values()
    }
    taken = {column for columns in roles.values() for column in columns}
    for name in grid.names_in(_names(grid, taken))[:1]:
        roles |= {NAME: [name[0]], SURNAME: list(name[1:])}
    return {role: columns for role, columns in roles.items() if columns}


def _meaning(heading: str) -> tuple[Role, _Sureness, bool] | None:
    """Its role, how surely, and whether it calls itself a total."""
    if not heading or len(heading) > LONGEST_HEADING:
        return None
    words = re.sub(r"[^\w()%$£€]+|_", " ", re.sub("['\u2019]", "", heading.casefold()))
    is_total, is_tonight = bool(_TOTAL.search(words)), bool(_TONIGHT.search(words))
    core = _PADDING.sub("", _TOTAL.sub("", _TONIGHT.sub("", words)))
    found = _ROLE_OF.fullmatch(re.sub(r"\W", "", core)) or _ROLE_OF.fullmatch(heading_key(heading))
    role = _HEADED[int(str(found.lastgroup)[1:])] if found else None
    if role not in (YEAR, MONTH, DATE) and _RUNNING.search(words):
        return None
    if role is None:
        mentioned = next((each for each in (WINS, LOSSES) if each.key in words.split()), None)
        is_one_game = any(map(str.isdigit, words))
        return (mentioned, _Sureness.POSSIBLE, False) if mentioned and not is_one_game else None
    if is_tonight or is_total:
        return role, _Sureness.TONIGHT if is_tonight else _Sureness.POSSIBLE, not is_tonight
    is_exact = heading.casefold() == role.key and role not in (WINS, LOSSES)
    return role, _Sureness.EXACT if is_exact else _Sureness.ALIKE, False


def _guessed(grid: Grid) -> Roles:
    headings = grid.header.cells if grid.header else ()
    meanings = {n: meaning for n, cell in enumerate(headings) if (meaning := _meaning(cell))}
    meanings = {n: meaning for n, meaning in meanings.items() if _fits(grid, n, *meaning[:2])}
    sure = {role for role, sureness, _ in meanings.values() if sureness < _Sureness.POSSIBLE}
    # Beside Wins and Total Wins, Total Losses runs on from night to night too.
    totals_run = any(is_total and role in sure for role, _, is_total in meanings.values())
    guessed: Roles = {role: [] for role in _HEADED}
    for n, (role, sureness, is_total) in sorted(meanings.items(), key=lambda each: each[1][1]):
        is_rival = not guessed[role] or sureness == meanings[guessed[role][0]][1]
        if is_rival and not (is_total and totals_run):
            guessed[role].append(n)
    for role in FIGURES:
        guessed[role] = _likeliest(grid, guessed[role])
    if guessed[MONTH] and not all(mostly(grid.rows, n, is_number) for n in guessed[DATE]):
        guessed[MONTH] = []
    if not any(guessed[role] for role in RECORDS):
        _find_records(grid, guessed)
    return guessed


def _fits(grid: Grid, column: int, role: Role, sureness: _Sureness) -> bool:
    """Day can head weekdays, and Result a prize."""
    if role is DATE and sureness is not _Sureness.EXACT:
        has_months = bool(grid.headed(MONTH.headings))
        return mostly(grid.rows, column, find_date) or (
            has_months and mostly(grid.rows, column, is_number)
        )
    if role in RECORDS and not re.match(_RECORD, heading_key(grid.heading_of(column))):
        return mostly(grid.rows, column, lambda cell: is_record(cell) or find_date(cell))
    return True


def _likeliest(grid: Grid, rivals: list[int]) -> list[int]:
    """Won beside Wins is no rival if it holds a few prizes, or the very same figures."""
    if len(rivals) < 2:
        return rivals
    cells = {tuple(written(row, n) for row in grid.rows): n for n in reversed(rivals)}
    counts = {n: sum(is_figure(c) and c != "0" for c in column) for column, n in cells.items()}
    return sorted(n for n in counts if counts[n] * 2 > max(counts.values())) or rivals[:1]


def _find_records(grid: Grid, guessed: Roles) -> None:
    """10-8 is wins and losses under Wins, under Score, or under nothing but a date."""
    unheaded = [n for n, key in enumerate(grid.heading_keys) if key in ("", "figures")]
    for n in [] if guessed[LOSSES] else guessed[WINS] or [*guessed[POINTS], *unheaded]:
        if mostly(grid.rows, n, is_record):
            guessed.update({role: [c for c in guessed[role] if c != n] for role in COUNTS})
            guessed[RECORD].append(n)


def _names(grid: Grid, taken: set[int]) -> Sequence[int]:
    """With no heading for them, the names are the first column that could be."""
    headed = name_headings(grid.header) if grid.header else []
    taken = taken | set(grid.headed(_NOT_PLAYERS))
    others = [(n,) for n in range(len(grid.heading_keys)) if n not in taken]
    could_be = (each for each in headed or others if mostly(grid.rows, each[0], looks_like_a_name))
    first, *last = next(could_be, None) or next(iter(headed), (-1,))
    surnames = last or grid.headed(f"{LAST.pattern}|(last)?initial")[:1]
    return () if first < 0 else (first, *(n for n in surnames if n != first))


def mostly(rows: Sequence[Row], column: int, test: Callable[[str], object]) -> bool:
    cells = [cell for row in rows[:_ROWS_SAMPLED] if (cell := written(row, column))]
    cells = [cell for cell in cells if not is_absence(cell)]
    return bool(cells) and sum(bool(test(cell)) for cell in cells) * 2 >= len(cells)
