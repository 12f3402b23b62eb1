from tables.models import Change, Party
from tables.rules.roles import Role


def note(party: Party, text: str, role: Role = Role.HOST) -> str:
    """Add a line to the party's history. It is returned, to be shown to whoever made the change."""
    Change.objects.create(party=party, role=role, text=text)
    return text
