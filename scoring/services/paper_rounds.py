"""Going on from rounds that were played on paper: they stay seated, with no results."""

from random import Random

from scoring.models import Clock, Handover
from scoring.rules.card_rounds import rounds_recorded
from scoring.rules.next_seats import next_seats
from scoring.services.writing import SYSTEM_DICE, latest_entry, lock_night
from tables.models import Party, Table
from tables.services.seating import note_round_called, store_round
from tables.services.writing import update_party, writes


@writes
def pass_paper_rounds(party: Party, last: int, rng: Random = SYSTEM_DICE) -> None:
    """Where pads are in use and have not got so far, seat the round after `last`."""
    night = lock_night(party)
    played, recorded = night.on_pads, rounds_recorded(night)
    if not played or not max(played.number, recorded + 1) <= last < night.rules.round_count:
        return
    first = (night.cards_cover or night.covered.usual or (recorded + 1,))[0]
    update_party(party, ended=False, cards_cover=[min(first, last), last])
    close_tables(party, last)
    # Seats that nobody has used are as good as any, and the host may have just set them.
    seating = played.seating
    if any(tally.finish for tally in played.tallies) or {*played.places} != {*night.playing}:
        night = lock_night(party)
        seating = next_seats(night, night.round(played.number), rng)
    for number in range(played.number + 1, last + 2):
        store_round(party, number, seating, rng)
    close_tables(party, last)
    note_round_called(party, last + 1)
    Handover.objects.filter(party=party, at_the_end=True).update(
        at_the_end=False, round_number=last, after_entry=latest_entry()
    )


@writes
def close_tables(party: Party, last: int) -> None:
    """Stop waiting for any result up to this round."""
    Clock.objects.filter(round__party=party).update(ends_at=None)
    Table.objects.filter(round__party=party, round__number__lte=last, result=None).update(
        skipped=True
    )
