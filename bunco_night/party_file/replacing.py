"""Putting a party file in the place of a party, whose links go on working."""

from django.contrib.auth.models import User

from awards.models import Award, BoardChoice, LedgerLine, Purse, Sponsor
from bunco_night.party_file.importing import details_of, store_play
from bunco_night.party_file.reading import CheckedParty
from scoring.models import Handover, UncountedTap
from tables.models import Change, Guest, Party, Round, Ticket, TicketList
from tables.queries.groups import group_to_join
from tables.services.writing import update_party, writes

# Guests go last, since the others name them.
PLAY = (
    Handover,
    UncountedTap,
    Round,
    Award,
    Purse,
    LedgerLine,
    Sponsor,
    BoardChoice,
    Change,
    Ticket,
    TicketList,
    Guest,
)


@writes
def replace_play(party: Party, checked: CheckedParty) -> None:
    for model in PLAY:
        model._default_manager.filter(party=party).delete()
    update_party(party, rounds_called_at={}, seated_by_check_in=False, **details_of(checked))
    store_play(party, checked)


def night_in_its_group(checked: CheckedParty, owner: User) -> Party | None:
    """The night that the file may be a second copy of: its group's on that date."""
    item = checked.item
    group = group_to_join(owner, item.group) if item.group else None
    if group is None or item.practice:
        return None
    same_date = group.parties.in_order_of_play().filter(date=checked.date)
    return same_date.filter(name=item.name.strip()).first() or same_date.exclude(date=None).first()
