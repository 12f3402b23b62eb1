"""Who is coming. The night's guest list decides, so the console and the replies always agree."""

from dataclasses import dataclass
from typing import NamedTuple

from tables.models import Invitation, Member
from tables.rules.names import search_key
from tables.rules.places import SEATS_AT_A_TABLE


class Answer(NamedTuple):
    member: Member
    coming: bool
    replied: bool
    substitute: Member | None
    in_place_of: Member | None
    substitute_said_yes: bool = False

    @property
    def status(self) -> str:
        return "yes" if self.coming else "no" if self.replied else "waiting"

    @property
    def in_words(self) -> str:
        if self.coming:
            return f"Coming for {self.in_place_of}" if self.in_place_of else "Coming"
        if self.substitute:
            return f"Sending {self.substitute}"
        if self.replied:
            return "Not coming"
        return "No answer yet" if self.member.is_regular else "Could be asked"


@dataclass(frozen=True)
class RollCall:
    answers: list[Answer]
    head_count: int
    # Or no ghosts: any number fills the tables.
    singles: bool
    closed: bool

    @property
    def regulars(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.member.is_regular]

    @property
    def substitutes(self) -> list[Answer]:
        """With any retired member who has come back for the night."""
        others = [answer for answer in self.answers if not answer.member.is_regular]
        return [answer for answer in others if answer.member.is_substitute or answer.coming]

    @property
    def not_heard_from(self) -> list[str]:
        return [answer.member.name for answer in self.regulars if answer.status == "waiting"]

    @property
    def to_ask(self) -> list[str]:
        return [answer.member.name for answer in self.substitutes if answer.status == "waiting"]

    @property
    def empty_seats(self) -> int:
        """How many more would fill the last table."""
        return 0 if self.singles else -self.head_count % SEATS_AT_A_TABLE

    def answer_of(self, member_id: int) -> Answer | None:
        listed = (*self.regulars, *self.substitutes)
        return next((answer for answer in listed if answer.member.pk == member_id), None)


def roll_call(invitation: Invitation) -> RollCall:
    party = invitation.party
    members = Member.objects.filter(group__parties=party).in_bulk()
    playing = list(party.guests.filter(playing=True).values_list("member", flat=True))
    coming = set(playing)
    replies = dict(invitation.replies.values_list("member", "substitute"))
    sent = {member: members[sub] for member, sub in replies.items() if sub and sub in coming}
    senders = {sub.pk: members[member] for member, sub in sent.items()}
    said_yes = set(invitation.replies.filter(coming=True).values_list("member", flat=True))
    answers = [
        Answer(
            member,
            coming=pk in coming,
            replied=pk in replies,
            substitute=sent.get(pk),
            in_place_of=senders.get(pk),
            substitute_said_yes=replies.get(pk) in said_yes,
        )
        for pk, member in sorted(members.items(), key=lambda each: search_key(each[1].name))
    ]
    return RollCall(answers, len(playing), not party.rules.has_ghosts, invitation.closed)
