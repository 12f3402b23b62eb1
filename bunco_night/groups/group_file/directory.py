from uuid import UUID

from tables.models import Group, Member


class Directory:
    """Finds a group's members, former ones too, by any key that they have had."""

    def __init__(self, group: Group) -> None:
        self.members = list(Member.including_former.filter(group=group))
        merged = {key: member for member in self.members for key in member.merged_keys}
        self._by_key = merged | {str(member.key): member for member in self.members}

    def find(self, key: UUID | str | None) -> Member | None:
        return self._by_key.get(str(key))

    def current(self, key: UUID | str | None) -> Member | None:
        """Unlike `find`, never somebody who has been deleted."""
        member = self.find(key)
        return None if member is None or member.is_former else member

    def present_key(self, key: UUID | str | None) -> str:
        """Empty for nobody."""
        member = self.find(key)
        return str(member.key) if member else ""
