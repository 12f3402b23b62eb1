from datetime import time
from typing import Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db import models

from tables.models.access import Visitor, owned_by, token_field
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.members import Membership
from tables.rules.schedule import Pattern, Week

MAX_PLACE_LENGTH = 200
END_OF_THE_ROTA = 32_767


class GroupQuerySet(models.QuerySet["Group"]):
    def hosted_by(self, user: Visitor) -> Self:
        return self.filter(owned_by(user))


class Group(models.Model):
    """The people who play together month after month. Its rules are those of its latest night."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    # Until these two are set, the pattern is read from the dates of past nights.
    week = models.CharField(max_length=12, blank=True)
    weekday = models.PositiveSmallIntegerField(null=True, blank=True)
    starts = models.TimeField(default=time(19))
    time_zone = models.CharField(max_length=64, blank=True)
    season_token = token_field()

    objects = GroupQuerySet.as_manager()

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


class Member(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    membership = models.CharField(max_length=12, default=Membership.REGULAR.value)
    hosts = models.BooleanField(default=True)
    # Her place in the queue to host. Whoever takes a turn goes to the back.
    turn = models.PositiveSmallIntegerField(default=END_OF_THE_ROTA)
    address = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)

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
