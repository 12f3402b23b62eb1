"""Finishing a table, and taking that back."""

from scoring.models import Handover, Result
from scoring.rules.card_rounds import cover_of
from scoring.rules.night import Night
from scoring.rules.round_play import RoundPlay
from scoring.rules.tally import Tally
from scoring.rules.turns import turns_owed
from scoring.services.writing import latest_entry, lock_night
from tables.models import Party, Round, Table
from tables.rules.history import Event, Happening
from tables.rules.places import HEAD_TABLE
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.rules.shapes import Winner
from tables.services.made_on import MadeOn
from tables.services.seating import discard_round
from tables.services.writing import Reach, changing_only, record, update_party, writes


class BeforeTheBell(Refusal):
    """Not a refusal for good: the same request goes through once it is confirmed."""


@writes
def finish_table(
    party: Party,
    round_number: int,
    table: int,
    *,
    totals_seen: tuple[int, ...],
    confirmed: bool = False,
) -> None:
    played = lock_night(party).round(round_number)
    tally = played.tally(table)
    if tally.finish:
        return
    score = " to ".join(map(str, tally.totals))
    if totals_seen != tally.totals:
        raise Refusal(f"The total has changed: it is now {score}. Check it, then finish again.")
    if tally.leader is None:
        raise Refusal(
            f"{tally.tie.capitalize()}. Roll off: everyone takes one more turn, then finish."
        )
    if turn := turns_owed(tally, played.bell):
        what = "roll-off" if turn.roll_off else "last turn"
        raise Refusal(f"The {what} is not over. Keep rolling until the phone says to finish.")
    if not (played.bell or confirmed or tally.skipped):
        rings = table == HEAD_TABLE and not played.rules.timed
        raise BeforeTheBell(
            "The bell has not rung yet. " + ("Finishing rings it." if rings else "Finish anyway?")
        )
    with changing_only(party, Reach.RESULTS, [tally.table_id]):
        Result.objects.create(table_id=tally.table_id, after_entry=latest_entry())


@writes
def declare_result(
    party: Party,
    round_number: int,
    table: int,
    *,
    winner: Winner,
    totals: tuple[int, ...] | None = None,
    seating: str | None = None,
    correcting: bool = False,
) -> str:
    """Enter a paper result, or with `correcting` replace any result. No seat changes."""
    night = lock_night(party)
    tally = night.round(round_number).tally(table)
    if not correcting and not tally.skipped:
        night.round_in_play(round_number)
    MadeOn(round_number, table, seating).check(party)
    if tally.finish and not correcting:
        raise Refusal(f"{night.describe_table(tally)} already has a result.")
    if winner not in tally.shape.outcomes:
        two_win = tally.shape.winner_count > 1
        raise Refusal("Pick the two who won." if two_win else "Pick the side that won.")
    if totals is not None:
        tally.check_totals(totals)
        if outscored := tally.shape.outscored(winner, totals):
            raise Refusal(
                f"Those totals have {night.side_names(tally, outscored)} losing. "
                "Put each beside its own side, or leave them empty."
            )
    store_declared(party, tally, winner, totals)
    if tally.moves_as_winner not in (None, winner):
        remember_who_moved_up(party, night, round_number)
    return record(party, *_declared(night, tally, winner, totals))


@writes
def store_declared(
    party: Party, tally: Tally, winner: Winner, totals: tuple[int, ...] | None
) -> None:
    declared = Result.declaring(winner, totals)
    with changing_only(party, Reach.RESULTS, [tally.table_id]):
        Result.objects.update_or_create(
            table_id=tally.table_id,
            defaults=declared,
            create_defaults={**declared, "after_entry": latest_entry()},
        )


@writes
def remember_who_moved_up(party: Party, night: Night, round_number: int) -> None:
    """A changed winner moves nobody, but Reopen must still know whose win made the next seats."""
    if round_number == len(night.rounds) - 1:
        _store_withdrawn(night, night.round(round_number))


def _store_withdrawn(night: Night, played: RoundPlay) -> None:
    winners = played.withdrawn.winners if played.withdrawn else played.winners
    seating = night.round(played.number + 1).seating
    Round.objects.filter(pk=played.round_id).update(withdrawn=[winners, seating])


@writes
def reopen_table(party: Party, round_number: int, table: int, role: Role = Role.HOST) -> str:
    night = lock_night(party)
    played = night.round(round_number)
    tally = played.tally(table)
    if not tally.over:
        return f"{night.describe_table(tally)} is open."
    if not night.can_reopen(tally):
        raise Refusal(f"Round {round_number + 1} has begun. The host can still change the result.")
    if role is not Role.HOST and party.ceremony.begun:
        raise Refusal("The awards are out. The host can still change the result.")
    if night.typed:
        # Or the cards would keep the night finished, with a table in play.
        update_party(party, cards_cover=list(cover_of(night)))
    if night.current and night.current is not played:
        _store_withdrawn(night, played)
        discard_round(party, night.current.number)
        if party.ended:
            # It was the withdrawn round that had been made the last, not this one.
            update_party(party, ended=False)
    # Otherwise a handover in a discarded round would outrank every roll still to come here.
    Handover.objects.filter(party=party, round_number__gt=round_number).update(
        round_number=round_number
    )
    with changing_only(party, Reach.RESULTS, [tally.table_id]):
        Result.objects.filter(table=tally.table_id).delete()
    Table.objects.filter(pk=tally.table_id, skipped=True).update(skipped=False)
    return record(party, Event.REOPENED.of(table=night.describe_table(tally)), role=role)


def _declared(
    night: Night, tally: Tally, winner: Winner, totals: tuple[int, ...] | None
) -> list[Happening]:
    table, side = night.describe_table(tally), night.names_on(tally, winner)
    if totals:
        score = " to ".join(map(str, sorted(totals, reverse=True)))
        declared = Event.DECLARED_WITH_TOTALS.of(table=table, side=side, score=score)
    else:
        declared = Event.DECLARED.of(table=table, side=side)
    if tally.winner in (None, winner):
        return [declared]
    return [declared, Event.LOST_THE_WIN.of(side=night.names_on(tally, tally.winner))]
