from django.db import models

from tables.models.access import token_field
from tables.models.group import MAX_PLACE_LENGTH, Group, Member
from tables.models.party import Party


class Invitation(models.Model):
    """When and where a group's night is, and the link that its members reply by."""

    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="invitation")
    token = token_field()
    starts = models.TimeField()
    hostess = models.ForeignKey(Member, models.SET_NULL, null=True, blank=True, related_name="+")
    place = models.CharField(max_length=MAX_PLACE_LENGTH, blank=True)
    # As planned, so that an extra game played on the night is not copied to the next.
    games = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"Invitation to {self.party}"

    @property
    def group(self) -> Group:
        assert self.party.group, "An invitation goes when its group does"
        return self.party.group


class Reply(models.Model):
    invitation = models.ForeignKey(Invitation, models.CASCADE, related_name="replies")
    member = models.ForeignKey(Member, models.CASCADE, related_name="replies")
    coming = models.BooleanField()
    substitute = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="stands_in"
    )

    class Meta:
        verbose_name_plural = "replies"
        constraints = [
            models.UniqueConstraint(fields=["invitation", "member"], name="one_reply_each"),
            models.UniqueConstraint(fields=["invitation", "substitute"], name="one_seat_a_sub"),
        ]

    def __str__(self) -> str:
        return f"Reply of {self.member}"
