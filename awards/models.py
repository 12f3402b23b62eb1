from decimal import Decimal

from django.db import models
from django.db.models import Q

from awards.rules.categories import CONTESTS, Category, Ties
from awards.rules.plans import USUAL_FINALISTS, AwardPlan
from awards.rules.pot import CENT, NOTHING, PERCENT_PLACES, PotTerms, Prize, PrizeKind
from tables.models import Guest, Party
from tables.rules.limits import MAX_NAME_LENGTH
from tables.rules.words import MAX_MESSAGE_LENGTH

MAX_CURRENCY_LENGTH = 5


def money_field(default: Decimal) -> models.DecimalField:
    return models.DecimalField(max_digits=9, decimal_places=2, default=default)


class _AwardsInUse(models.Manager["Award"]):
    def get_queryset(self) -> models.QuerySet["Award"]:
        return super().get_queryset().filter(set_aside=False)


class Award(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="awards")
    position = models.PositiveSmallIntegerField()
    category = models.CharField(max_length=20)
    title = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    ties = models.CharField(max_length=10)
    prize_kind = models.CharField(max_length=10, blank=True)
    amount = money_field(NOTHING)
    percent = models.DecimalField(max_digits=15, decimal_places=PERCENT_PLACES, default=NOTHING)
    gift = models.CharField(max_length=MAX_NAME_LENGTH, blank=True)
    chosen = models.ManyToManyField(Guest, blank=True, related_name="+")
    # The ids of the guests whose tie `chosen` settles, for a roll-off or a final.
    among = models.JSONField(default=list, blank=True)
    # The room has seen this draw's winner, so only the host can replace them.
    shown = models.BooleanField(default=False)
    finalists = models.PositiveSmallIntegerField(default=USUAL_FINALISTS)
    # `AwardPlan` explains these two.
    present = models.BooleanField(default=False)
    overruled = models.BooleanField(default=False)
    # Tonight's way of keeping score cannot decide it. It returns with one that can.
    set_aside = models.BooleanField(default=False, editable=False)

    objects = _AwardsInUse()
    including_set_aside = models.Manager["Award"]()

    class Meta:
        ordering = ["position", "pk"]
        constraints = [
            models.CheckConstraint(
                condition=Q(amount__gte=0, percent__range=(0, 100)), name="a_payable_prize"
            )
        ]

    def __str__(self) -> str:
        return self.title

    @property
    def prize(self) -> Prize | None:
        if not self.prize_kind:
            return None
        kind = PrizeKind(self.prize_kind)
        values = {PrizeKind.AMOUNT: self.amount, PrizeKind.PERCENT: self.percent}
        return Prize(kind, values.get(kind, NOTHING), self.gift if kind is PrizeKind.GIFT else "")

    @prize.setter
    def prize(self, prize: Prize | None) -> None:
        self.prize_kind = prize.kind if prize else ""
        self.amount = prize.value if prize and prize.kind is PrizeKind.AMOUNT else NOTHING
        self.percent = prize.value if prize and prize.kind is PrizeKind.PERCENT else NOTHING
        self.gift = prize.gift if prize else ""

    def plan(self, chosen: tuple[int, ...] = ()) -> AwardPlan:
        category = Category(self.category)
        title = self.title or CONTESTS[category].title
        return AwardPlan(
            category,
            title,
            Ties(self.ties),
            self.prize,
            chosen,
            award_id=self.pk or 0,
            among=tuple(self.among),
            shown=self.shown and category is Category.DRAW,
            finalists=self.finalists,
            present=self.present,
            overruled=self.overruled,
        )


class Purse(models.Model):
    """A party's money settings. It has a pot only while `buy_in` is set."""

    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="purse")
    buy_in = models.DecimalField(max_digits=9, decimal_places=2, null=True, blank=True)
    held_back = money_field(NOTHING)
    round_to = money_field(CENT)
    currency = models.CharField(max_length=MAX_CURRENCY_LENGTH, default="$", blank=True)
    for_guests = models.PositiveSmallIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return f"Purse of {self.party}"

    @property
    def pot(self) -> PotTerms | None:
        if self.buy_in is None:
            return None
        return PotTerms(self.buy_in, self.held_back, self.round_to, self.for_guests)


class LedgerLine(models.Model):
    """Money in, or with a negative amount money out, that is neither a ticket nor a prize."""

    party = models.ForeignKey(Party, models.CASCADE, related_name="ledger")
    what = models.CharField(max_length=MAX_NAME_LENGTH)
    amount = money_field(NOTHING)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.what


class Sponsor(models.Model):
    party = models.ForeignKey(Party, models.CASCADE, related_name="sponsors")
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    message = models.CharField(max_length=MAX_MESSAGE_LENGTH, blank=True)
    logo_type = models.CharField(max_length=20, blank=True)
    # In the database, so that every backup and every server has it.
    logo = models.BinaryField(default=bytes)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class BoardChoice(models.Model):
    """What the emcee has put on the board. A party without one shows the game."""

    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="+")
    showing = models.CharField(max_length=10)

    def __str__(self) -> str:
        return self.showing


class KeptOutcomes(models.Model):
    """A finished night as a season counts it. It is ignored once the night has changed."""

    party = models.OneToOneField(Party, models.CASCADE, primary_key=True, related_name="+")
    stamp = models.CharField(max_length=40)
    outcomes = models.BinaryField()

    def __str__(self) -> str:
        return self.stamp
