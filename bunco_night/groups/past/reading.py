"""From a spreadsheet to past nights that are known to be good, without touching the database."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from typing import IO, NamedTuple

from bunco_night.groups.past.blocks import Block
from bunco_night.groups.past.cells import is_total
from bunco_night.groups.past.choosing import choose
from bunco_night.groups.past.cutting import blocks_in
from bunco_night.groups.past.dates import Dated, Order, When, read_days
from bunco_night.groups.past.layout import open_results
from bunco_night.groups.past.lines import LeftOut, PlainRow, Why, read_block
from bunco_night.groups.past.roles import LOSSES
from scoring.rules.typed_cards import TypedCard
from tables.rules.limits import MAX_GROUP_NIGHTS
from tables.rules.names import counted, listed, name_key
from tables.rules.refusal import Refusal

MAX_NAMES = 1_000

Cards = dict[str, TypedCard]
_Nights = dict[date, dict[str, PlainRow]]


class RoundsUnclear(Refusal):
    """The host can settle it, by saying how many rounds a night has."""


class Routine(str):
    """The one note that needs no attention: the totals, ghosts and absences that were left out."""

    left_out: Sequence[LeftOut] = ()


class PastResults(NamedTuple):
    # In order of date. Each person has one spelling throughout.
    nights: dict[date, Cards]
    # What was left out or taken for granted, and where. Any `Routine` is last.
    notes: list[str]


class Answers(NamedTuple):
    """For whatever the sheet does not say."""

    order: Order | None = None
    year: int | None = None
    rounds: int | None = None


class Line(NamedTuple):
    """For other programs. Rows are read as `PlainRow`."""

    place: str
    day_as_written: str
    name: str
    card: TypedCard


def read_results(file: IO[bytes], order: Order | None = None) -> PastResults:
    return read_blocks(blocks_in(open_results(file)), Answers(order), date.today())


def read_blocks(blocks: Sequence[Block], answers: Answers, today: date) -> PastResults:
    chosen, left_out, notes = choose(blocks)
    read = [each for block in chosen for each in read_block(block)]
    left_out += [each for each in read if isinstance(each, LeftOut)]
    rows = [each for each in read if isinstance(each, PlainRow)]
    if not rows:
        raise Refusal("There are no results under the headings.")
    days = _days(rows, answers, today)
    if summaries := _months_told_in_full(rows, days):
        rows = [row for row in rows if (row.block, row.when) not in summaries]
        notes += summaries.values()
    nights = {
        day: {name: _with_losses(row, answers.rounds, notes) for name, row in cards.items()}
        for day, cards in _by_night(rows, days, left_out).items()
    }
    return PastResults(nights, [*notes, *_unread(left_out), *_routine(left_out)])


def spelling_key(name: str) -> str:
    """A spreadsheet curls some apostrophes as they are typed."""
    return name_key(name).replace("\u2019", "'")


def _days(rows: Sequence[PlainRow], answers: Answers, today: date) -> dict[When, Dated]:
    places: dict[When, str] = {}
    for row in rows:
        if not row.when.text:
            raise Refusal(f"{row.place}: There is no date for {row.name}, in this row or above it.")
        places.setdefault(row.when, row.place)
    days = read_days(places, answers.order, answers.year)
    if len(set(days.values())) > MAX_GROUP_NIGHTS:
        raise Refusal(f"This file is over the limit of {MAX_GROUP_NIGHTS:,} nights.")
    for when, (day, _) in days.items():
        if day > today:
            raise Refusal(
                f"{places[when]}: The date {when.text[:40]!r} is in the future: it reads as {day}."
            )
    return days


def _months_told_in_full(
    rows: Sequence[PlainRow], days: dict[When, Dated]
) -> dict[tuple[Block, When], str]:
    """A sheet of months may add up another's nights, which must not count twice."""
    sheets = defaultdict(set)
    for row in rows:
        if not days[row.when].is_only_a_month:
            sheets[days[row.when].day.replace(day=1)].add(row.block.sheet)
    return {
        (row.block, row.when): f"{row.place}: {month:%B %Y} was not read, "
        f"since {min(others) or 'the sheet'} has that month night by night."
        for row in reversed(rows)
        for month, is_only_a_month in [days[row.when]]
        if is_only_a_month
        and (others := sheets[month] - (set() if is_total(row.when.text) else {row.block.sheet}))
    }


