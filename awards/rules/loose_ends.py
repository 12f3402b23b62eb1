"""The one list of what is still open, for Finish, the final, the draws, the ceremony and paper."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from typing import NamedTuple

from awards.rules.accounts import yet_to_pay
from awards.rules.categories import Category
from awards.rules.prize_list import PrizeList
from awards.rules.verdict import named
from scoring.rules.card_rounds import missing_cards, missing_results
from scoring.rules.night import Night
from tables.rules.limits import MOST_IN_A_HOME
from tables.rules.names import counted
from tables.rules.seating import GuestId


class Lack(StrEnum):
    """Parties and their files store these words."""

    RESULT = "results"
    LATE_TAP = "late-taps"
    CARD = "cards"
    TRAVELER = "traveler"
    # The traveler is with a guest who has gone home.
    LEAVER = "leaver"
    WINNER = "winners"
    PAYMENT = "payments"


class LooseEnd(NamedTuple):
    lack: Lack
    text: str
    # It could change a winner or an envelope, and the host has not said to go on without it.
    open: bool = True


# Finish asks about these, so a night that it finished has gone on without them.
_ASKED_AT_FINISH = (Lack.CARD, Lack.TRAVELER)


def loose_ends(night: Night, prizes: PrizeList) -> list[LooseEnd]:
    """As they would be if the night ended now."""
    ends = [*_in_the_play(night, prizes), *_awards_to_settle(prizes), *_payments(night, prizes)]
    gone_on = _gone_on_without(night, prizes)
    return [end._replace(open=False) if end.lack in gone_on else end for end in ends]


def open_in_the_play(night: Night, prizes: PrizeList) -> list[LooseEnd]:
    """What the awards rest on and do not have yet. Nothing is drawn or announced before it."""
    gone_on = _gone_on_without(night, prizes)
    return [end for end in _in_the_play(night, prizes) if end.lack not in gone_on]


def still_to_settle(night: Night, prizes: PrizeList) -> list[str]:
    """Why a sheet is not final."""
    if not night.finished:
        return ["The party has not finished, so these may still change."]
    return [end.text for end in loose_ends(night, prizes) if end.open]


def done_without(night: Night, prizes: PrizeList) -> list[str]:
    """What a final sheet should still mention."""
    ends = loose_ends(night, prizes) if night.finished else []
    return [end.text for end in ends if not end.open and end.lack is not Lack.PAYMENT]


def traveler_has_left(night: Night) -> list[LooseEnd]:
    holder, handed = night.traveler, night.handed_over
    if holder is None or night.guests[holder].playing or (handed and handed.at_the_end):
        return []
    text = f"{night.name(holder)} is leaving or has left with the {night.rules.words.traveler}."
    return [LooseEnd(Lack.LEAVER, text)]


def _gone_on_without(night: Night, prizes: PrizeList) -> set[str]:
    asked = night.finished and not night.cards_cover
    return {*prizes.went_on_without, *(_ASKED_AT_FINISH if asked else ())}


def _in_the_play(night: Night, prizes: PrizeList) -> Iterator[LooseEnd]:
    awarded = {verdict.plan.category for verdict in prizes.verdicts}
    if awarded - {Category.CUSTOM}:
        yield from _results(night, prizes.late_taps)
    if awarded - {Category.CUSTOM, Category.DRAW, Category.TRAVELER}:
        yield from _cards(night)
    if Category.TRAVELER in awarded and night.rules.traveler:
        yield from traveler_has_left(night)
        if night.typed and night.traveler is None:
            text = f"Nobody is ticked for the {night.rules.words.traveler}, so nobody wins it."
            yield LooseEnd(Lack.TRAVELER, text)


def _results(night: Night, late_taps: int) -> Iterator[LooseEnd]:
    if tables := [f"{night.describe_table(tally)}," for tally in missing_results(night)]:
        where = tables[0] if len(tables) == 1 else counted(len(tables), "table")
        yield LooseEnd(Lack.RESULT, f"{where} {'has' if len(tables) == 1 else 'have'} no result.")
    if late_taps:
        text = f"{counted(late_taps, 'late tap')} can still be counted, or dismissed."
        yield LooseEnd(Lack.LATE_TAP, text)


def _cards(night: Night) -> Iterator[LooseEnd]:
    missing = missing_cards(night)
    only_contenders = len(night.guests) > MOST_IN_A_HOME and 0 < len(night.typed) <= len(missing)
    if missing and not only_contenders:
        unranked = not any(guest in night.ranked for guest in missing)
        lack = "no card, and so no ranking" if unranked else "no card for some rounds on paper"
        yield LooseEnd(Lack.CARD, f"{_subject(night, missing, 'has', 'have')} {lack}.")


def _awards_to_settle(prizes: PrizeList) -> Iterator[LooseEnd]:
    for verdict, _ in prizes.unsettled:
        yield LooseEnd(Lack.WINNER, f"{verdict.plan.title} has no winner yet. {verdict.reason}")


def _payments(night: Night, prizes: PrizeList) -> Iterator[LooseEnd]:
    for text in not_marked_paid(night, prizes):
        yield LooseEnd(Lack.PAYMENT, text, open=prizes.grow_with_payments)


def _subject(night: Night, guests: Sequence[GuestId], one: str, many: str) -> str:
    return f"{named(night, guests)} {one if len(guests) == 1 else many}"


def nobody_has_paid(night: Night, prizes: PrizeList) -> bool:
    return bool(prizes.expected_pot) and not any(player.paid for player in night.guests.values())


def trouble_with_the_pot(night: Night, prizes: PrizeList) -> list[str]:
    if prizes.pot is None or not night.guests:
        return []
    over = f"the prizes come to {prizes.money(prizes.shortfall)} more than the pot"
    if not night.finished:
        return [f"Even if everybody pays, {over}."] if prizes.shortfall else []
    if prizes.expected_pot and nobody_has_paid(night, prizes):
        empty = "Nobody is marked as paid, so the pot is empty"
        if night.paid_away:
            empty = "Nobody who is here is marked as paid"
        empty += f" and {over}." if prizes.shortfall else "."
        return [f"{empty} If everybody has paid, it is {prizes.money(prizes.expected_pot)}."]
    return [f"With those who are marked as paid, {over}."] if prizes.shortfall else []


def not_marked_paid(night: Night, prizes: PrizeList) -> list[str]:
    owing = yet_to_pay(night) if prizes.pot is not None else []
    text = f"{_subject(night, owing, 'is', 'are')} not marked as paid, and so not counted."
    return [text] if owing else []
