"""Giving a night that already exists another list of people, and their cards."""

from collections.abc import Sequence
from typing import NamedTuple

from awards.services.winners import discard_draws
from bunco_night.groups.customs import adopt_customs, customs_of
from scoring.rules.typed_cards import TypedCard
from tables.models import Group, Guest, Invitation, Member, Party
from tables.services.guests import remove_guest
from tables.services.writing import update_party, writes


class Listed(NamedTuple):
    member: Member | None
    name: str
    card: TypedCard | None = None
    playing: bool = True


def listed_on(party: Party) -> list[Listed]:
    return [
        Listed(
            guest.member,
            guest.name,
            TypedCard.from_stored(guest.card) if guest.card else None,
            guest.playing,
        )
        for guest in party.guests.select_related("member")
    ]


@writes
def relist(party: Party, people: Sequence[Listed]) -> None:
    """Anybody else goes, unless they have paid: they stay, as somebody who did not play."""
    guests = {guest.member_id or guest.name: guest for guest in party.guests.all()}
    staying = [guests.pop(each.member.pk if each.member else each.name, None) for each in people]
    discard_draws(party, keep_shown=True)
    for guest in guests.values():
        party.guests.filter(pk=guest.pk).update(playing=False, card=None)
        if not guest.paid:
            remove_guest(party, guest.pk)
    for each, stays in zip(people, staying, strict=True):
        row = stays or Guest(party=party, member=each.member, name=each.name)
        row.card, row.playing = each.card and each.card.as_stored, each.playing
        row.save()


@writes
def take_over(party: Party, group: Group) -> None:
    """A planned night becomes a past one. It keeps its host, and the group keeps its rules."""
    sets_customs = Invitation.objects.filter(party=party, sets_customs=True).exists()
    if sets_customs or not Group.objects.get(pk=group.pk).customs:
        adopt_customs(group, customs_of(group))
    party.rounds.filter(called=True).delete()
    update_party(party, entered_later=True, cards_cover=None)
