"""What a host can bring back, the latest first."""

from django.db.models import Q, QuerySet

from tables.models import Group, Party
from tables.models.access import Visitor, owned_by


def deleted_parties(user: Visitor) -> QuerySet[Party]:
    theirs = owned_by(user) | Q(left_group__in=Group.objects.hosted_by(user))
    return Party.including_hidden.filter(theirs).exclude(deleted_at=None).order_by("-deleted_at")


def deleted_groups(user: Visitor) -> QuerySet[Group]:
    theirs = Group.including_deleted.filter(owned_by(user))
    return theirs.exclude(deleted_at=None).order_by("-deleted_at")
