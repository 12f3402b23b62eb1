from datetime import time
from typing import Self
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models
from django.utils import timezone

from tables.models.access import Visitor, owned_by, token_field
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.members import Membership
from tables.rules.schedule import Pattern, Week

MAX_PLACE_LENGTH = 200
END_OF_THE_ROTA = 32_767
# Each of these has its own time in a row's `editions`.
MEMBER_DETAILS = ("name", "membership", "hosts", "stays", "address", "provisional")
GROUP_DETAILS = ("name", "starts", "time_zone", "venue")


def key_field() -> models.UUIDField:
    """Names one thing in every database that a group's file is carried to. It is no secret."""
    return models.UUIDField(default=uuid4, editable=False)


class GroupQuerySet(models.QuerySet["Group"]):
    def hosted_by(self, user: Visitor) -> Self:
        """As their keeper or as a co-host."""
        shared = Group.co_hosts.through.objects.filter(user=user.pk or 0).values("group")
        return self.filter(owned_by(user) | models.Q(pk__in=shared))

    def kept_by(self, user: Visitor) -> Self:
        return self.filter(owned_by(user))


class _GroupsInSight(models.Manager["Group"]):
    def get_queryset(self) -> models.QuerySet["Group"]:
        return super().get_queryset().filter(deleted_at=None)


_GroupManager = _GroupsInSight.from_queryset(GroupQuerySet)


class Group(models.Model):
    """The people who play together month after month."""

    key = key_field()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    co_hosts = models.ManyToManyField(settings.AUTH_USER_MODEL, blank=True, related_name="+")
    # Until these two are set, the pattern is read from the dates of past nights.
    week = models.CharField(max_length=12, blank=True)
    weekday = models.PositiveSmallIntegerField(null=True, blank=True)
    starts = models.TimeField(default=time(19))
    time_zone = models.CharField(max_length=64, blank=True)
    # A group that always meets in one place has no rota.
    venue = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    # Its rules and prizes. Empty until it first plans a night.
    customs = models.JSONField(default=dict, blank=True)
    # The latest night on the calendar when the members were last given their `turn`.
    rota_arranged_after = models.DateField(null=True, blank=True)
    changed = models.DateTimeField(default=timezone.now)
    # When each detail last changed, and its digest as the group's file last had it.
    editions = models.JSONField(default=dict, blank=True, editable=False)
    season_token = token_field()
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)

    objects = _GroupManager()
    including_deleted = models.Manager["Group"]()

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name

    @property
    def pattern(self) -> Pattern | None:
        if not self.week or self.weekday is None:
            return None
        return Pattern(Week(self.week), self.weekday)

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.time_zone) if self.time_zone else None


class CurrentMembers(models.Manager["Member"]):
    def get_queryset(self) -> models.QuerySet["Member"]:
        return super().get_queryset().exclude(membership=Membership.FORMER)


class Member(models.Model):
    key = key_field()
    # The keys of other spellings that were merged into this one.
    merged_keys = models.JSONField(default=list, blank=True)
    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    membership = models.CharField(max_length=12, default=Membership.REGULAR.value)
    hosts = models.BooleanField(default=True)
    # Keeps one table all night, on every night.
    stays = models.BooleanField(default=False)
    # The order among those who have hosted equally often.
    turn = models.PositiveSmallIntegerField(default=END_OF_THE_ROTA)
    # Counted with the nights that they host, so that a newcomer has no years to catch up.
    turns_credited = models.SmallIntegerField(default=0)
    address = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    # Known only from a reply or a guest list, and dropped if that turns out to be a slip.
    provisional = models.BooleanField(default=False)
    changed = models.DateTimeField(default=timezone.now)
    # When each detail last changed, and its digest as the group's file last had it.
    editions = models.JSONField(default=dict, blank=True, editable=False)

    # The first manager is also the one behind `group.members`.
    objects = CurrentMembers()
    including_former = models.Manager["Member"]()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_regular(self) -> bool:
        return self.membership == Membership.REGULAR

    @property
    def is_substitute(self) -> bool:
        return self.membership == Membership.SUBSTITUTE

    @property
    def is_former(self) -> bool:
        return self.membership == Membership.FORMER

    @property
    def takes_turns(self) -> bool:
        return self.is_regular and self.hosts


class KittyLine(models.Model):
    """Money put into a group's kitty, or taken out. What each night leaves is computed."""

    key = key_field()
    group = models.ForeignKey(Group, models.CASCADE, related_name="kitty_lines")
    day = models.DateField()
    what = models.CharField(max_length=MAX_NAME_LENGTH)
    amount = models.DecimalField(max_digits=9, decimal_places=2)
    # Kept, so that an older copy of the group's file does not bring the line back.
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return self.what
