"""How long a night is, which rounds a card typed now covers, and what is still lacking."""

from collections.abc import Iterable

from scoring.rules.cards import ScoreCard
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from scoring.rules.typed_cards import Covers, TypedCard, card_for
from tables.rules.seating import GuestId, guests_in


def rounds_recorded(night: Night) -> int:
    """The last round that the room finished on its pads, or 0."""
    done = (played.number for played in night.rounds if played.complete and _has_results(played))
    return max(done, default=0)


def rounds_on_paper(night: Night) -> int:
    """The last round that typed cards or the board's calls show to have been played."""
    called = night.called
    return max(night.covered.last, called.number - (called.bell is None) if called else 0)


def last_round(night: Night) -> int:
    """What the night came to, or else what it is heading for."""
    if night.finished and night.called and night.covered.whole_night:
        return max(night.called.number, len(night.rounds))
    if night.finished:
        return min(night.length, night.rules.round_count)
    said = night.cards_cover
    if said and (not night.on_pads or said.last >= len(night.rounds)):
        return max(said.last, rounds_recorded(night), night.covered.last)
    return _last_planned(night)


def _last_planned(night: Night) -> int:
    played = night.announced
    if played and (night.ended or played is night.called):
        return max(played.number, night.covered.last)
    return night.rules.round_count


def cover_of(night: Night) -> Covers:
    """The rounds that a card typed now covers: as the host said, or else the likely ones."""
    recorded = rounds_recorded(night)
    if night.finished:
        known = night.covered.usual or night.cards_cover or _last_run_with_no_results(night)
        return known or Covers(1, max(last_round(night), 1))
    if night.cards_cover and night.cards_cover.last >= recorded:
        return night.cards_cover
    if not night.on_pads:
        return cover_to_the_end(night)
    if passed := _last_run_with_no_results(night):
        return passed
    return Covers(1, recorded if recorded and not night.ended else last_round(night))


def cover_to_the_end(night: Night) -> Covers:
    """Where the rest of the night is on paper. Cards that the pads have not overtaken run on."""
    recorded, last, usual = rounds_recorded(night), _last_planned(night), night.covered.usual
    first = usual.first if usual and usual.last > recorded else recorded + 1
    return Covers(first if first <= last and not night.covered.whole_night else 1, last)


def card_to_edit(night: Night, guest: GuestId, cover: Covers) -> TypedCard:
    """A guest has one card, so an older one takes in the rounds that only paper knows."""
    card = night.typed.get(guest, TypedCard())
    if not card.figures:
        return card._replace(covers=cover)
    own = card.covers or Covers(1, last_round(night))
    card = card.without_full_losses(own.length)._replace(covers=own)
    if all(_is_recorded(night, n) for n in cover.numbers if n not in own.numbers):
        return card
    wider = Covers(min(own.first, cover.first), max(own.last, cover.last))
    gained = [p for p in night.rounds if p.number in wider.numbers and p.number not in own.numbers]
    since = card_for(guest, gained)
    figures = {name: figure + getattr(since, name) for name, figure in card.figures.items()}
    return TypedCard.from_stored({**figures, "covers": wider, "unchecked": card.unchecked})


def missing_cards(night: Night) -> list[GuestId]:
    """Guests who played on paper in rounds that no card of theirs holds."""
    awaited = {played.number for played in night.rounds if played_on_paper(night, played)}
    if night.cards_cover and night.typed and not night.finished:
        awaited.update(night.cards_cover.numbers)
    untyped = night.left_untyped
    return [g for g in night.playing if g in untyped or night.covered.lacks(g, awaited)]


def missing_results(night: Night) -> list[Tally]:
    """Tables that the room went on without, unless cards stand in for them."""
    return [
        tally
        for played in night.rounds
        if played.skipped and not played_on_paper(night, played)
        for tally in played.skipped
        if cards_at(night, tally) != list(guests_in([tally.seats]))
    ]


def played_on_paper(night: Night, played: RoundPlay) -> bool:
    said = night.cards_cover.numbers if night.cards_cover else ()
    covered = played.number in night.covered.numbers or played.number in said
    return (covered or night.covered.whole_night) and played.complete and not _has_results(played)


def cards_at(night: Night, tally: Tally) -> list[GuestId]:
    """The guests at a table whose typed cards cover its round."""
    typed = [guest for guest in guests_in([tally.seats]) if guest in night.typed]
    return [guest for guest in typed if night.typed[guest].holds(tally.round_number)]


def kept_off_cards(before: Night, after: Night) -> list[GuestId]:
    """Guests for whom a round has changed in a figure that their typed card gives."""
    return [
        guest
        for was, now in zip(before.rounds, after.rounds, strict=False)
        for old, new in zip(was.tallies, now.tallies, strict=False)
        if after.typed and old is not new
        for guest in cards_at(after, new)
        if _differ(card_for(guest, [was]), card_for(guest, [now]), after.typed[guest].figures)
    ]


def _differ(one: ScoreCard, other: ScoreCard, figures: Iterable[str]) -> bool:
    return any(getattr(one, figure) != getattr(other, figure) for figure in figures)


def _has_results(played: RoundPlay) -> bool:
    return any(tally.finish for tally in played.tallies)


def _is_recorded(night: Night, number: int) -> bool:
    return number <= len(night.rounds) and _has_results(night.round(number))


def _last_run_with_no_results(night: Night) -> Covers | None:
    blank = {played.number for played in night.past.rounds if not _has_results(played)}
    if not blank:
        return None
    return Covers(max(number for number in blank if number - 1 not in blank), max(blank))
