from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from bunco_night.browser_edition.saved_files import all_files, file_for
from bunco_night.screens.paper_cards.calling import calling_if_in_play
from bunco_night.web.access import link_for
from scoring.queries.nights import load_night
from tables.models import Party
from tables.rules.roles import Role


def device(request: HttpRequest) -> HttpResponse:
    return render(request, "device/device.html", {"files": all_files()})


@link_for(Role.HOST)
def last_saved(request: HttpRequest, party: Party) -> HttpResponse:
    return render(request, "device/last_saved.html", {"file": file_for(party)})


@link_for(Role.HOST)
def save_file(request: HttpRequest, party: Party) -> HttpResponse:
    return redirect(file_for(party).url)


@link_for(Role.HOST)
def next_step(request: HttpRequest, party: Party) -> HttpResponse:
    shown = calling_if_in_play(load_night(party), reverse("act", args=[party.host_token, "call"]))
    return render(request, "device/next_step.html", {"party": party, "calling": shown})


def first_steps(request: HttpRequest) -> dict[str, Callable[[], bool]]:
    """A context processor. Only a template that asks pays for the query."""
    return {"has_a_real_party": lambda: Party.objects.filter(practice=False).exists()}
