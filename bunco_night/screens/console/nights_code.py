"""The one code that every guest scans, on the host's own screen."""

from django.http import HttpRequest, HttpResponse
from django.urls import reverse

from bunco_night.hosting.addresses import public_url
from bunco_night.live.screen import Scene
from bunco_night.screens.codes import board_code_scores, nights_code, wifi
from bunco_night.screens.console.buttons import button
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.console.phones import only_with_phones, phones_choice
from bunco_night.screens.console.screen import connection_check
from bunco_night.screens.section_pad import sections_to_score
from bunco_night.screens.winners_pad import one_tablet_will_do
from bunco_night.web.access import link_for
from bunco_night.web.forms import Flag
from tables.models import Party
from tables.rules.roles import Role
from tables.services.links import choose_board_code


@link_for(Role.HOST)
@only_with_phones
def nights_code_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    fits = one_tablet_will_do(scene.night)
    sections = public_url(reverse("sections", args=[party.scorekeeper_token]))
    return console_page(
        request,
        "console/nights_code.html",
        scene,
        wifi=wifi(party),
        phones_choice=phones_choice(party).html,
        connection=connection_check(),
        address=public_url(),
        everyone=nights_code(party),
        on_the_board=board_code_scores(scene),
        room=public_url(reverse("room-pad", args=[party.scorekeeper_token])) if fits else "",
        sections=sections if sections_to_score(scene.night) else "",
    )


@button(scores=Flag())
def board_code(party: Party, scores: bool) -> str:
    return choose_board_code(party, scores=scores)
