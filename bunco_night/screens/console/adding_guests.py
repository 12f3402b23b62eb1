"""The console's box for adding guests."""

from django.http import HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse

from bunco_night.play import ticket_lists
from bunco_night.play.arrivals import add_late_guests, add_listed_guests
from bunco_night.screens.console.buttons import Answer, button, go_to
from bunco_night.web.forms import Text
from bunco_night.web.pasted_lists import read_box, remarks_on, was_put_back
from bunco_night.web.refusals import changed
from tables.models import Party
from tables.services.guests import add_guests


@button(names=Text())
def add_guest(party: Party, names: str) -> Answer:
    found = read_box(names)
    remarks = remarks_on(found, reverse("act", args=[party.host_token, "put-back"]))
    # A lone latecomer's own page would leave the remarks unseen.
    added = (add_guests if remarks else add_late_guests)(party, found.names)
    if len(added.guests) == 1 and not added.guests[0].playing:
        return go_to("guest", party, added.guests[0].pk)
    context = {"text": added.summary, "remarks": remarks}
    return changed(HttpResponse(render_to_string("console/added.html", context)))


@button(name=Text())
def put_back(party: Party, name: str) -> Answer:
    added, _ = add_listed_guests(party, [name])
    return was_put_back(added.guests[0].name)


@button(key=Text())
def undo_upload(party: Party, key: str) -> Answer:
    ticket_lists.undo_upload(party, key)
    return go_to("guests", party)
