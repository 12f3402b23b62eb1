"""The bell by hand, and the clock."""

from datetime import datetime, timedelta
from math import ceil

from django.utils import timezone

from scoring.models import Bell, Clock
from scoring.rules.night import Night
from scoring.rules.self_running import changing_tables, seconds_on_the_clock, seconds_to_change
from scoring.services.paper_cards import call_round
from scoring.services.writing import latest_entry, lock_night
from tables.models import Party
from tables.rules.history import Event
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.news import plan_break
from tables.services.writing import record, writes, writing


@writes
def ring_bell(party: Party, round_number: int, role: Role = Role.HOST) -> str:
    night = lock_night(party)
    played = night.round_in_play(round_number)
    if played.rung_after is not None:
        return "The bell has rung."
    _ring(night, played.round_id, timezone.now())
    return record(party, Event.RANG_BELL.of(round=round_number), role=role)


@writes
def take_back_bell(party: Party, round_number: int, role: Role = Role.HOST) -> str:
    night = lock_night(party)
    played = night.round_in_play(round_number)
    if played.rung_after is None:
        raise Refusal(
            "A roll or the head table's finish rang it. Undo that roll, or reopen the table."
            if played.bell
            else "It has not been rung."
        )
    Bell.objects.filter(round=played.round_id).delete()
    if changing_tables(night):
        Clock.objects.filter(round=played.round_id).update(seconds_left=0, ends_at=None)
    return record(party, Event.TOOK_BACK_BELL.of(round=round_number), role=role)


@writes
def start_clock(party: Party, round_number: int) -> str:
    """Start a timed round, or carry on after a pause. A clock that ran out starts afresh."""
    night = lock_night(party)
    played = night.round_in_play(round_number)
    if not played.rules.timed:
        raise Refusal("Tonight's rounds are not timed.")
    if played.bell and not changing_tables(night):
        raise Refusal("This round has been rung off. Take that back first.")
    if not (played.countdown and played.countdown.ends_at):
        _run_clock(played.round_id, seconds_on_the_clock(night), timezone.now())
    return "The countdown goes on." if played.bell else f"Round {round_number} is under way."


@writes
def pause_clock(party: Party, round_number: int) -> str:
    _stop_clock(lock_night(party).round_in_play(round_number).round_id, timezone.now())
    return "The clock is paused."


@writes
def call_next_round(party: Party, seen: int, now: datetime | None = None) -> None:
    """On a night that runs itself its clock starts too, unless there is a break first."""
    before = lock_night(party).announced
    call_round(party, seen + 1, seen)
    if seen == (before.number if before else 0):
        _start_unless_on_break(lock_night(party), now or timezone.now())


@writes
def set_break(party: Party, after_round: int | None) -> str:
    """Ending one sets a night that runs itself going again."""
    was_on_break = lock_night(party).on_break
    said = plan_break(party, after_round)
    if was_on_break and after_round is None:
        _start_unless_on_break(lock_night(party), timezone.now())
    return said


def tick_clocks(now: datetime) -> None:
    """Act on every clock that has run out, and note where the others stand."""
    for clock in Clock.objects.exclude(ends_at=None).select_related("round__party"):
        # Another worker may have rung or paused it since, hence the same filter again.
        unchanged = Clock.objects.filter(pk=clock.pk, ends_at=clock.ends_at)
        if seconds := _seconds_left(clock, now):
            if seconds != clock.seconds_left:
                # Not a write: pages count down by themselves, and only a restart reads this.
                unchanged.update(seconds_left=seconds)
            continue
        with writing(clock.round.party):
            if unchanged.exists():
                _run_out(clock.round.party, clock.pk, now)


def hold_clocks(now: datetime) -> None:
    """The system clock has jumped. Each round runs on from where the last tick left it."""
    for clock in Clock.objects.exclude(ends_at=None).select_related("round__party"):
        with writing(clock.round.party):
            unchanged = Clock.objects.filter(pk=clock.pk, ends_at=clock.ends_at)
            unchanged.update(ends_at=now + timedelta(seconds=clock.seconds_left))


def pause_clocks_after_restart() -> None:
    """Nobody could see the clock while the server was down, so that time does not count."""
    for clock in Clock.objects.exclude(ends_at=None).select_related("round__party"):
        with writing(clock.round.party):
            Clock.objects.filter(pk=clock.pk).update(ends_at=None)


def _run_out(party: Party, round_id: int, now: datetime) -> None:
    night = lock_night(party)
    played = night.announced
    if played and played.round_id == round_id and changing_tables(night):
        call_next_round(party, played.number, now)
    else:
        _ring(night, round_id, now)


def _ring(night: Night, round_id: int, now: datetime) -> None:
    Bell.objects.get_or_create(round_id=round_id, defaults={"after_entry": latest_entry()})
    _stop_clock(round_id, now)
    if night.announced and night.announced.round_id == round_id and seconds_to_change(night):
        _run_clock(round_id, seconds_to_change(night), now)


def _start_unless_on_break(night: Night, now: datetime) -> None:
    if night.announced and night.rules.runs_itself and not night.on_break:
        _run_clock(night.announced.round_id, night.rules.timer_seconds, now)


def _run_clock(round_id: int, seconds: int, now: datetime) -> None:
    running = {"seconds_left": seconds, "ends_at": now + timedelta(seconds=seconds)}
    Clock.objects.update_or_create(round_id=round_id, defaults=running)


def _stop_clock(round_id: int, now: datetime) -> None:
    for clock in Clock.objects.filter(round=round_id).exclude(ends_at=None):
        clock.seconds_left, clock.ends_at = _seconds_left(clock, now), None
        clock.save()


def _seconds_left(clock: Clock, now: datetime) -> int:
    """Never more than at the last tick, even if the system clock has gone back."""
    seconds = ceil((clock.ends_at - now).total_seconds()) if clock.ends_at else 0
    return max(0, min(seconds, clock.seconds_left))
