"""A night that two copies of a group have differently. It waits for a host to choose."""

from enum import StrEnum
from typing import NamedTuple
from uuid import UUID, uuid4

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from bunco_night.groups.group_file.combining import carry_replies
from bunco_night.groups.group_file.copies import (
    copy_of,
    new_version,
    note_version,
    settle,
)
from bunco_night.groups.group_file.directory import Directory
from bunco_night.groups.group_file.plans import IN_WORDS, differing, plan_of
from bunco_night.groups.group_file.reading import CheckedNight, read_night
from bunco_night.groups.group_file.respelling import (
    Names,
    at_present_address,
    new_names,
    respelled,
)
from bunco_night.groups.group_file.schema import NightItem
from bunco_night.groups.group_file.slips import bring_back_slips, keeping_slips
from bunco_night.groups.group_file.storing import store_night
from bunco_night.party_file.dates import read_date
from scoring.queries.nights import load_night
from scoring.rules.cards import ScoreCard
from scoring.rules.typed_cards import TypedCard, card_for
from tables.models import CarriedNight, Group, Member
from tables.rules.members import is_forgotten
from tables.services.groups import lock_group


class Rival(msgspec.Struct):
    night: NightItem
    names: dict[UUID, str]


class Choice(StrEnum):
    MINE = "mine"
    THEIRS = "theirs"
    BOTH = "both"


class Difference(NamedTuple):
    name: str
    here: ScoreCard | None
    there: ScoreCard | None


class Dispute(NamedTuple):
    carried: CarriedNight
    theirs: CheckedNight
    cards: list[Difference]

    @property
    def played_here(self) -> bool:
        return copy_of(self.carried).played

    @property
    def differs_otherwise(self) -> bool:
        """In something that neither its `details` nor its `cards` show."""
        ours, directory = copy_of(self.carried), Directory(self.carried.group)
        if ours.played or self.theirs.played:
            return not self.cards and not ours.played_as(self.theirs, directory)
        return ours.setup(directory) != self.theirs.setup(directory)

    @property
    def details(self) -> list[tuple[str, object, object]]:
        """Each that differs, with its value here and in the file."""
        directory = Directory(self.carried.group)
        both = [plan_of(copy, directory) for copy in (copy_of(self.carried), self.theirs)]
        rows = []
        for name in differing(*both):
            here, there = (plan[name].value for plan in both)
            if name == "day":
                here, there = here and read_date(here), there and read_date(there)
            rows.append((IN_WORDS[name], here, there))
        return rows


def disputed(group: Group) -> QuerySet[CarriedNight]:
    return group.carried_nights.exclude(rival="").select_related("party")


def disputes(group: Group) -> list[Dispute]:
    directory, found = Directory(group), []
    for carried in disputed(group):
        theirs = read_night(_rival_of(carried).night)
        there, here = _cards_in(theirs, directory), {}
        if carried.party:
            night = load_night(carried.party)
            here = {night.name(guest): card for guest, card in night.cards.items()}
        cards = [Difference(name, here.get(name), there.get(name)) for name in sorted(here | there)]
        differing = [each for each in cards if _figures(each.here) != _figures(each.there)]
        found.append(Dispute(carried, theirs, differing))
    return found


def ask(carried: CarriedNight, night: CheckedNight, names: Names, directory: Directory) -> bool:
    """False if the question that is waiting is about some third copy."""
    if carried.rival:
        waiting = _rival_of(carried).night.versions
        if waiting[-1] not in night.item.versions:
            return night.item.versions[-1] in waiting
    _store_rival(carried, night, names, directory)
    return True


def drop_answered(group: Group) -> None:
    """Those that a host has answered in the other copy, whose file has now come in."""
    for carried in disputed(group).exclude(party=None):
        theirs = _rival_of(carried).night
        others = group.carried_nights.exclude(pk=carried.pk)
        if theirs.versions[-1] in carried.versions or others.filter(key=theirs.key).exists():
            disputed(group).filter(pk=carried.pk).update(rival="")


def forget_in_questions(member: Member) -> None:
    """Follows the deleting of a member. The settings name it, as it is above `tables`."""
    directory = Directory(member.group)
    for carried in disputed(member.group):
        rival = _rival_of(carried)
        addresses = {
            key: member.address for key, name in rival.names.items() if not is_forgotten(name)
        }
        night = at_present_address(read_night(rival.night), addresses, directory)
        _store_rival(carried, night, rival.names, directory)


def settle_disputes(group: Group, choices: dict[int, Choice]) -> list[str]:
    """By the id of each carried night. One that has been settled already is left alone.

    Returns a note for each reply that could not be kept.
    """
    notes = []
    for pk, choice in choices.items():
        with transaction.atomic():
            lock_group(group)
            for carried in disputed(group).filter(pk=pk):
                bring_back_slips(group, (rival := _rival_of(carried)).night, rival.names)
                with keeping_slips(group):
                    notes += _answer(carried, rival, choice, Directory(group))
    return notes


def _answer(carried: CarriedNight, rival: Rival, choice: Choice, directory: Directory) -> list[str]:
    theirs, party, carried.rival, notes = read_night(rival.night), carried.party, "", []
    ours = copy_of(carried) if party else None
    if ours:
        note_version(carried, ours, directory)
    if choice is Choice.BOTH and ours:
        if carried.key == theirs.item.key:
            carried.key = uuid4()
            settle(carried, ours, directory, [new_version(ours, directory)])
        store_night(CarriedNight(group=carried.group), theirs, rival.names, directory)
    elif choice is Choice.MINE:
        notes = carry_replies(party, ours, theirs, directory) if party and ours else []
        ours = ours and copy_of(carried)
        carried.key = theirs.item.key
        carried.versions = [*theirs.item.versions, *carried.versions, new_version(ours, directory)]
        if ours:
            settle(carried, ours, directory, carried.versions)
    else:
        store_night(carried, theirs, rival.names, directory)
        notes = carry_replies(party, theirs, ours, directory) if party and ours else []
    carried.save()
    return notes


def _rival_of(carried: CarriedNight) -> Rival:
    return msgspec.json.decode(carried.rival, type=Rival)


def _store_rival(
    carried: CarriedNight, night: CheckedNight, names: Names, directory: Directory
) -> None:
    """With this copy's names, so that it never holds that of somebody who was deleted."""
    new = new_names(names, directory)
    rival = Rival(respelled(night, names, new).item, {**names, **new})
    carried.rival = msgspec.json.encode(rival).decode()
    carried.save(update_fields=["rival"])


def _cards_in(theirs: CheckedNight, directory: Directory) -> dict[str, ScoreCard]:
    cards = {}
    listed = zip(theirs.party.guests, map(directory.find, theirs.item.members), strict=True)
    for place, (guest, member) in enumerate(listed, 1):
        card = card_for(place, theirs.checked.rounds)
        if guest.card:
            typed = TypedCard.from_stored(msgspec.structs.asdict(guest.card))
            card = typed.on_card(card, place, theirs.checked.rounds)
        cards[member.name if member else guest.name] = card
    return cards


def _figures(card: ScoreCard | None) -> tuple[int, ...]:
    card = card or ScoreCard()
    return card.wins, card.losses, card.buncos, card.minis
