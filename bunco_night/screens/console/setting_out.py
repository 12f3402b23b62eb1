"""The console's page for a room that has never played."""

from django.http import HttpRequest, HttpResponse

from awards.rules.sponsors import Showing
from bunco_night.live.screen import Scene
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.emcee import before_the_first_bell, showing_now
from bunco_night.web.access import link_for
from scoring.rules.setting_out import things_to_set_out
from tables.models import Party
from tables.rules.roles import Role


@link_for(Role.HOST)
def setting_out_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    return console_page(
        request,
        "console/setting_out.html",
        scene,
        things=things_to_set_out(scene.night, phones=party.has_phones),
        can_show_rules=before_the_first_bell(scene.night),
        rules_are_shown=showing_now(scene) is Showing.RULES,
    )
