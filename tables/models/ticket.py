import msgspec
from django.db import models

from tables.models.party import Guest, Party
from tables.rules.tickets import Listing


class TicketList(models.Model):
    """A guest list that was uploaded, through all its copies. A party may have several."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="ticket_lists")
    headings = models.JSONField(default=list)
    # What the host pointed at and ticked, for the next copy.
    choices = models.JSONField(default=dict)
    # What it has put in the ledger for each type that is not a seat.
    extras = models.JSONField(default=dict)
    # How to take back its latest copy, until another list is uploaded.
    undo = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"A list of {self.party}"


class Ticket(models.Model):
    """One seat that was sold. A guest's row sums up the tickets that they hold."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="tickets")
    guest = models.OneToOneField(Guest, models.SET_NULL, null=True, related_name="ticket")
    buyer = models.ForeignKey(Guest, models.SET_NULL, null=True, related_name="bought")
    paid = models.BooleanField(default=False)
    # Where that is not the buy-in.
    price = models.DecimalField(max_digits=9, decimal_places=2, null=True)
    # False once it is refunded or gone from its list, though its guest has come or played.
    stands = models.BooleanField(default=True)
    # A spare ticket that only a party file or an earlier release told of has neither of these.
    source = models.ForeignKey(TicketList, models.SET_NULL, null=True, related_name="tickets")
    listed = models.JSONField(null=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Ticket {self.pk}"

    @property
    def listing(self) -> Listing | None:
        return msgspec.convert(self.listed, Listing) if self.listed else None
