"""A party as its file."""

import json
from collections import defaultdict
from dataclasses import asdict, replace
from typing import Any

import msgspec

from awards.queries import load_purse
from bunco_night.party_file.benefit import export_benefit
from bunco_night.party_file.exporting_awards import export_awards, export_pot
from bunco_night.party_file.paper_night import export_paper_night
from bunco_night.party_file.schema import FORMAT
from bunco_night.party_file.tickets import export_tickets
from scoring.models import Entry, UncountedTap
from scoring.queries.loading import read_nights
from scoring.queries.snapshot import snapshot
from scoring.queries.tallies import dice_from
from scoring.rules.night import Night
from scoring.rules.rolls import Dice
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Roll, Tally
from tables.models import Change, Party
from tables.rules.house_rules import OPTIONS, HouseRules
from tables.rules.places import table_number
from tables.rules.rotation import Withdrawn
from tables.rules.seating import Occupant, Seats, guests_in

Json = dict[str, Any]
FIRST_OPTIONS = OPTIONS[: OPTIONS.index("scoring")]
LISTED_ONE_A_LINE = (
    "guests",
    "tickets",
    "awards",
    "ledger",
    "sponsors",
    "rounds",
    "uncounted",
    "history",
)


def export_party(party: Party) -> str:
    with snapshot():
        party.refresh_from_db()
        content = _party(party, read_nights([party])[0])
    return "{\n" + ",\n".join(_line(key, value) for key, value in content.items()) + "\n}\n"


def _line(key: str, value: Any) -> str:
    if key in LISTED_ONE_A_LINE and value:
        items = ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
        return f'  "{key}": [\n{items}\n  ]'
    return f'  "{key}": {json.dumps(value, ensure_ascii=False)}'


def _given(**values: Any) -> Json:
    """Keys that are written only where they have something to say."""
    return {k: v for k, v in values.items() if v is not None and v is not False and v != []}


def _party(party: Party, night: Night) -> Json:
    purse = load_purse(party)
    pot = purse.pot and export_pot(purse.pot)
    undone = _undone(party)
    choices = {"phones": party.phones, "board_code_scores": party.board_code_scores}
    from_lists = _from_guest_lists(party)
    return {
        "format": FORMAT,
        "name": party.name,
        **_given(
            date=party.date and party.date.isoformat(), group=party.group and party.group.name
        ),
        "rules": _rules(night.rules) | _ghosts_if_in_doubt(night),
        **_given(table_names=party.table_names, pot=pot),
        **({} if purse.currency == "$" else {"currency": purse.currency}),
        "guests": [_guest(night, guest) | from_lists.get(guest, {}) for guest in night.guests],
        **export_awards(party, night),
        **export_benefit(party),
        **export_tickets(party),
        "rounds": [_round(night, played, undone[played.round_id]) for played in night.rounds],
        "ended": party.ended,
        **export_paper_night(night),
        **{key: chosen for key, chosen in choices.items() if chosen is not None},
        **_given(
            handover=_handover(night),
            uncounted=[
                _uncounted(night, tap) for tap in party.uncounted_taps.filter(settled=False)
            ],
            hide_leaders=party.hide_leaders,
            practice=party.practice,
            message=party.message or None,
            break_after=party.break_after,
            tables_named_for=_tables_named_for(night),
            history=[_change(change) for change in party.changes.all()],
        ),
    }


def _rules(rules: HouseRules) -> Json:
    """Newer options appear only where they are used, so other parties' files stay as they were."""
    # asdict, since msgspec leaves out the options that a party was stored without.
    chosen, usual = msgspec.to_builtins((asdict(rules), asdict(HouseRules())))
    return {o: chosen[o] for o in OPTIONS if o in FIRST_OPTIONS or chosen[o] != usual[o]}


def _ghosts_if_in_doubt(night: Night) -> Json:
    """Where ghosts came back partway, the earlier tables must not look like slips."""
    singly = (not tally.shape.paired for played in night.rounds for tally in played.tallies)
    return {"ghosts": True} if night.rules.has_ghosts and any(singly) else {}


def _tables_named_for(night: Night) -> int | None:
    """Only where the first round's tables would give other names."""
    named_afresh = replace(night, tables_named_for=None)
    same = all(night.table_name(n) == named_afresh.table_name(n) for n in (2, 3))
    return None if same else night.tables_named_for


def _change(change: Change) -> Json:
    line = {"at": change.at.isoformat(), "role": change.role, "text": change.text}
    return line | _given(happened=change.happened)


def _from_guest_lists(party: Party) -> dict[int, Json]:
    rows = party.guests.values_list("pk", "spare_tickets", "listed_as", "note")
    return {
        guest: _given(spare_tickets=spare or None, listed_as=listed_as or None, note=note or None)
        for guest, spare, listed_as, note in rows
    }


