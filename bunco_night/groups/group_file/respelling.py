"""A file's night, with the names and addresses that its people have in this copy."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from uuid import UUID

import msgspec

from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.reading import CheckedNight, read_night
from bunco_night.party_file.marks import Json, drop_what_is_beside_the_play, rename_guests
from bunco_night.party_file.schema import ChangeItem, GuestItem, PartyItem, TicketItem
from tables.models import Change
from tables.rules.members import is_forgotten
from tables.rules.names import name_key, told_apart
from tables.services.history import rename_in_lines

# What each member is called.
Names = Mapping[UUID, str]


def new_names(names: Names, directory: Directory) -> dict[UUID, str]:
    """Under every key of each member whom `names` calls something else."""
    members = {key: member for key in names if (member := directory.find(key))}
    renamed = {member for key, member in members.items() if member.name != names[key]}
    return {key: member.name for key, member in members.items() if member in renamed}


def mentioned(night: CheckedNight, names: Names, new: Names) -> dict[UUID, str]:
    """Those of the `new` names that make a difference to this night."""
    said = " ".join(f"{line.text} {line.happened}" for line in night.party.history) if new else ""
    return {k: name for k, name in new.items() if k in night.item.members or names[k] in said}


def respelled(night: CheckedNight, names: Names, new: Names) -> CheckedNight:
    if not (new := mentioned(night, names, new)):
        return night
    content = msgspec.json.decode(night.item.party)
    listed = list(zip(night.item.members, night.party.guests, strict=True))
    taken, given = [guest.name for key, guest in listed if key not in new], {}
    # Of two on the list who are one member here, the one who played has the plain name.
    players = night.players
    for place in sorted(range(len(listed)), key=lambda place: place + 1 not in players):
        key, guest = listed[place]
        if key and key in new:
            (given[name_key(guest.name)],) = told_apart([new[key]], taken)
            taken.append(given[name_key(guest.name)])
    rename_guests(content, PartyItem, lambda name: given.get(name_key(name), name))
    _forget_what_lists_said(content, set(filter(is_forgotten, given.values())))
    content["history"] = _history(night, names, new)
    party = msgspec.Raw(msgspec.json.encode(content))
    return read_night(msgspec.structs.replace(night.item, party=party))


def at_present_address(
    night: CheckedNight, addresses: Mapping[UUID, str], directory: Directory
) -> CheckedNight:
    """A plan at its host's home follows them to the one they have now, or to none if deleted.

    `addresses` are the file's, of those whom it has not deleted.
    """
    invitation = night.item.invitation
    key = invitation and invitation.hostess
    if not (invitation and key and key in addresses and (host := directory.find(key))):
        return night
    at_home = invitation.place == addresses[key] and not night.item.finished
    if invitation.place == host.address or not (at_home or host.is_former):
        return night
    invitation = msgspec.structs.replace(invitation, place=host.address)
    moved = replace(night, item=msgspec.structs.replace(night.item, invitation=invitation))
    moved.item.fingerprint = moved.fingerprint
    return moved


def _forget_what_lists_said(content: Json, deleted: set[str]) -> None:
    """A guest list's own words may name somebody who has been deleted."""
    for guest in content["guests"]:
        if guest["name"] in deleted:
            drop_what_is_beside_the_play(guest, GuestItem)
    for ticket in content.get("tickets", ()):
        if deleted & {ticket.get("guest"), ticket.get("buyer")}:
            drop_what_is_beside_the_play(ticket, TicketItem)
    for source in content.get("lists", ()) if deleted else ():
        source.pop("choices", None)


def _history(night: CheckedNight, names: Names, new: Names) -> Sequence[ChangeItem]:
    """Each is first renamed to their key, in case two have traded names."""
    lines = [Change(**msgspec.structs.asdict(line)) for line in night.party.history]
    listed = list(zip(night.item.members, night.party.guests, strict=True))
    everybody = [*names.values(), *(guest.name for _, guest in listed)]
    for key in new:
        own = {guest.name for member, guest in listed if member == key}
        others = {guest.name for member, guest in listed if member != key}
        rename_in_lines(lines, {names[key], *own} - others, key.hex, everybody)
    for key, name in new.items():
        rename_in_lines(lines, [key.hex], name, everybody)
    renamed = zip(night.party.history, lines, strict=True)
    return [
        msgspec.structs.replace(item, text=line.text, happened=tuple(line.happenings))
        for item, line in renamed
    ]
