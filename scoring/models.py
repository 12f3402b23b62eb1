"""What happened at the tables. Totals, the bell and cards are computed from these rows."""

from typing import Any

from django.db import models
from django.db.models import Q

from tables.models import Guest, Party, Round, Table
from tables.rules.shapes import Winner, sides_in

MAX_KEY_LENGTH = 32


class Entry(models.Model):
    """One recorded roll. Ids give the order of entries across all tables."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    # Made on the phone, so that a retry finds its first attempt.
    key = models.CharField(max_length=MAX_KEY_LENGTH)
    seat = models.PositiveSmallIntegerField()
    kind = models.CharField(max_length=10)
    dice = models.CharField(max_length=3, blank=True)
    undone = models.BooleanField(default=False)
    # For a roll that goes on a card: when it was made, in milliseconds since 1970. A phone with no
    # signal sends its taps late, so ids alone could give the traveler to the wrong guest.
    rolled_at = models.PositiveBigIntegerField(default=0)
    # Rolled by a pad's own dice, and whether as part of a last turn or a roll-off.
    on_phone = models.BooleanField(default=False)
    after_bell = models.BooleanField(default=False)
    # Whose card it goes on, where they have since left the seat in the middle of the round.
    left_by = models.ForeignKey(
        Guest, models.RESTRICT, null=True, blank=True, related_name="+", db_index=False
    )

    class Meta:
        verbose_name_plural = "entries"
        constraints = [
            models.UniqueConstraint(fields=["table", "key"], name="counted_once"),
            models.CheckConstraint(condition=Q(seat__range=(1, 8)), name="a_real_seat"),
        ]
        indexes = [
            models.Index(fields=["left_by"], condition=Q(left_by__isnull=False), name="left_behind")
        ]

    def __str__(self) -> str:
        return f"Seat {self.seat}: {self.kind}"


class Result(models.Model):
    """A table is finished while it has one of these."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="result")
    after_entry = models.PositiveBigIntegerField(default=0)
    declared_winner = models.PositiveSmallIntegerField(null=True, blank=True)
    # The other winner, at a table where two win.
    declared_second = models.PositiveSmallIntegerField(null=True, blank=True)
    declared_totals = models.JSONField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Result of {self.table}"

    @staticmethod
    def declaring(winner: Winner | None, totals: tuple[int, ...] | None) -> dict[str, Any]:
        first, second, *_ = *sides_in(winner), None, None
        return {"declared_winner": first, "declared_second": second, "declared_totals": totals}


class Bell(models.Model):
    """A bell rung by hand or by the clock. One rung by a roll follows from the entries."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="bell")
    after_entry = models.PositiveBigIntegerField(default=0)

    def __str__(self) -> str:
        return f"Bell of {self.round}"


class Clock(models.Model):
    """A timed round that has started. It is paused while `ends_at` is empty."""

    round = models.OneToOneField(Round, models.CASCADE, primary_key=True, related_name="clock")
    # Kept up to date while it runs, so that a crash pauses the clock where it stood.
    seconds_left = models.PositiveIntegerField()
    ends_at = models.DateTimeField(null=True, blank=True, db_index=True)

    def __str__(self) -> str:
        return f"Clock of {self.round}"


class Handover(models.Model):
    """The host's latest word on who has the traveler. A later roll moves it on."""

    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="handover")
    guest = models.ForeignKey(Guest, models.CASCADE, related_name="+")
    # Not a foreign key: the handover outlives a round that is discarded.
    round_number = models.PositiveSmallIntegerField()
    after_entry = models.PositiveBigIntegerField(default=0)
    # The guest ended the night with it, so no roll moves it on.
    at_the_end = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Traveler to {self.guest}"


class UncountedTap(models.Model):
    """A tap that reached the server too late to count, kept for the host to decide on."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="uncounted_taps")
    key = models.CharField(max_length=MAX_KEY_LENGTH)
    round_number = models.PositiveSmallIntegerField()
    table_number = models.PositiveSmallIntegerField()
    seat = models.PositiveSmallIntegerField()
    # Who the pad showed in that seat. Empty for a ghost.
    roller = models.ForeignKey(Guest, models.CASCADE, null=True, blank=True, related_name="+")
    # Who won with them, at a table where two win.
    co_winner = models.ForeignKey(Guest, models.CASCADE, null=True, blank=True, related_name="+")
    kind = models.CharField(max_length=10)
    # The key of the entry that it would have undone, if it was an Undo.
    undoes = models.CharField(max_length=MAX_KEY_LENGTH, blank=True)
    reason = models.TextField()
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["party", "key"], name="turned_away_once")]

    def __str__(self) -> str:
        return self.reason