def _guest(night: Night, guest: int) -> Json:
    player = night.guests[guest]
    assumed_playing = not night.current or guest in night.current.places
    return {
        "name": player.name,
        "paid": player.paid,
        **({} if player.amount is None else {"amount": f"{player.amount:.2f}"}),
        **_given(
            checked_in=player.checked_in,
            computer=player.computer,
            table=table_number(player.table) or player.table or None,
            stays=player.stays,
        ),
        **({"card": night.typed[guest].as_stored} if guest in night.typed else {}),
        **({} if player.playing == assumed_playing else {"playing": player.playing}),
    }


def _round(night: Night, played: RoundPlay, undone: list[Json]) -> Json:
    rung = played.rung_after
    return {
        "tables": [_table(night, tally) for tally in played.tallies],
        "entries": _entries(night, played),
        **_given(
            undone=undone,
            bell_after=None if rung is None else _entries_up_to(played, rung),
            seconds_left=played.countdown and played.countdown.seconds_left,
            withdrawn=_withdrawn(night, played.withdrawn),
        ),
    }


def _withdrawn(night: Night, withdrawn: Withdrawn | None) -> Json | None:
    # A latecomer who sat only in these seats may since have been taken off the list.
    if withdrawn is None or not set(guests_in(withdrawn.seating)) <= night.guests.keys():
        return None
    seats = [_seats(night, seats) for seats in withdrawn.seating]
    return {"winners": withdrawn.winners, "seats": seats}


def _table(night: Night, tally: Tally) -> Json:
    finish = tally.finish
    key = "winners" if tally.shape.winner_count > 1 else "winner"
    declared = finish and _given(**{key: finish.winner}, totals=finish.totals)
    return {
        "seats": _seats(night, tally.seats),
        "finished": finish is not None,
        **_given(
            declared=declared or None,
            skipped=tally.skipped,
            first_roller=None if tally.shape.paired else tally.first_roller,
        ),
    }


def _seats(night: Night, seats: Seats) -> list[str | None]:
    return [_name(night, guest) for guest in seats]


def _name(night: Night, guest: Occupant) -> str | None:
    return None if guest is None else night.name(guest)


def _entries(night: Night, played: RoundPlay) -> list[Json]:
    """Times are written only where a late tap has put the entries out of order."""
    as_they_arrived = played.credits == sorted(played.credits)
    return [
        _entry(table, roll.seat, roll.kind, roll.dice)
        | ({} if as_they_arrived or not roll.rolled_at else {"rolled_at": roll.rolled_at})
        | ({"left_by": night.name(roll.left_by)} if roll.left_by else {})
        for roll, table in _in_order(played)
    ]


def _entry(table: int, seat: int, kind: str, dice: Dice | None) -> Json:
    return {"table": table, "seat": seat, "kind": kind, **_given(dice=dice)}


def _in_order(played: RoundPlay) -> list[tuple[Roll, int]]:
    return sorted((roll, tally.number) for tally in played.tallies for roll in tally.rolls)


def _entries_up_to(played: RoundPlay, order: int) -> int:
    return sum(roll.order <= order for tally in played.tallies for roll in tally.rolls)


def _undone(party: Party) -> dict[int, list[Json]]:
    undone: dict[int, list[Json]] = defaultdict(list)
    entries = Entry.objects.filter(table__round__party=party, undone=True).order_by("pk")
    for round_id, table, seat, kind, dice in entries.values_list(
        "table__round", "table__number", "seat", "kind", "dice"
    ):
        undone[round_id].append(_entry(table, seat, kind, dice_from(dice)))
    return undone


def _handover(night: Night) -> Json | None:
    if night.handed_over is None or night.handed_over.at_the_end:
        return None
    number, after, guest, _ = night.handed_over
    count = _entries_up_to(night.round(number), after) if number <= len(night.rounds) else 0
    return {"guest": night.name(guest), "round": number, "after": count}


def _uncounted(night: Night, tap: UncountedTap) -> Json:
    item = {
        "round": tap.round_number,
        "table": tap.table_number,
        "seat": tap.seat,
        "guest": _name(night, tap.roller_id),
        "kind": tap.kind,
        "reason": tap.reason,
        **_given(co_winner=_name(night, tap.co_winner_id)),
    }
    if tap.undoes:
        seated = 1 <= tap.round_number <= len(night.rounds)
        rolls = _in_order(night.round(tap.round_number)) if seated else []
        positions = (n for n, (roll, _) in enumerate(rolls, 1) if roll.key == tap.undoes)
        item["undoes"] = next(positions, 0)
    return item
