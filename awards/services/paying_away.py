"""A member who misses a night, and pays into its pot all the same."""

from django.utils import timezone

from awards.queries import load_purse
from tables.models import Party
from tables.models.invitation import has_started
from tables.queries.attendance import absent_members
from tables.rules.history import Event
from tables.rules.members import Membership
from tables.rules.names import search_key
from tables.rules.refusal import Refusal
from tables.services.writing import record, update_party, writes


def who_could_pay_away(party: Party) -> list[tuple[str, bool]]:
    """Each name, and whether they have. Before the day, only those who have said no are away."""
    names = set(party.paid_away)
    if party.group and load_purse(party).buy_in:
        away = absent_members(party).filter(membership=Membership.REGULAR)
        if party.day > timezone.localdate(timezone=party.group.zone) and not has_started(party):
            away = away.filter(replies__invitation=party.pk)
        names.update(away.values_list("name", flat=True))
    return [(name, name in party.paid_away) for name in sorted(names, key=search_key)]


@writes
def set_paid_away(party: Party, name: str, *, paid: bool) -> str:
    if paid == (name in party.paid_away):
        return "Nothing needed changing."
    if paid and not absent_members(party).filter(name=name).exists():
        raise Refusal("That member is not away. If they are on the list, mark them as paid there.")
    others = [each for each in party.paid_away if each != name]
    update_party(party, paid_away=[*others, name] if paid else others)
    return record(party, (Event.MARKED_PAID if paid else Event.MARKED_UNPAID).of(guests=[name]))
