import datetime
from typing import Self

import msgspec
from django.conf import settings
from django.db import models
from django.db.models.functions import Coalesce, TruncDate
from django.utils import timezone

from tables.models.access import TOKEN_LENGTH, Visitor, new_token, owned_by, token_field
from tables.models.group import Group, Member
from tables.rules.ceremony import Ceremony
from tables.rules.history import Happening
from tables.rules.house_rules import HouseRules
from tables.rules.limits import MAX_NAME_LENGTH, MOST_IN_A_HOME
from tables.rules.options import Scoring
from tables.rules.roles import Role
from tables.rules.words import MAX_MESSAGE_LENGTH

# The first migration finds `new_token` here.
__all__ = ["TOKEN_LENGTH", "Change", "Guest", "Party", "new_token"]


class PartyQuerySet(models.QuerySet["Party"]):
    def hosted_by(self, user: Visitor) -> Self:
        """Their own, and the nights of any group that they keep or share."""
        return self.filter(owned_by(user) | models.Q(group__in=Group.objects.hosted_by(user)))

    def in_order_of_play(self) -> Self:
        """Real nights, by their `day`."""
        return self.filter(practice=False).order_by(Coalesce("date", TruncDate("created")), "pk")


class _PartiesInSight(models.Manager["Party"]):
    def get_queryset(self) -> models.QuerySet["Party"]:
        return super().get_queryset().filter(staged_at=None, deleted_at=None)


_PartyManager = _PartiesInSight.from_queryset(PartyQuerySet)


