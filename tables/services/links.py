from tables.models import Party
from tables.models.party import new_token
from tables.rules.history import Event
from tables.rules.roles import Role
from tables.services.writing import record, update_party, writes


@writes
def replace_link(party: Party, role: Role) -> str:
    update_party(party, **{f"{role}_token": new_token()})
    return record(party, Event.REPLACED_LINK.of(role=role))


@writes
def choose_phones(party: Party, *, phones: bool) -> str:
    update_party(party, phones=phones)
    return "The codes are back." if phones else "Everything now happens on this screen."


@writes
def choose_board_code(party: Party, *, scores: bool) -> str:
    update_party(party, board_code_scores=scores, phones=party.wants_phones)
    if scores:
        return "The board now shows the night's code."
    return "The board no longer shows the night's code."


def note_printed_address(party: Party, address: str) -> None:
    """Kept so that the console can warn when the laptop's address has changed since."""
    if party.printed_address != address:
        update_party(party, printed_address=address)
