"""Storing a checked party file as a new party."""

from collections.abc import Callable
from dataclasses import asdict, replace
from random import Random

from django.contrib.auth.models import User
from django.db import transaction
from msgspec import structs

from awards.models import Purse
from awards.services.ceremony import show_past_awards
from awards.services.winners import pin_roll_offs, store_plans
from bunco_night.party_file.benefit import store_benefit
from bunco_night.party_file.paper_night import store_called
from bunco_night.party_file.places import choice
from bunco_night.party_file.reading import CheckedParty
from bunco_night.party_file.reading_rounds import undone_roll_from
from bunco_night.party_file.schema import RoundItem
from bunco_night.party_file.tickets import store_tickets
from scoring.models import Bell, Clock, Entry, Handover, Result, UncountedTap
from scoring.queries.nights import load_night
from scoring.rules.card_doubts import card_doubts
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Roll
from scoring.rules.taps import GIFT, WIN
from scoring.rules.typed_cards import TypedCard
from scoring.services.writing import SYSTEM_DICE, latest_entry
from tables.models import Change, Guest, Party, Round, Table
from tables.rules.names import clean_name, name_key
from tables.rules.options import Kind
from tables.rules.seating import Occupant, Seating
from tables.rules.words import checked_message
from tables.services.groups import join_group
from tables.services.seating import store_round
from tables.services.writing import writes, writing


@transaction.atomic
def import_party(
    checked: CheckedParty,
    owner: User | None = None,
    report: Callable[[int, int], None] = lambda done, total: None,
    rng: Random = SYSTEM_DICE,
) -> tuple[Party, list[str]]:
    """Returns the new party, and any warnings for whoever imported it."""
    party = Party.objects.create(owner=owner, **details_of(checked))
    with writing(party, rng=rng):
        store_play(party, checked, report, rng)
    with writing(party, rng=rng):
        pin_roll_offs(party)
    if not checked.item.ceremony_waits:
        with writing(party, rng=rng):
            show_past_awards(party)
    doubts = [f"Warning: {doubt}" for doubt in card_doubts(load_night(party))]
    return party, [*checked.warnings, *doubts, *_join_group(party, checked.item.group)]


def details_of(checked: CheckedParty) -> dict[str, object]:
    """The fields of the party's own row."""
    item, party = checked.item, Party()
    party.rules = checked.rules
    return {
        "options": party.options,
        "name": clean_name(item.name),
        "date": checked.date,
        "table_names": [clean_name(name) for name in item.table_names],
        "ended": item.ended,
        "cards_cover": item.cards_cover,
        "hide_leaders": item.hide_leaders,
        "phones": item.phones,
        "board_code_scores": item.board_code_scores,
        "practice": item.practice,
        "message": checked_message(item.message),
        "break_after": item.break_after,
        "tables_named_for": item.tables_named_for,
        "paid_away": [clean_name(name) for name in item.paid_away],
        "went_on_without": list(dict.fromkeys(item.went_on_without)),
    }


@writes
def store_play(
    party: Party,
    checked: CheckedParty,
    report: Callable[[int, int], None] = lambda done, total: None,
    rng: Random = SYSTEM_DICE,
) -> None:
    """Everything else, for a party that has no guests, rounds or awards."""
    importer = _Importer(party, checked, rng)
    for played, item in zip(checked.rounds, checked.item.rounds, strict=True):
        importer.store_round(played, item)
        report(played.number, len(checked.rounds))
    importer.store_the_rest()


def _join_group(party: Party, name: str | None) -> list[str]:
    if not name:
        return []
    group = join_group(party, name)
    same_day = group.parties.filter(date=party.date).exclude(pk=party.pk)
    if any(name_key(other.name) == name_key(party.name) for other in same_day):
        return [f"Warning: {group} already has {party} on that date. Its season now counts both."]
    return []


