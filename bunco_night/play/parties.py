from collections.abc import Sequence

from django.db import transaction

from awards.rules.plans import AwardPlan, default_plans
from awards.services import discard_draws, store_plans
from scoring.models import Clock
from scoring.rules.card_rounds import cover_to_the_end, rounds_on_paper
from scoring.rules.night import Night
from scoring.rules.rule_changes import check_change
from scoring.services.card_rounds import expect_cards, pin_cards
from scoring.services.paper_rounds import pass_paper_rounds
from scoring.services.writing import lock_night
from tables.models import Invitation, Party
from tables.rules.history import Event
from tables.rules.house_rules import OPTIONS, HouseRules
from tables.services.guests import add_guests
from tables.services.seating import discard_round
from tables.services.writing import record, update_party, writes, writing


@transaction.atomic
def create_party(
    rules: HouseRules,
    guests: Sequence[str],
    plans: Sequence[AwardPlan] | None = None,
    **fields: object,
) -> Party:
    """A party that is ready to seat, with the default awards unless `plans` says otherwise."""
    party = Party(**fields)
    party.rules = rules
    party.save()
    with writing(party):
        add_guests(party, guests)
        store_plans(party, default_plans(rules) if plans is None else plans)
    return party


@writes
def change_rules(party: Party, rules: HouseRules) -> None:
    night = lock_night(party)
    if rules == night.rules:
        return
    check_change(night, rules)
    if night.current and rules.format != night.rules.format:
        # Nobody has rolled, or the format would be locked. These seats are the wrong shape now.
        discard_round(party, 1)
    if night.current and not rules.timed:
        Clock.objects.filter(round=night.current.round_id).delete()
    if night.finished and rules.round_count > night.rules.round_count and not night.ended:
        discard_draws(party, keep_shown=True)
    if rules.games != night.rules.games:
        Invitation.objects.filter(party=party).update(games=rules.games)
    if night.finished and rules.round_count > night.rules.round_count:
        pin_cards(party)
    party.rules = rules
    update_party(party, options=party.options)
    _carry_the_cards_on(party, night)
    if night.current:
        changed = [o for o in OPTIONS if getattr(rules, o) != getattr(night.rules, o)]
        record(party, Event.CHANGED_RULES.of(options=", ".join(changed).replace("_", " ")))


def _carry_the_cards_on(party: Party, before: Night) -> None:
    """From pads to paper or back, or to another number of games."""
    party.rounds.filter(called=True, number__gt=party.rules.round_count).delete()
    night = lock_night(party)
    switched, said = night.way.has_pads != before.way.has_pads, night.cards_cover
    if said and said.last > night.rules.round_count:
        update_party(party, cards_cover=list(cover_to_the_end(night)))
    if switched and night.way.has_pads and not night.finished:
        Clock.objects.filter(round__party=party, round__called=True).delete()
        pass_paper_rounds(party, rounds_on_paper(night))
    elif switched and said:
        expect_cards(party, cover_to_the_end(night))
