import factory
from django.contrib.auth.models import User

from bunco_night.play.made_up_names import made_up_names
from bunco_night.play.parties import create_party
from tables.models import Party
from tables.rules.house_rules import HouseRules


class HostFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = User

    username = factory.Sequence(lambda number: f"host{number}")
    password = factory.django.Password("three sixes")
    is_staff = True


class PartyFactory(factory.django.DjangoModelFactory):
    """A party that is set up but not seated."""

    class Meta:
        model = Party

    class Params:
        guest_count = 12

    name = factory.Sequence(lambda number: f"Party {number}")
    rules = HouseRules()
    guests = factory.LazyAttribute(lambda party: made_up_names(party.guest_count))

    @classmethod
    def _create(cls, model_class, **fields):
        return create_party(**fields)
