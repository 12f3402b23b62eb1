"""What the host tells the room: a break, or a message."""

from tables.models import Party
from tables.rules.refusal import Refusal
from tables.rules.words import checked_message
from tables.services.writing import update_party, writes


@writes
def set_message(party: Party, text: str) -> str:
    update_party(party, message=checked_message(text))
    if not party.message:
        return "The message is down."
    return "The board and the phones show it." if party.has_phones else "The board shows it."


@writes
def plan_break(party: Party, after_round: int | None) -> str:
    """It begins when the next round is seated or called, and ends with its first roll."""
    rules = party.rules
    if after_round is not None and not 1 <= after_round < rules.round_count:
        raise Refusal("A break needs a round before it and a round after it.")
    update_party(party, break_after=after_round)
    if after_round is None:
        return "There is no break now."
    return f"The break comes before {rules.round_name(after_round + 1)}."
