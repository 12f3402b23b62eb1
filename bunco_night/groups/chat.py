"""Text to paste into a group's own chat, for members who cannot open its links from home."""

from typing import NamedTuple

from django.conf import settings
from django.urls import reverse
from django.utils.dateformat import format as format_date
from django.utils.dateformat import time_format

from awards.queries import load_purse
from awards.rules.pot import in_currency
from awards.rules.season import Season
from bunco_night.groups.roll_call import RollCall
from bunco_night.hosting.addresses import public_url
from bunco_night.live.screen import Scene
from bunco_night.screens.ceremony import show_awards
from tables.models import Group, Invitation
from tables.rules.names import counted

DAY = "l, F j, Y"


class ChatText(NamedTuple):
    # Follows "Copy" on its button.
    title: str
    lines: list[str]

    @property
    def text(self) -> str:
        return "\n".join(line for line in self.lines if line)


def links_open_from_home() -> bool:
    return bool(settings.PUBLIC_URL) and settings.PHONES_CAN_JOIN


def invitation_text(invitation: Invitation) -> ChatText:
    party, purse = invitation.party, load_purse(invitation.party)
    buy_in = in_currency(purse.buy_in, purse.currency) if purse.buy_in else ""
    lines = [
        f"{invitation.group}: {party}",
        f"{format_date(party.day, DAY)}, at {time_format(invitation.starts, 'g:i a')}",
        f"Hosted by {invitation.host}" if invitation.host else "",
        invitation.place,
        f"Bring {buy_in} for the pot." if buy_in else "",
        "Can you come? Reply yes or no, or say who is coming in your place.",
        public_url(reverse("rsvp", args=[invitation.token])) if links_open_from_home() else "",
    ]
    return ChatText("the invitation", lines)


def who_is_coming(invitation: Invitation, roll: RollCall) -> ChatText:
    everybody = [*roll.regulars, *roll.substitutes]
    coming = [
        f"{each.member} (for {each.in_place_of})" if each.in_place_of else each.member.name
        for each in everybody
        if each.coming
    ]
    lists = {
        f"Coming ({len(coming)})": coming,
        "Not coming": [each.member.name for each in roll.regulars if each.status == "no"],
        "No answer yet": roll.not_heard_from,
    }
    lines = [
        f"{invitation.party}, {format_date(invitation.party.day, DAY)}",
        *(f"{heading}: {', '.join(names)}" for heading, names in lists.items() if names),
        f"{roll.empty_seats} more would fill the last table." if roll.empty_seats else "",
    ]
    return ChatText("who is coming", lines)


def winners_text(scene: Scene) -> ChatText | None:
    """None until the room has seen every award."""
    awards = show_awards(scene)
    if not any(award.winners for award in awards) or scene.party.ceremony.revealed < len(awards):
        return None
    lines = [
        f"{award.title}: {award.winners_in_full}" + (f" ({award.prize})" if award.prize else "")
        for award in awards
        if award.winners
    ]
    heading = f"The winners at {scene.party}, {format_date(scene.party.day, DAY)}"
    return ChatText("last night's winners", [heading, *lines])


def standings_text(group: Group, season: Season) -> ChatText:
    lines = [
        f"{place}. {standing.person.name}: {counted(standing.card.wins, 'win')}, "
        f"{counted(standing.card.buncos, 'Bunco')}"
        for place, standing in season.ranked
    ]
    heading = f"{group}, {season.span}, after {counted(len(season.nights), 'night')}"
    return ChatText("the standings", [heading, *lines])