class Party(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    date = models.DateField(null=True, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    group = models.ForeignKey(Group, models.SET_NULL, null=True, blank=True, related_name="parties")
    created = models.DateTimeField(default=timezone.now, editable=False)
    options = models.JSONField(default=dict)
    table_names = models.JSONField(default=list, blank=True)
    # How many tables the room had when they got their names, which they then keep.
    tables_named_for = models.PositiveSmallIntegerField(null=True, blank=True, editable=False)
    practice = models.BooleanField(default=False)
    # A group's past night, of which only the cards are known. It says nothing of how they play.
    entered_later = models.BooleanField(default=False, editable=False)

    # Seconds since 1970, by the round's number. They give the night's pace.
    rounds_called_at = models.JSONField(default=dict, blank=True, editable=False)
    ended = models.BooleanField(default=False)
    # Follows from the rounds. Stored so that lists and seasons can filter on it.
    finished = models.BooleanField(default=False)
    # Only those who had checked in were seated, so anybody else waits for the door.
    seated_by_check_in = models.BooleanField(default=False)
    hide_leaders = models.BooleanField(default=False)
    # The host's word on whether the room has any. Pages ask `has_phones`.
    phones = models.BooleanField(null=True, blank=True, editable=False)
    # Whether the board's code lets a guest keep score. Until the host says, it does in a home.
    board_code_scores = models.BooleanField(null=True, blank=True)
    # Read it as `ceremony`.
    awards_revealed = models.PositiveSmallIntegerField(null=True, blank=True)
    # The names of members who are not on the list, and have paid the buy-in all the same.
    paid_away = models.JSONField(default=list, blank=True, editable=False)
    # The kinds of loose end that the host has seen, and said to go on without.
    went_on_without = models.JSONField(default=list, blank=True, editable=False)
    # The host's own words to the room, and the round after which it takes a break.
    message = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    break_after = models.PositiveSmallIntegerField(null=True, blank=True)
    # The first and last round that paper cards are being typed for, until the night ends on them.
    cards_cover = models.JSONField(null=True, blank=True, editable=False)
    printed_address = models.CharField(max_length=300, blank=True)
    # For the code that joins it. Neither is ever exported.
    wifi_name = models.CharField(max_length=32, blank=True)
    wifi_password = models.CharField(max_length=64, blank=True)

    host_token = token_field()
    scorekeeper_token = token_field()
    guest_token = token_field()
    door_token = token_field()

    # Every write raises `revision`. One that reaches beyond a few tables sets `room_revision` too.
    revision = models.PositiveBigIntegerField(default=0, editable=False)
    room_revision = models.PositiveBigIntegerField(default=0, editable=False)

    # Set on a night that is stored ahead of the rest of its group's file. Nobody sees it yet.
    staged_at = models.DateTimeField(null=True, blank=True, editable=False)
    deleted_at = models.DateTimeField(null=True, blank=True, editable=False)
    # While it or its group is deleted: that group, and what would tie the two together again.
    left_group = models.ForeignKey(
        Group, models.SET_NULL, null=True, blank=True, editable=False, related_name="+"
    )
    group_ties = models.JSONField(default=dict, blank=True, editable=False)

    objects = _PartyManager()
    including_hidden = models.Manager["Party"]()

    class Meta:
        verbose_name_plural = "parties"
        ordering = ["-created"]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> HouseRules:
        return msgspec.convert(self.options, HouseRules)

    @rules.setter
    def rules(self, rules: HouseRules) -> None:
        self.options = msgspec.json.decode(msgspec.json.encode(rules))

    @property
    def has_phones(self) -> bool:
        """Without them, no page shows a code, Wi-Fi or a link to pass on."""
        return settings.PHONES_CAN_JOIN and self.wants_phones

    @property
    def wants_phones(self) -> bool:
        if self.phones is not None:
            return self.phones
        # Before there was a choice, a room with one tablet said so by turning off the board's code.
        return not (
            self.board_code_scores is False
            and self.rules.scoring is Scoring.WINNERS
            and self.guests.filter(playing=True).count() <= MOST_IN_A_HOME
        )

    @property
    def ceremony(self) -> Ceremony:
        return Ceremony.from_column(self.awards_revealed)

    @property
    def identity(self) -> str:
        """Unlike the id alone, this is never reused by a new or restored database."""
        return f"{self.pk}-{self.created:%Y%m%d%H%M%S%f}"

    @property
    def day(self) -> datetime.date:
        """Its date or, where it has none, the day that it was made."""
        return self.date or timezone.localdate(self.created)

    def token(self, role: Role) -> str:
        return str(getattr(self, f"{role}_token"))


class Guest(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="guests")
    member = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="guests"
    )
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    # Whether she wants a seat in the next round. A leaver does not, and keeps her card.
    playing = models.BooleanField(default=True)
    paid = models.BooleanField(default=False)
    # What their seat and their spare tickets cost, where that is not the buy-in.
    amount = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    checked_in = models.BooleanField(default=False)
    # Was left out of the seating until the door's check-in, whose undoing takes the seat back.
    joined_at_door = models.BooleanField(default=False)
    # The door's phone knows a walk-in by this until it has had a signal.
    walk_in_key = models.CharField(max_length=32, blank=True)
    computer = models.BooleanField(default=False)
    # Where to start the night: a table's number, or a name shared with friends.
    table = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # Keeps one table all night, whoever wins.
    stays = models.BooleanField(default=False)
    # How many of the tickets that they bought have no guest. `changing_tickets` keeps it so.
    spare_tickets = models.PositiveSmallIntegerField(default=0)
    # The name before any renaming, by which a newer copy of the guest list knows this guest.
    listed_as = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # Something from the guest list that tells this guest from a namesake.
    note = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    # Totals typed in from paper, by name. They replace those that the rounds give.
    card = models.JSONField(null=True, blank=True)
    # The party's revision when that card last changed by itself, on a night of paper cards.
    card_revision = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["party", "name"], name="one_guest_a_name")]
        # Every tap asks which cards have changed.
        indexes = [models.Index(fields=["party", "card_revision"], name="cards_by_revision")]

    def __str__(self) -> str:
        return self.name


class Change(models.Model):
    """A line in the party's history."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="changes")
    at = models.DateTimeField(default=timezone.now)
    role = models.CharField(max_length=20)
    # What happened, as data. Empty on lines that version 1.0 wrote.
    happened = models.JSONField(default=list)
    text = models.TextField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text

    @property
    def happenings(self) -> list[Happening]:
        return [Happening(*each) for each in self.happened]


class Receipt(models.Model):
    """Shows that a request has been carried out, so that a second copy of it is not."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="receipts", db_index=False)
    key = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["party", "key"], name="done_once")]

    def __str__(self) -> str:
        return self.key
