"""The host's word to go on without something that is still open."""

from collections.abc import Collection

from awards.queries import load_prizes
from awards.rules.loose_ends import Lack, loose_ends, open_in_the_play, traveler_has_left
from scoring.rules.night import Night
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.history import Event
from tables.services.writing import record, update_party, writes


@writes
def go_on_without(party: Party, lacks: Collection[Lack]) -> str:
    """A roll-off, a final or a choice is always owed."""
    night = lock_night(party)
    gone_on = [
        lack
        for lack in _lacking(party, night)
        if lack in lacks and lack is not Lack.WINNER and lack not in party.went_on_without
    ]
    if not gone_on:
        return "That is no longer open."
    update_party(party, went_on_without=[*party.went_on_without, *gone_on])
    what = ", ".join(_IN_WORDS[lack] for lack in gone_on)
    return record(party, Event.WENT_ON.of(what=night.rules.words.say(what)))


@writes
def go_on_regardless(party: Party) -> None:
    """Without whatever the awards are waiting for, other than the host's own decisions."""
    night = lock_night(party)
    go_on_without(party, [end.lack for end in open_in_the_play(night, load_prizes(party, night))])


@writes
def forget_going_on(party: Party, night: Night) -> None:
    """The host's word lapses once the thing is put right, so that the next one is asked about."""
    if party.went_on_without:
        lacking = _lacking(party, night)
        if not set(party.went_on_without) <= set(lacking):
            update_party(party, went_on_without=[x for x in party.went_on_without if x in lacking])


_IN_WORDS = {
    Lack.RESULT: "the missing results",
    Lack.LATE_TAP: "the late taps",
    Lack.CARD: "the missing cards",
    Lack.TRAVELER: "a holder for the traveler",
    Lack.LEAVER: "taking the traveler back",
    Lack.PAYMENT: "the missing payments",
}


def _lacking(party: Party, night: Night) -> list[Lack]:
    """During play, only the traveler is asked about."""
    at_the_end = loose_ends(night, load_prizes(party, night)) if night.finished else []
    return list(dict.fromkeys(end.lack for end in (*traveler_has_left(night), *at_the_end)))
