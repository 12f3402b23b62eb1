from django.db import transaction

from tables.models import Group, Guest, Member, Party
from tables.rules.names import clean_name, name_key
from tables.services.revisions import lock, room_changed


@transaction.atomic
def join_group(party: Party, group_name: str) -> Group:
    """Join the party to its owner's group of this name, which is created if need be."""
    lock(party)
    name = clean_name(group_name)
    groups = Group.objects.filter(owner=party.owner)
    group = next((group for group in groups if name_key(group.name) == name_key(name)), None)
    group = group or Group.objects.create(owner=party.owner, name=name)
    room_changed(party, group=group)
    match_members(party)
    return group


def match_members(party: Party) -> None:
    """Tie each new guest to the group's member of her name. A new name becomes a new member."""
    if party.group is None:
        return
    guests = list(party.guests.filter(member=None, computer=False))
    members = {name_key(member.name): member for member in party.group.members.all()}
    strangers = [guest.name for guest in guests if name_key(guest.name) not in members]
    for member in Member.objects.bulk_create(Member(group=party.group, name=n) for n in strangers):
        members[name_key(member.name)] = member
    for guest in guests:
        guest.member = members[name_key(guest.name)]
    Guest.objects.bulk_update(guests, ["member"], batch_size=200)
