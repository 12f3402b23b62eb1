"""Finds every kind of button from the routes. It runs beside the server, on its database."""

from collections import defaultdict
from itertools import count

from bs4 import BeautifulSoup
from django.contrib.auth.models import User
from django.test import Client

from tests.real_server import HOST_NAME
from tests.routes import ROUTES, Linked

BUTTONS = "button, input[type=submit]"
GUARD = b"double-tap.js"
SENDERS = {"method", "hx-post", "hx-get", "hx-confirm", "data-opens", "data-repeats"}
STAGES = {
    "playing": {},
    "unseated": {"seated": False},
    "winners": {"rules": {"scoring": "winners", "bell": "timer"}},
    "cards": {"seated": False, "rules": {"scoring": "cards"}},
    "finished": {},
}
# Its buttons stop the server, or swap its database.
LEFT_OUT = "laptop/"
_hosts = count()


def _evening(stage):
    host = User.objects.create(username=f"host{next(_hosts)}", is_staff=True)
    evening = Linked.of(owner=host, **STAGES[stage])
    if stage == "playing":
        evening.play_round()
        evening.tap((1, 1), "mini")
        evening.tap((2, 1), "one")
        evening.finish(2)
    if stage == "finished":
        evening.finish_early()
    client = Client(headers={"host": HOST_NAME})
    client.force_login(host)
    return evening, client


def fresh_page(stage, route):
    """The route's path for a new party, and its host's session."""
    evening, client = _evening(stage)
    return _path(evening, route), client.cookies["sessionid"].value


def _path(evening, route):
    pattern = route.pattern.replace("groups/<number:pk>", f"groups/{evening.party.group_id}")
    return evening.url(route._replace(pattern=pattern))


def kinds_of_button():
    """Where each kind is (a stage, a route and a position), and the pages with no guard."""
    places, unguarded = defaultdict(list), set()
    routes = [route for route in ROUTES if not route.pattern.startswith(LEFT_OUT)]
    for stage in STAGES:
        evening, client = _evening(stage)
        for route in routes:
            page = client.get(_path(evening, route))
            for position, button in enumerate(_buttons_on(page)):
                places[_kind_of(button)].append((stage, route, position))
                if GUARD not in page.content:
                    unguarded.add(route.pattern)
    return places, unguarded


def _buttons_on(page):
    is_a_whole_page = page.status_code == 200 and b"<html" in page.getvalue()
    return BeautifulSoup(page.text, "html.parser").select(BUTTONS) if is_a_whole_page else []


def _kind_of(button):
    """What could get a tap past the guard: what holds the button, and what carries out its tap."""
    around = [button, *button.parents]
    holders = {each.name for each in around} & {"dialog", "form", "input"}
    attributes = {name for each in around for name in each.attrs} & SENDERS
    return " ".join(sorted(holders | attributes))