class _Importer:
    """Turns the file's positions, of guests and of entries, into the ids that they are given."""

    def __init__(self, party: Party, checked: CheckedParty, rng: Random) -> None:
        self.party, self.checked, self.rng = party, checked, rng
        guests = Guest.objects.bulk_create(
            Guest(
                party=party,
                name=checked.guests.names[position - 1],
                playing=position in checked.playing,
                paid=item.paid,
                amount=item.amount,
                checked_in=item.checked_in,
                computer=item.computer,
                table=str(item.table or "").strip(),
                stays=item.stays,
                spare_tickets=item.spare_tickets,
                listed_as=item.listed_as.strip(),
                note=item.note.strip(),
                card=item.card and TypedCard.from_stored(structs.asdict(item.card)).as_stored,
            )
            for position, item in enumerate(checked.item.guests, 1)
        )
        self.guest_ids = [guest.pk for guest in guests]
        store_tickets(party, checked.item, checked.guests, guests)
        # For each round, the id before its first entry and then the id of each.
        self.entry_ids: dict[int, list[int]] = {}

    def store_round(self, played: RoundPlay, item: RoundItem) -> None:
        tables = store_round(self.party, played.number, self._seating(played.seating), self.rng)
        round_id = tables[0].round_id
        self._store_entries(played, item, tables)
        Result.objects.bulk_create(
            Result(
                table=table,
                after_entry=self.entry_ids[played.number][-1],
                **Result.declaring(finish.winner, finish.totals),
            )
            for tally, table in zip(played.tallies, tables, strict=True)
            if (finish := tally.finish)
        )
        for given, table in zip(item.tables, tables, strict=True):
            if given.first_roller:
                Table.objects.filter(pk=table.pk).update(first_roller=given.first_roller)
            if given.skipped:
                Table.objects.filter(pk=table.pk).update(skipped=True)
        if played.rung_after is not None:
            after = self._entry_id(played.number, played.rung_after)
            Bell.objects.create(round_id=round_id, after_entry=after)
        if played.countdown:
            Clock.objects.create(round_id=round_id, seconds_left=played.countdown.seconds_left)
        if played.withdrawn:
            withdrawn = [played.withdrawn.winners, self._seating(played.withdrawn.seating)]
            Round.objects.filter(pk=round_id).update(withdrawn=withdrawn)

    def store_the_rest(self) -> None:
        party, checked, item = self.party, self.checked, self.checked.item
        store_plans(
            party,
            [
                replace(plan, chosen=self._ids(plan.chosen), among=self._ids(plan.among))
                for plan in checked.plans
            ],
        )
        store_benefit(party, checked.benefit)
        terms = asdict(checked.pot) if checked.pot else {}
        Purse.objects.create(party=party, currency=item.currency, **terms)
        if item.called:
            store_called(party, item.called)
        if item.traveler is not None:
            holder = self.guest_ids[checked.guests.position(item.traveler) - 1]
            Handover.objects.create(party=party, guest_id=holder, round_number=1, at_the_end=True)
        elif handover := item.handover:
            Handover.objects.create(
                party=party,
                guest_id=self.guest_ids[checked.guests.position(handover.guest) - 1],
                round_number=handover.round,
                after_entry=self._entry_id(handover.round, handover.after),
            )
        UncountedTap.objects.bulk_create(
            UncountedTap(
                party=party,
                key=f"late{number}",
                round_number=tap.round,
                table_number=tap.table,
                seat=tap.seat,
                roller_id=self._guest_id(checked.guests.find(tap.guest)),
                co_winner_id=self._guest_id(checked.guests.find(tap.co_winner)),
                kind=tap.kind if tap.kind in (WIN, GIFT) else choice(Kind, tap.kind),
                undoes="" if tap.undoes is None else str(tap.undoes)[:20],
                reason=tap.reason,
            )
            for number, tap in enumerate(item.uncounted)
        )
        Change.objects.bulk_create(
            Change(party=party, **structs.asdict(line)) for line in item.history
        )

    def _store_entries(self, played: RoundPlay, item: RoundItem, tables: list[Table]) -> None:
        def row(order: int, table: int, roll: Roll, *, undone: bool) -> Entry:
            return Entry(
                table_id=tables[table - 1].pk,
                key=str(order),
                seat=roll.seat,
                kind=roll.kind,
                dice="".join(map(str, roll.dice or ())),
                rolled_at=roll.rolled_at,
                left_by_id=self._guest_id(roll.left_by),
                undone=undone,
            )

        rolls = sorted((roll, tally.number) for tally in played.tallies for roll in tally.rolls)
        counted = [row(roll.order, table, roll, undone=False) for roll, table in rolls]
        undone = [
            row(order, given.table, undone_roll_from(played, given), undone=True)
            for order, given in enumerate(item.undone, len(counted) + 1)
        ]
        before = latest_entry()
        Entry.objects.bulk_create([*counted, *undone], batch_size=2_000)
        self.entry_ids[played.number] = [before, *(entry.pk for entry in counted)]

    def _entry_id(self, round_number: int, count: int) -> int:
        ids = self.entry_ids.get(round_number) or [latest_entry()]
        return ids[min(count, len(ids) - 1)]

    def _ids(self, positions: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self.guest_ids[position - 1] for position in positions)

    def _guest_id(self, position: Occupant) -> Occupant:
        return None if position is None else self.guest_ids[position - 1]

    def _seating(self, seating: Seating) -> Seating:
        return tuple(tuple(map(self._guest_id, seats)) for seats in seating)
