"""Giving the copy of a night that stands what the other copy changed later."""

from bunco_night.groups.group_file.copies import Copy, shared_setup
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.plans import (
    IN_WORDS,
    differing,
    later_in,
    plan_of,
    replies_of,
)
from bunco_night.party_file.dates import read_date
from tables.models import Invitation, Party, Reply
from tables.rules.names import clean_name, listed
from tables.rules.refusal import Refusal
from tables.services.replies import record_reply
from tables.services.writing import update_party


def carry_plan(party: Party, stands: Copy, other: Copy, directory: Directory) -> list[str]:
    """`party` is as `stands` has it. Returns notes for the host."""
    if not (stands.item.invitation and other.item.invitation):
        return []
    has, offered = plan_of(stands, directory), plan_of(other, directory)
    later, differ = set(later_in(offered, has)), differing(offered, has)
    notes = []
    if stands.played and not other.played:
        later -= {"name", "day"}
        left = [IN_WORDS[n] for n in differ if n not in later and offered[n].time >= has[n].time]
        if shared_setup(stands, other) not in ("", other.setup(directory)):
            left.append("rules, prizes or guest list")
        if left:
            notes.append(f"{party}, {party.day} was played without a change to its {listed(left)}.")
    if {"hostess", "place"} <= set(differ) and len(later & {"hostess", "place"}) == 1:
        notes.append(
            f"Check where {party}, {party.day} is. "
            "Its host was changed in one copy, and its address in the other."
        )
    if later:
        fields = {name: offered[name].value for name in later - {"name", "day"}}
        if "name" in later:
            update_party(party, name=clean_name(other.party.name))
        if "day" in later and other.party.date:
            update_party(party, date=read_date(other.party.date))
            fields["moved_from"] = other.item.invitation.moved_from
        edited = stands.item.invitation.edited | {name: offered[name].time for name in later}
        Invitation.objects.filter(party=party).update(edited=edited, **fields)
    return notes


def carry_replies(party: Party, stands: Copy, other: Copy, directory: Directory) -> list[str]:
    """Returns a note for each that could not be taken."""
    invitation = Invitation.objects.filter(party=party).first()
    if invitation is None or stands.played:
        return []
    has, offered, notes = replies_of(stands, directory), replies_of(other, directory), []
    for key in later_in(offered, has):
        time, (coming, sent) = offered[key]
        member = directory.find(key)
        assert member
        try:
            if key not in has or has[key].value != (coming, sent):
                name = sent.name if sent else ""
                record_reply(invitation, member, coming=coming, substitute_name=name)
            Reply.objects.filter(invitation=invitation, member=member).update(at=time)
        except Refusal as refusal:
            notes.append(f"Left out {member}'s reply for {party}, {party.day}. {refusal}")
    return notes
