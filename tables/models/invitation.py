from django.db import models
from django.utils import timezone

from tables.models.access import token_field
from tables.models.group import MAX_PLACE_LENGTH, Group, Member
from tables.models.party import Party
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.refusal import Refusal


def has_started(party: Party) -> bool:
    """A night on paper cards has no seats, so it starts with its first typed card."""
    typed = party.guests.filter(card__isnull=False)
    return party.finished or party.rounds.filter(called=False).exists() or typed.exists()


class Invitation(models.Model):
    """When and where a group's night is, and the link that its members reply by."""

    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="invitation")
    token = token_field()
    starts = models.TimeField()
    hostess = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    # As planned, so that an extra game played on the night is not copied to the next.
    games = models.PositiveSmallIntegerField()
    # The date that it was planned for. The next night follows that, even if this is postponed.
    moved_from = models.DateField(null=True, blank=True)
    # A change to this night's rules and prizes is a change to the group's. One night at most.
    sets_customs = models.BooleanField(default=False)
    # When a host last changed its name, day, starts, hostess and place, in microseconds.
    edited = models.JSONField(default=dict, blank=True, editable=False)

    def __str__(self) -> str:
        return f"Invitation to {self.party}"

    @property
    def group(self) -> Group:
        assert self.party.group, "An invitation goes when its group does"
        return self.party.group

    @property
    def closed(self) -> bool:
        return has_started(self.party)

    @property
    def host(self) -> Member | None:
        """Unlike `hostess`, never somebody who has been deleted."""
        return None if self.hostess is None or self.hostess.is_former else self.hostess

    def check_open(self) -> None:
        if self.closed:
            raise Refusal("The night has begun, so replies are closed. The host can still add you.")


class Reply(models.Model):
    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="replies")
    member = models.ForeignKey(Member, models.CASCADE, related_name="replies")
    coming = models.BooleanField()
    substitute = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="stands_in"
    )
    # When it was given, in microseconds. A yes that the host assumed for everybody has 0.
    at = models.PositiveBigIntegerField(default=0)

    class Meta:
        verbose_name_plural = "replies"
        constraints = [
            models.UniqueConstraint(fields=["invitation", "member"], name="one_reply_each"),
            models.UniqueConstraint(fields=["invitation", "substitute"], name="one_seat_a_sub"),
        ]

    def __str__(self) -> str:
        return f"Reply of {self.member}"


class CancelledNight(models.Model):
    """What is left of a night that was called off, so that its RSVP link can say so."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="cancelled_nights")
    token = token_field()
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    day = models.DateField()
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
