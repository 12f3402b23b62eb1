from django.db import transaction

from tables.models import Party
from tables.models.party import new_token
from tables.rules.roles import Role
from tables.services.history import note
from tables.services.revisions import lock, room_changed


@transaction.atomic
def replace_link(party: Party, role: Role) -> str:
    lock(party)
    room_changed(party, **{f"{role}_token": new_token()})
    return note(party, f"Replaced the {role} link. The old one no longer works.")


def note_printed_address(party: Party, address: str) -> None:
    """Kept so that the console can warn when the laptop's address has changed since."""
    if party.printed_address != address:
        with transaction.atomic():
            lock(party)
            room_changed(party, printed_address=address)
