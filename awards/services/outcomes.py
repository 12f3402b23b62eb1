"""What each guest took home from a finished night, kept so that a season need not replay it."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from awards.models import KeptOutcomes, Purse
from awards.queries import load_plans, load_purse
from awards.rules.plans import AwardPlan
from awards.rules.prize_list import prize_list
from awards.rules.season import Outcome, outcomes_of
from scoring.rules.night import Night
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.ceremony import Ceremony
from tables.services.writing import Reach, changing_only, writes

# Raise it when a change to the rules, or to `Outcome`, makes what was kept out of date.
RECKONING = 1


class NightOutcomes(NamedTuple):
    by_guest: dict[int, Outcome]
    awards_shown: bool


def reckon(
    night: Night, ceremony: Ceremony, plans: Sequence[AwardPlan], purse: Purse
) -> NightOutcomes:
    shown = ceremony.revealed >= len(plans)
    # Members have the season's link, and must not learn the winners before the ceremony.
    prizes = prize_list(night, plans if shown else [], purse.pot, purse.currency)
    return NightOutcomes(outcomes_of(night, prizes), shown)


@writes
def keep_outcomes(party: Party) -> None:
    """The last step of a write to a group's finished night."""
    night = lock_night(party)
    outcomes = reckon(night, party.ceremony, load_plans(party), load_purse(party))
    kept = KeptOutcomes(party=party, stamp=_stamp(party), outcomes=msgspec.json.encode(outcomes))
    # A newer revision would outdate the stamp.
    with changing_only(party, Reach.NOTHING):
        kept.save()


def keep_same_outcomes(party: Party) -> None:
    """The last step of a write that raised the revision once, and changed no outcome."""
    kept = KeptOutcomes.objects.filter(party=party, stamp=_stamp(party, revisions_ago=1))
    with changing_only(party, Reach.NOTHING):
        kept.update(stamp=_stamp(party))


def kept_outcomes(parties: Sequence[Party]) -> dict[int, NightOutcomes]:
    """By party id, for those that have not changed since."""
    stamps = {party.pk: _stamp(party) for party in parties}
    rows = KeptOutcomes.objects.filter(party__in=parties).values_list("party", "stamp", "outcomes")
    return {
        party: msgspec.json.decode(outcomes, type=NightOutcomes)
        for party, stamp, outcomes in rows
        if stamp == stamps[party]
    }


def _stamp(party: Party, revisions_ago: int = 0) -> str:
    return f"{RECKONING}-{party.revision - revisions_ago}"
