"""What a group keeps of its past, and of the copies of it on other computers."""

from django.db import models
from django.utils import timezone

from tables.models.group import Group, Member, key_field
from tables.models.party import Party


class OldRecord(models.Model):
    """A feat that is remembered, from a night whose cards are lost."""

    key = key_field()
    group = models.ForeignKey(Group, models.CASCADE, related_name="old_records")
    member = models.ForeignKey(Member, models.CASCADE, related_name="old_records")
    category = models.CharField(max_length=40)
    figure = models.PositiveIntegerField()
    year = models.PositiveSmallIntegerField(null=True, blank=True)
    # Kept, so that an older copy of the group's file does not bring the record back.
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.category.capitalize()}: {self.figure}"


class CarriedNight(models.Model):
    """A night that has been in a group's file. The row outlives it, to say that it was removed."""

    key = key_field()
    group = models.ForeignKey(Group, models.CASCADE, related_name="carried_nights")
    party = models.OneToOneField(Party, models.SET_NULL, null=True, related_name="+")
    # Every version that this copy descends from, ending with its own.
    versions = models.JSONField(default=list)
    # What that last version held: a digest of the night, and the keys of its people.
    fingerprint = models.CharField(max_length=64, blank=True)
    people = models.JSONField(default=list)
    # The night as a file had it, played differently, until a host chooses between them.
    rival = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return str(self.key)


class ResultsImport(models.Model):
    """One upload of past results, kept so that it can be undone. It holds no member's name."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="results_imports")
    at = models.DateTimeField(default=timezone.now)
    summary = models.CharField(max_length=200)
    # Each night that it added or changed, with what the night held before.
    nights = models.JSONField(default=list)
    new_members = models.JSONField(default=list)
    # The key of the member that each name in the sheet meant, by a digest of the name.
    spellings = models.JSONField(default=dict)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.summary