def _by_night(rows: Sequence[PlainRow], days: dict[When, Dated], left: list[LeftOut]) -> _Nights:
    spellings = _spellings(rows)
    nights: _Nights = defaultdict(dict)
    for row in rows:
        day, name = days[row.when].day, spellings[spelling_key(row.name)]
        earlier = nights[day].setdefault(name, row)
        if earlier is row:
            continue
        figures, more = earlier.card.figures, row.card.figures
        if earlier.block is not row.block and figures.keys().isdisjoint(more):
            # One tab has the wins, and another the Buncos.
            card = TypedCard.from_stored(figures | more)
            nights[day][name] = earlier._replace(card=card, rounds=earlier.rounds or row.rounds)
        elif (
            earlier.block.sheet != row.block.sheet and figures == more and row.when == earlier.when
        ):
            left.append(LeftOut(Why.REPEATED, row.place, name))
        else:
            raise Refusal(
                f"{row.place}: {name} is listed twice on {day}. Remove one of the rows, "
                "correct its date or, for two people, add an initial."
            )
    return dict(sorted(nights.items()))


def _spellings(rows: Sequence[PlainRow]) -> dict[str, str]:
    spellings: dict[str, str] = {}
    for row in rows:
        known = spellings.setdefault(spelling_key(row.name), row.name)
        if known.islower() or (known.isupper() and not row.name.islower()):
            spellings[spelling_key(row.name)] = row.name
    if len(spellings) > MAX_NAMES:
        raise Refusal(f"This file is over the limit of {MAX_NAMES:,} different names.")
    return spellings


def _with_losses(row: PlainRow, usual_rounds: int | None, notes: list[str]) -> TypedCard:
    card, rounds = row.card, row.rounds or usual_rounds
    if (card.wins is None) == (card.losses is None):
        return card
    if card.wins is None or LOSSES in row.block.roles:
        lacking = "wins" if card.wins is None else "losses"
        notes.append(f"{row.place} has no {lacking} for {row.name}, which counts as 0.")
        return card
    if not rounds:
        raise RoundsUnclear(
            f"{row.place}: There are wins but no Losses, and nothing says how many rounds "
            "were played."
        )
    if card.wins > rounds:
        raise RoundsUnclear(
            f"{row.place}: {row.name} has {card.wins} wins in {counted(rounds, 'round')}."
        )
    return card.with_losses(rounds)


def _unread(left_out: Sequence[LeftOut]) -> Iterator[str]:
    """Words may stand for a card, so they are not routine. One note has each name's rows."""
    places = defaultdict(list)
    for why, place, name in left_out:
        if why is Why.WORDS:
            places[name].append(place)
    for name, (first, *others) in places.items():
        more = f", like {counted(len(others), 'other row')}" if others else ""
        yield f"{first}: {name[:40]} has {Why.WORDS}, and was left out{more}."


def _routine(left_out: Sequence[LeftOut]) -> Iterator[Routine]:
    left_out = [row for row in left_out if row.why is not Why.WORDS]
    parts = []
    for why in Why:
        if rows := [row for row in left_out if row.why is why]:
            named = listed(list(dict.fromkeys(row.name or row.place for row in rows)), most=5)
            parts.append(f"{counted(len(rows), 'row')} as {why} ({named})")
    if parts:
        note = Routine(f"Left out: {'; '.join(parts)}.")
        note.left_out = left_out
        yield note
