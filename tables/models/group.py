from django.conf import settings
from django.db import models

from tables.rules.limits import MAX_NAME_LENGTH


class Group(models.Model):
    """The people who play together month after month."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Member(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="members")
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name
