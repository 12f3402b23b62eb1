"""Getting phones connected: the Wi-Fi's code, and which of the laptop's addresses codes carry."""

from django.http import HttpRequest, HttpResponse

from bunco_night.hosting import addresses
from bunco_night.hosting.adapters import connected_adapters
from bunco_night.live.screen import Scene
from bunco_night.screens.codes import wifi
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.console.phones import only_with_phones
from bunco_night.web.access import WRITE, link_for
from bunco_night.web.forms import Flag, Text, read
from bunco_night.web.refusals import changed, done
from tables.models import Party
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services.wifi import remove_wifi, set_wifi


@link_for(Role.HOST)
@only_with_phones
def connecting_page(request: HttpRequest, party: Party) -> HttpResponse:
    adapters = connected_adapters() if addresses.can_pick_address() else []
    picked = addresses.picked_address()
    return console_page(
        request,
        "console/connecting.html",
        Scene(party),
        wifi=wifi(party),
        address=addresses.public_url(),
        known_cause=addresses.why_unreachable(),
        adapters=adapters,
        picked=picked if any(adapter.address == picked for adapter in adapters) else "",
    )


@link_for(Role.HOST, WRITE)
def save_wifi(request: HttpRequest, party: Party) -> HttpResponse:
    sent = read(request.POST, name=Text(), password=Text(), remove=Flag())
    if sent["remove"]:
        return done(request, remove_wifi(party))
    return done(request, set_wifi(party, sent["name"], sent["password"]))


@link_for(Role.HOST, WRITE)
def pick_address(request: HttpRequest, party: Party) -> HttpResponse:
    if not addresses.can_pick_address():
        raise Refusal("The address was fixed when Bunco Night was started.")
    addresses.pick_address(read(request.POST, address=Text())["address"])
    return done(request, f"The codes now lead to {addresses.public_url()}.")


@link_for(Role.HOST)
def has_address_changed(request: HttpRequest, party: Party) -> HttpResponse:
    """Polled by a page that shows codes but has no stream."""
    response = HttpResponse()
    return response if request.GET.get("was") == addresses.public_url() else changed(response)
