"""Finishing a night from its typed cards, once the host has seen what is still open."""

from awards.queries import load_prizes
from awards.rules.loose_ends import LooseEnd, open_in_the_play
from awards.services.going_on import go_on_without
from scoring.services.paper_cards import finish_on_cards
from scoring.services.writing import lock_night
from tables.models import Party
from tables.services.writing import writes


@writes
def open_before_finishing(party: Party) -> list[LooseEnd]:
    night = lock_night(party)
    asked_already = night.finished and not night.cards_cover
    if asked_already or not night.typed:
        return []
    return open_in_the_play(night, load_prizes(party, night))


@writes
def finish_regardless(party: Party) -> str:
    seen = [end.lack for end in open_before_finishing(party)]
    said = finish_on_cards(party)
    go_on_without(party, seen)
    return said
