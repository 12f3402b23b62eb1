"""Typed totals that cannot be right. They are pointed out and accepted, as the host knows best."""

from collections import defaultdict

from scoring.rules.card_rounds import last_round, missing_cards
from scoring.rules.cards import LOST, WON
from scoring.rules.night import Night
from scoring.rules.typed_cards import Covers
from tables.rules.house_rules import HouseRules
from tables.rules.names import counted, listed
from tables.rules.places import SEATS_AT_A_TABLE
from tables.rules.seating import MIN_PLAYERS, GuestId, table_sizes, tables_needed


def rounds_held(night: Night) -> int:
    return last_round(night)


def card_doubts(night: Night) -> list[str]:
    return _too_long(night) or _imbalance(night)


def _too_long(night: Night) -> list[str]:
    last = last_round(night)
    # Cards that do not say what they cover are all that says how long a finished night was.
    most = night.rules.round_count if night.finished and not night.called else last
    cards: dict[Covers, list[str]] = defaultdict(list)
    for guest, typed in night.typed.items():
        covers, card = typed.covers or Covers(1, most), night.cards[guest]
        recorded = sum(mark in (WON, LOST) for mark in card.marks[covers.first - 1 : covers.last])
        if (rounds := recorded + card.unmarked_wins + card.unmarked_losses) > covers.length:
            cards[covers].append(f"{night.name(guest)} ({rounds})")
    return [
        f"{'The night had' if covers.first == 1 and covers.last >= last else 'The cards cover'} "
        f"{counted(covers.length, 'round')}, but there are more for {listed(names)}."
        for covers, names in cards.items()
    ]


def _imbalance(night: Night) -> list[str]:
    cards = night.took_part
    # A hall types only its contenders, whose wins need not balance anything.
    all_in = not missing_cards(night) and all(card.rounds_played for card in cards.values())
    if not night.typed or not all_in:
        return []
    wins, losses = sum(c.wins for c in cards.values()), sum(c.losses for c in cards.values())
    if not night.rules.has_ghosts:
        all_night = sum(card.rounds_played == night.length for card in cards.values())
        counts = range(min(max(all_night, MIN_PLAYERS), len(cards)), len(cards) + 1)
        a_round = [_winners_among(night.rules, count) for count in counts]
        if min(a_round) * night.length <= wins <= max(a_round) * night.length:
            return []
        too_many_wins = wins > max(a_round) * night.length
        each = "only one winner" if max(a_round) == 1 else f"{a_round[-1]} winners"
        rule = f"{counted(night.length, 'round')} can have {each} each"
    else:
        seats = tables_needed(night.rules, len(cards)) * SEATS_AT_A_TABLE
        rounds_of_ghosts = seats * night.length - wins - losses
        if abs(wins - losses) <= rounds_of_ghosts:
            return []
        too_many_wins = wins > losses
        rule = "every win is somebody's loss"
    names = listed([night.name(guest) for guest in _first_to_check(night, too_many_wins)])
    totals = f"{counted(wins, 'win')} and {counted(losses, 'loss', 'losses')}"
    return [f"The cards add up to {totals}, but {rule}. Start by checking {names}."]


def _winners_among(rules: HouseRules, guest_count: int) -> int:
    """In one round, with no ghosts."""
    sizes = table_sizes(rules, guest_count)
    shapes = (rules.shape(size, only_table=len(sizes) == 1) for size in sizes)
    return sum(shape.winner_count * len(shape.seats_of(1)) for shape in shapes)


def _first_to_check(night: Night, too_many_wins: bool) -> list[GuestId]:
    """Any card could be the wrong one. These are the ones on which a prize would turn."""
    counts = {
        guest: night.cards[guest].wins if too_many_wins else night.cards[guest].losses
        for guest in night.typed
    }
    most = max(counts.values())
    return [guest for guest, count in counts.items() if count == most]
