from django.db import models
from django.db.models import F, Q

from tables.models.party import Guest, Party


class Round(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="rounds")
    number = models.PositiveSmallIntegerField()
    # The next round's seats, kept here while one of this round's tables is reopened.
    withdrawn = models.JSONField(null=True, blank=True)
    # Guests who were told one table for this round, and have since been given another.
    redirected = models.JSONField(default=list, blank=True)
    # Not seated: it is the round that a room with paper cards has reached, with its bell and clock.
    called = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["party", "number", "called"], name="seated_once")
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"


class Table(models.Model):
    """One table in one round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="tables", db_index=False)
    number = models.PositiveSmallIntegerField()
    first_roller = models.PositiveSmallIntegerField(default=1)
    # It does not have four seats. Its pairs cannot tell a table of two from one with two ghosts.
    odd = models.BooleanField(default=False, db_default=False)
    # The room went on without its result. This counts only for as long as it has none.
    skipped = models.BooleanField(default=False)
    # The party's revision when this table last changed, so that readers reload only what did.
    revision = models.PositiveBigIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "number"], name="one_table_a_number")
        ]
        indexes = [models.Index(fields=["round", "revision"], name="changed_tables")]

    def __str__(self) -> str:
        return f"Table {self.number}"


class Pair(models.Model):
    """One side of a table: `first` sits in the seat numbered `side`, and `second` opposite her.

    An empty place is a ghost. Playing singly, every player is a side, with nobody opposite.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="pairs", db_index=False)
    side = models.PositiveSmallIntegerField()
    first = models.ForeignKey(Guest, models.RESTRICT, null=True, related_name="+")
    second = models.ForeignKey(Guest, models.RESTRICT, null=True, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "side"], name="one_pair_a_side"),
            models.CheckConstraint(
                condition=Q(first__isnull=False) | Q(second__isnull=False), name="not_two_ghosts"
            ),
            models.CheckConstraint(condition=~Q(first=F("second")), name="not_her_own_partner"),
        ]

    def __str__(self) -> str:
        return f"Side {self.side}"
