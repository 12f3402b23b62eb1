"""What the room is told about the winners, and when. Nothing else moves the ceremony."""

from awards.queries import left_to_the_host, load_plans, load_prizes
from awards.rules.judging import judge
from awards.rules.loose_ends import open_in_the_play
from awards.rules.sponsors import Showing
from awards.services.emcee import show_on_board
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.ceremony import Ceremony
from tables.rules.limits import MAX_AWARDS
from tables.rules.names import listed
from tables.rules.refusal import Refusal
from tables.services.writing import update_party, writes

ALL_AWARDS = MAX_AWARDS


@writes
def reveal_awards(party: Party, count: int = ALL_AWARDS) -> str:
    """Let the room see the first `count` awards. With 0, the ceremony opens on a drum roll."""
    night = lock_night(party)
    if not night.finished:
        raise Refusal("The awards are shown once the last round is finished.")
    if still_open := open_in_the_play(night, load_prizes(party, night)):
        raise Refusal(f"{still_open[0].text} Put that right first, or go on without it.")
    if owed := left_to_the_host(party, night):
        raise Refusal(f"First record who won {listed(owed)}.")
    _move_to(party, Ceremony.after(count, party.awards.count()))
    show_on_board(party, Showing.GAME)
    return ""


@writes
def reveal_next(party: Party, revealed_seen: int) -> str:
    """One step on from what the host was looking at. A second tap or an old tab takes none."""
    if party.ceremony.begun and party.ceremony.revealed == revealed_seen:
        reveal_awards(party, revealed_seen + 1)
    return ""


@writes
def step_back(party: Party, revealed_seen: int) -> str:
    award_count = party.awards.count()
    ceremony = party.ceremony.among(award_count)
    if ceremony.revealed == revealed_seen:
        _move_to(party, ceremony.back(award_count))
    return ""


@writes
def show_past_awards(party: Party) -> None:
    """A night that arrives finished has had its ceremony, unless a roll-off is still owed."""
    night = lock_night(party)
    if night.finished and not any(verdict.tied for verdict in judge(night, load_plans(party))):
        _move_to(party, Ceremony.after(ALL_AWARDS))


@writes
def reset_ceremony(party: Party) -> None:
    _move_to(party, Ceremony())


@writes
def set_leaders_hidden(party: Party, *, hidden: bool) -> str:
    update_party(party, hide_leaders=hidden)
    return f"The leaders are {'hidden' if hidden else 'shown'} on the board."


def _move_to(party: Party, ceremony: Ceremony) -> None:
    update_party(party, awards_revealed=ceremony.column)
