"""Choosing between ghosts and an odd table."""

from dataclasses import replace

from bunco_night.play.parties import change_rules
from scoring.services.rounds import seat_first_round
from scoring.services.writing import lock_night
from tables.models import Party
from tables.services.writing import update_party, writes


@writes
def choose_ghosts(party: Party, *, ghosts: bool) -> str:
    """Seats that nobody has played in are dealt again. After that, it is from the next round."""
    night = lock_night(party)
    if night.rules.ghosts == ghosts:
        return ""
    change_rules(party, replace(night.rules, ghosts=ghosts))
    if night.begun:
        return "That applies from the next round."
    if not party.printed_address:
        # With no signs to match, the second of two tables need not stay the Middle table.
        update_party(party, tables_named_for=None)
    return seat_first_round(party, again=True) if night.on_pads else ""
