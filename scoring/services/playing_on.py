"""Going on from where the typed cards end, and thinking better of it."""

from dataclasses import replace

from scoring.rules.night import Night
from scoring.services.paper_cards import finish_on_cards
from scoring.services.paper_rounds import pass_paper_rounds
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.history import Event
from tables.rules.refusal import Refusal
from tables.services.writing import record, update_party, writes


@writes
def go_on_from_cards(party: Party, round_number: int) -> str:
    night = lock_night(party)
    if night.finished or not night.on_pads or night.covered.last != round_number - 1:
        raise Refusal(f"The typed cards do not lead on to round {round_number}.")
    if night.on_pads.number >= round_number:
        return "That is already done."
    pass_paper_rounds(party, round_number - 1)
    if len(lock_night(party).rounds) < round_number:
        raise Refusal("The cards run to the end of the night. Finish it from them.")
    return record(party, Event.WENT_ON_FROM_CARDS.of(round=round_number))


def only_just_played_on(party: Party, night: Night) -> bool:
    """From typed cards, with nothing played or changed since."""
    played, following = night.announced, night.covered.last + 1
    if (
        night.finished
        or not night.typed
        or (played and (played.begun or played.number != following))
    ):
        return False
    latest = party.changes.last()
    return bool(latest and latest.happenings == [Event.PLAYED_ON.of(round=following)])


@writes
def take_back_game(party: Party) -> str:
    night = lock_night(party)
    if night.finished:
        return "That is already done."
    if not only_just_played_on(party, night):
        raise Refusal("Play has gone on. To end the night, finish it from the cards.")
    party.rounds.filter(called=True).delete()
    said = finish_on_cards(party)
    if night.covered.last == night.rules.round_count - len(night.rules.targets):
        party.rules = replace(night.rules, games=night.rules.games - 1)
        update_party(party, options=party.options)
    return said
