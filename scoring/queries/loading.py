"""Reading nights from the database: whole, or only what changed since an earlier reading."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

import msgspec
from django.db.models import Count

from scoring.models import Handover, UncountedTap
from scoring.queries.tallies import load_tallies
from scoring.rules.night import HandedOver, Night, Player
from scoring.rules.round_play import Countdown, RoundPlay
from scoring.rules.tally import Tally
from scoring.rules.typed_cards import Covers, TypedCard
from tables.models import Guest, Party, Round
from tables.queries import raw_sql
from tables.queries.tickets import unused_tickets
from tables.rules.rotation import Withdrawn

# A round without its tallies, and how many tables it has.
Outline = tuple[RoundPlay, int]


def read_nights(parties: Sequence[Party]) -> list[Night]:
    """Whole nights, in a number of queries that does not grow with the number of parties."""
    outlines = _outlines(parties)
    rounds = {r.round_id: (r.rules, r.number) for each in outlines.values() for r, _ in each}
    tallies = load_tallies([party.pk for party in parties], rounds)
    return [
        _with_rounds(
            replace(room, called=_called(outlines[party.pk])),
            [_filled(r, count, tallies) for r, count in outlines[party.pk] if count],
        )
        for party, room in zip(parties, _rooms(parties), strict=True)
    ]


def catch_up(party: Party, known: Night) -> Night:
    """`known`, brought up to the party's revision. What has not changed is the same object."""
    if party.room_revision == known.room_revision:
        room = replace(known, revision=party.revision, typed=_typed_since(party, known))
        rounds = list(known.rounds)
        counts = [len(played.tallies) for played in rounds]
    elif party.rules != known.rules:
        return read_nights([party])[0]
    else:
        earlier = {played.round_id: played for played in known.rounds}
        outlines = _outlines([party])[party.pk]
        room = replace(_rooms([party])[0], past=known.past, called=_called(outlines))
        outlines = [(fresh, count) for fresh, count in outlines if count]
        rounds = [_renewed(fresh, earlier.get(fresh.round_id)) for fresh, _ in outlines]
        counts = [count for _, count in outlines]
    numbered = {played.round_id: (played.rules, played.number) for played in rounds}
    tallies = load_tallies([party.pk], numbered, since=known.revision)
    return _with_rounds(room, [_filled(r, n, tallies) for r, n in zip(rounds, counts, strict=True)])


def _typed_since(party: Party, known: Night) -> dict[int, TypedCard]:
    sql = "SELECT id, card FROM tables_guest WHERE party_id = %s AND card_revision > %s"
    changed = raw_sql.rows(sql, party.pk, known.revision)
    fresh = {guest: card and TypedCard.from_stored(json.loads(card)) for guest, card in changed}
    if not fresh:
        return known.typed
    # In the order of the guest list, as a whole reading has them.
    cards = sorted((known.typed | fresh).items())
    return {guest: card for guest, card in cards if card is not None}


def _called(outlines: list[Outline]) -> RoundPlay | None:
    return next((played for played, table_count in outlines if not table_count), None)


def _with_rounds(room: Night, rounds: list[RoundPlay]) -> Night:
    past = room.past.covering(tuple(rounds[:-1]))
    return replace(room, past=past, current=rounds[-1] if rounds else None)


def _renewed(fresh: RoundPlay, old: RoundPlay | None) -> RoundPlay:
    if old is None:
        return fresh
    stored = ("rung_after", "countdown", "withdrawn", "redirected")
    same = all(getattr(fresh, field) == getattr(old, field) for field in stored)
    return old if same else replace(fresh, tallies=old.tallies)


def _filled(played: RoundPlay, table_count: int, changed: dict[int, list[Tally]]) -> RoundPlay:
    if played.round_id not in changed and len(played.tallies) == table_count:
        return played
    tallies = {tally.number: tally for tally in (*played.tallies, *changed[played.round_id])}
    return replace(played, tallies=tuple(tallies[n] for n in range(1, table_count + 1)))


def _outlines(parties: Sequence[Party]) -> dict[int, list[Outline]]:
    rules = {party.pk: party.rules for party in parties}
    rows = (
        Round.objects.filter(party__in=parties)
        .values_list(
            "party",
            "pk",
            "number",
            "withdrawn",
            "redirected",
            "bell__after_entry",
            "clock__seconds_left",
            "clock__ends_at",
        )
        .annotate(Count("tables"))
        .order_by("number")
    )
    outlines: dict[int, list[Outline]] = defaultdict(list)
    for party_id, pk, number, withdrawn, redirected, *bell, table_count in rows:
        rung_after, seconds, ends_at = bell
        countdown = None if seconds is None else Countdown(seconds, ends_at)
        before = msgspec.convert(withdrawn, Withdrawn) if withdrawn else None
        played = RoundPlay(
            rules[party_id], number, (), rung_after, countdown, before, pk, frozenset(redirected)
        )
        outlines[party_id].append((played, table_count))
    return outlines


def _rooms(parties: Sequence[Party]) -> list[Night]:
    """Everything about each night except its rounds."""
    guests: dict[int, dict[int, Player]] = defaultdict(dict)
    typed: dict[int, dict[int, TypedCard]] = defaultdict(dict)
    for party_id, pk, card, *player in Guest.objects.filter(party__in=parties).values_list(
        "party", "pk", "card", *Player._fields
    ):
        guests[party_id][pk] = Player(*player)
        if card is not None:
            typed[party_id][pk] = TypedCard.from_stored(card)
    handovers = {
        row.party_id: HandedOver(row.round_number, row.after_entry, row.guest_id, row.at_the_end)
        for row in Handover.objects.filter(party__in=parties)
    }
    turned_away: dict[int, dict[str, str]] = defaultdict(dict)
    for party_id, key, reason in UncountedTap.objects.filter(party__in=parties).values_list(
        "party", "key", "reason"
    ):
        turned_away[party_id][key] = reason
    unused = unused_tickets(parties)
    return [
        Night(
            party.rules,
            guests[party.pk],
            ended=party.ended,
            table_names=tuple(party.table_names),
            handed_over=handovers.get(party.pk),
            turned_away=turned_away[party.pk],
            revision=party.revision,
            room_revision=party.room_revision,
            typed=typed[party.pk],
            message=party.message,
            break_after=party.break_after,
            cards_cover=party.cards_cover and Covers(*party.cards_cover),
            tables_named_for=party.tables_named_for,
            unused_tickets=tuple(unused[party.pk]),
            paid_away=tuple(party.paid_away),
        )
        for party in parties
    ]
