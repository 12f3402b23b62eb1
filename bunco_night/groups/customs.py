"""A group's own rules and prizes, and how they reach its planned nights."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from decimal import Decimal
from typing import Any, NamedTuple

import msgspec
from django.db import transaction

from awards.models import Award, Purse
from awards.queries import load_plans, load_purse
from awards.rules.plans import AwardPlan
from awards.rules.pot import PotTerms, Prize, PrizeKind
from awards.rules.suggestions import likely_turnout, suggested_amounts
from awards.services import store_plans
from bunco_night.party_file.marks import drop_unused_later_keys
from bunco_night.play.parties import change_rules
from bunco_night.play.presets import PRESETS, Preset
from tables.models import Group, Invitation, Party
from tables.models.invitation import has_started
from tables.rules.house_rules import HouseRules
from tables.rules.names import listed
from tables.services.groups import lock_group, update_group
from tables.services.links import choose_phones
from tables.services.writing import update_party, writes


class Customs(NamedTuple):
    """What carries over from one night to the next."""

    rules: HouseRules
    plans: Sequence[AwardPlan]
    purse: Purse
    table_names: Sequence[str]
    hide_leaders: bool = False
    phones: bool = True


class StoredCustoms(msgspec.Struct):
    rules: HouseRules
    awards: list[AwardPlan]
    pot: PotTerms | None
    currency: str
    table_names: list[str]
    hide_leaders: bool
    phones: bool = True

    @property
    def as_data(self) -> dict[str, Any]:
        data = dict(msgspec.json.decode(msgspec.json.encode(self)))
        drop_unused_later_keys(data, StoredCustoms)
        return data


def customs_of(group: Group) -> Customs:
    """A group that has never planned a night plays as it did on its latest."""
    if setter := Party.objects.filter(group=group, invitation__sets_customs=True).first():
        return customs_on(setter)
    if stored := Group.objects.get(pk=group.pk).customs:
        return customs_from_data(stored)
    latest = group.parties.filter(entered_later=False).in_order_of_play().last()
    return customs_on(latest) if latest else preset_customs(PRESETS["classic"], None)


def customs_on(party: Party) -> Customs:
    planned = Invitation.objects.filter(party=party).first()
    return Customs(
        replace(party.rules, games=planned.games) if planned else party.rules,
        [_undecided(plan) for plan in load_plans(party)],
        load_purse(party),
        party.table_names,
        party.hide_leaders,
        party.phones is not False,
    )


def preset_customs(preset: Preset, buy_in: Decimal | None, regulars: int = 0) -> Customs:
    """A buy-in brings the prizes that the party form would suggest, and so none for a benefit."""
    plans, purse = preset.plans, Purse(buy_in=buy_in)
    if buy_in and not preset.rules.section_tables:
        purse.for_guests, purse.round_to = likely_turnout(regulars), Decimal(1)
        plans = _with_suggested_prizes(plans, buy_in * purse.for_guests)
    return Customs(preset.rules, plans, purse, preset.table_names)


def _with_suggested_prizes(plans: Sequence[AwardPlan], pot: Decimal) -> list[AwardPlan]:
    amounts = suggested_amounts(pot, [plan.category for plan in plans])
    return [
        replace(plan, prize=Prize(PrizeKind.AMOUNT, Decimal(amount))) if amount else plan
        for plan, amount in zip(plans, amounts, strict=True)
    ]


def _is_a_suggestion(group: Group, customs: Customs) -> bool:
    """Whether its prizes are still those that it was offered, and were never played for."""
    if not (pot := customs.purse.pot) or not pot.full_pot:
        return False
    is_untouched = list(customs.plans) == _with_suggested_prizes(customs.plans, pot.full_pot)
    return is_untouched and not group.parties.filter(finished=True, entered_later=False).exists()


def customs_as_data(customs: Customs) -> dict[str, Any]:
    stored = StoredCustoms(
        rules=customs.rules,
        awards=list(customs.plans),
        pot=customs.purse.pot,
        currency=customs.purse.currency,
        table_names=list(customs.table_names),
        hide_leaders=customs.hide_leaders,
        phones=customs.phones,
    )
    return stored.as_data


def customs_from_data(data: dict[str, Any]) -> Customs:
    stored = msgspec.convert(data, StoredCustoms)
    purse = Purse(currency=stored.currency, **(vars(stored.pot) if stored.pot else {}))
    plans = [_undecided(plan) for plan in stored.awards]
    return Customs(
        stored.rules, plans, purse, stored.table_names, stored.hide_leaders, stored.phones
    )


def adopt_customs(group: Group, customs: Customs, set_by: Invitation | None = None) -> None:
    """Later changes to the night `set_by` are the group's too. Hold the group's lock."""
    update_group(group, customs=customs_as_data(customs))
    Invitation.objects.filter(party__group=group, sets_customs=True).update(sets_customs=False)
    if set_by:
        Invitation.objects.filter(pk=set_by.pk).update(sets_customs=True)


def differences(ours: Customs, theirs: Customs) -> str:
    """What a night with `theirs` has that `ours` would replace. Empty where they agree."""
    parts: dict[str, Callable[[Customs], object]] = {
        "buy-in": lambda customs: (customs.purse.pot, customs.purse.currency),
        "rules": lambda customs: customs.rules,
        "prizes": lambda customs: list(customs.plans),
        "table names": lambda customs: list(customs.table_names),
    }
    return listed([name for name, part in parts.items() if part(ours) != part(theirs)])


@transaction.atomic
def share_customs(invitation: Invitation, followers: Sequence[Invitation]) -> str:
    """This night's rules and prizes become the group's, and those of the `followers`."""
    lock_group(invitation.group)
    customs = customs_on(invitation.party)
    adopt_customs(invitation.group, customs, set_by=invitation)
    for night in followers:
        night.check_open()
        give_customs(night.party, customs)
    names = [night.party.name for night in followers]
    return f"These rules and prizes are now for {listed([*names, 'every night that you plan'])}."


@transaction.atomic
def keep_customs_to_one_night(invitation: Invitation) -> str:
    group = invitation.group
    lock_group(group)
    Invitation.objects.filter(pk=invitation.pk).update(sets_customs=False)
    other = (
        group.parties.filter(entered_later=False)
        .in_order_of_play()
        .exclude(pk=invitation.pk)
        .last()
    )
    if other and not Group.objects.get(pk=group.pk).customs:
        adopt_customs(group, customs_on(other))
    return f"Only {invitation.party} has changed."


@contextmanager
def prizes_kept_to(party: Party) -> Iterator[Callable[[], bool]]:
    """A prize that is changed inside this is that night's alone, until the host shares it.

    Yields a way to ask afterwards whether one was. A group's first prizes are simply the group's.
    """
    group = party.group
    if group is None or party.entered_later:
        yield lambda: False
        return
    with transaction.atomic():
        lock_group(group)
        usual, before = customs_of(group), _money_in(party)
        is_set_up = has_started(party) or bool(before.prizes and not _is_a_suggestion(group, usual))

        def changed() -> bool:
            return is_set_up and _money_in(party) != before

        yield changed
        if changed() and differences(usual, customs_of(group)):
            adopt_customs(group, usual)


class _Money(NamedTuple):
    pot: PotTerms | None
    prizes: dict[int, Prize]


def _money_in(party: Party) -> _Money:
    prizes = {plan.award_id: plan.prize for plan in load_plans(party) if plan.prize}
    return _Money(load_purse(party).pot, prizes)


@transaction.atomic
def remember_ghosts(group: Group, *, ghosts: bool) -> None:
    """The choice is for the nights already planned too. Those played stay as they were."""
    lock_group(group)
    for party in _still_to_seat(group):
        change_rules(party, replace(party.rules, ghosts=ghosts))
    customs = customs_of(group)
    if customs.rules.ghosts != ghosts:
        adopt_customs(group, customs._replace(rules=replace(customs.rules, ghosts=ghosts)))


@transaction.atomic
def remember_phones(group: Group, *, phones: bool) -> None:
    lock_group(group)
    for party in _still_to_seat(group):
        choose_phones(party, phones=phones)
    customs = customs_of(group)
    if customs.phones != phones:
        adopt_customs(group, customs._replace(phones=phones))


def _still_to_seat(group: Group) -> Iterable[Party]:
    return group.parties.filter(invitation__isnull=False, finished=False, rounds=None)


@writes
def give_customs(party: Party, customs: Customs) -> None:
    change_rules(party, customs.rules)
    Award.objects.filter(party=party).delete()
    store_plans(party, customs.plans)
    customs.purse.party = party
    customs.purse.save()
    update_party(party, table_names=list(customs.table_names), hide_leaders=customs.hide_leaders)
    if party.wants_phones != customs.phones:
        choose_phones(party, phones=customs.phones)


def _undecided(plan: AwardPlan) -> AwardPlan:
    return replace(plan, chosen=(), award_id=0, among=(), shown=False, overruled=False)
