"""The console's links: the few that this stage needs, and the rest folded under More."""

from typing import NamedTuple

from django.urls import reverse

from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene, until_the_room_changes
from bunco_night.screens.console.phones import scoring_here
from bunco_night.screens.winners_pad import one_tablet_will_do
from tables.rules.limits import MOST_IN_A_HOME


class Link(NamedTuple):
    label: str
    url: str
    applies: bool = True
    # In view until play starts.
    for_setting_up: bool = False
    new_tab: bool = False


@until_the_room_changes
def menu_parts(scene: Scene) -> list[Part]:
    night = scene.night
    links = [link for link in _links(scene) if link.applies]
    setting_up = not night.announced and not night.finished
    in_view = tuple(link for link in links if setting_up and link.for_setting_up)
    folded = tuple(link for link in links if link not in in_view)
    return [
        Part("shortcuts", "console/menu.html", in_view or None),
        Part("menu", "console/menu.html", folded),
    ]


def _links(scene: Scene) -> list[Link]:
    party, night = scene.party, scene.night
    to_play, on_paper = not night.finished, not night.way.has_pads
    phones = party.has_phones
    pads_on_phones = phones and to_play and not on_paper
    in_a_hall = len(night.guests) > MOST_IN_A_HOME
    is_early = to_play and (not night.announced or night.announced.number == 1)

    def page(name: str, *arguments: str) -> str:
        return reverse(name, args=[party.host_token, *arguments])

    board = reverse("board", args=[party.guest_token])
    rules = reverse("admin:tables_party_change", args=[party.pk])
    blank_cards = page("sheet", "blank-cards")
    # With no phones it is the console's main button.
    on_one_screen = to_play and phones and one_tablet_will_do(night)
    cards = reverse("everyone", args=[party.scorekeeper_token])
    door = f"{page('links')}#door" if phones else reverse("door", args=[party.door_token])
    hosts_code = f"{page('links')}?host=shown#host"
    links = [
        Link("A break, or a message", page("news")),
        Link("What to set out", page("setting-out"), is_early, for_setting_up=True),
        Link("Open the board, for a TV", board, for_setting_up=True, new_tab=True),
        Link("Print blank cards", blank_cards, to_play and on_paper, for_setting_up=True),
        Link("The code for guests' phones", page("nights-code"), pads_on_phones),
        Link(
            "Let guests type their own cards",
            page("nights-code") if phones else cards,
            to_play and on_paper,
        ),
        Link(
            "Look up a guest's card", cards, not phones and not (to_play and on_paper), new_tab=True
        ),
        Link(*scoring_here(scene), applies=on_one_screen, new_tab=True),
        Link("Print the table signs", page("sheet", "signs"), to_play, for_setting_up=on_paper),
        Link(
            "Check guests in at the door",
            door,
            to_play and in_a_hall,
            for_setting_up=True,
            new_tab=not phones,
        ),
        Link("Money, and the total raised", page("money"), party.ledger.exists() or in_a_hall),
        Link("Sponsors and the board", page("emcee"), party.sponsors.exists() or in_a_hall),
        Link("Change rules and prizes", rules, for_setting_up=True),
        Link(f"Move this console to a {'tablet' if on_paper else 'phone'}", hosts_code, phones),
        Link("Links and QR codes", page("links"), phones and not on_paper),
        Link("Wi-Fi and address", page("connecting"), pads_on_phones),
        Link("History of changes", page("history")),
    ]
    if party.group:
        label = f"{party.group.name}: replies and the season"
        links.append(Link(label, reverse("group", args=[party.group_id]), for_setting_up=True))
    return [*links, Link("All your parties", reverse("admin:index"))]
