"""Finds the pages to look at, by trying every route on every kind of night.

This runs beside the server, on its database.
"""

import logging
import re
from collections import defaultdict
from datetime import date
from random import Random

from django.contrib.auth.models import User
from django.test import Client

from awards.services import reveal_awards
from bunco_night.admin.hosts import joining_url
from bunco_night.hosting.backups import back_up
from bunco_night.hosting.tickets import issue_ticket
from bunco_night.paper.sheets import SHEETS
from bunco_night.play.made_up_names import made_up_names
from scoring.rules.typed_cards import TypedCard
from scoring.services.paper_cards import call_round, finish_on_cards, type_cards
from scoring.services.rounds import end_early
from tests.routes import ROUTES, Linked, Route
from tests.seasons import night_file

FRIENDS = ["Mary-Elizabeth Featherstonehaugh", *made_up_names(10)]
HALL = [FRIENDS[0], *made_up_names(79)]
BENEFIT = {
    "group": "Friends of the hospice",
    "ledger": [{"what": "Raffle", "amount": "310.00"}, {"what": "Hall hire", "amount": "-200.00"}],
    "awards": [
        {"category": "most-buncos", "prize": {"amount": "10.00"}},
        {"category": "most-wins", "ties": "roll-off"},
        {"category": "final", "finalists": 4},
        {"category": "draw", "prize": {"gift": "Wine"}},
    ],
}
LARGE_PRINT = [
    Route(f"console/<token:token>/print/{name}/?large")
    for name, sheet in SHEETS.items()
    if sheet.has_large_print
]
# It needs the id of a content type, and only redirects.
NEVER_FOUND = "admin/r/<path:content_type_id>/<path:object_id>/"


def _nights(host):
    def night(guests=FRIENDS, **content):
        made = Linked.of(guests, owner=host, **content)
        made.first_member = made.party.group.members.first().pk
        return made

    rounds = night_file(FRIENDS, date(2099, 3, 5), Random(1))["rounds"]
    for scoring in ("rolls", "winners"):
        rules = {"scoring": scoring}
        finished = night(rules=rules, rounds=rounds, ended=True)
        finished.do(reveal_awards)
        playing = night(rules=rules)
        playing.play_round()
        playing.tap((1, 1), "bunco")
        playing.finish(1)
        yield from (finished, playing, night(rules=rules, seated=False))
    yield night(rules={"bell": "timer"})
    yield night(FRIENDS[:5], rules={"format": "singles"})

    waiting, called, typed = (night(rules={"scoring": "cards"}, seated=False) for _ in range(3))
    called.do(call_round, 1, 0)
    typed.do(type_cards, {typed.id(name): TypedCard(len(name) % 7, 3, 1) for name in FRIENDS})
    typed.do(finish_on_cards)
    yield from (waiting, called, typed)

    tied = night(HALL, **BENEFIT)
    tied.play_round()
    tied.do(end_early, 2)
    yield from (tied, night(HALL, **BENEFIT), night(HALL, seated=False, **BENEFIT))


def _path(route, night, host):
    """`Linked` takes every unnamed number for the party's."""
    numbers = {
        "groups/member/": night.first_member,
        "groups/night/": night.invitation.pk,
        "groups/": night.party.group_id,
        "admin/auth/user/": host.pk,
    }
    for start, number in numbers.items():
        if route.pattern.startswith(f"{start}<"):
            return night.url(Route(start + str(number) + route.pattern.partition(">")[2]))
    return night.url(route)


def _shapes(html):
    """The kinds of element on a page: each tag with its class. Words make no difference."""
    return set(re.findall(r'<(\w+)(?:[^<>]*?\sclass="([^"]*)")?', html))


def _fewest(pages):
    """Each route's fullest page, and then any that shows a kind of element not yet seen."""
    shapes = {path: kinds for of_a_route in pages.values() for path, kinds in of_a_route.items()}
    chosen = [max(of_a_route, key=lambda path: len(shapes[path])) for of_a_route in pages.values()]
    unseen = set().union(*shapes.values()).difference(*(shapes[path] for path in chosen))
    while unseen:
        chosen.append(max(shapes, key=lambda path: len(shapes[path] & unseen)))
        unseen -= shapes[chosen[-1]]
    return chosen


def find_pages():
    """Returns their paths, and the session of a host who may open them."""
    logging.disable()
    client = Client(SERVER_NAME="127.0.0.1")
    client.get(f"/laptop/open/{issue_ticket()}/")
    host = User.objects.get()
    nights, tried = list(_nights(host)), set()
    pages, found = defaultdict(dict), {NEVER_FOUND}
    for route in [*ROUTES, *LARGE_PRINT]:
        for night in nights:
            if (path := _path(route, night, host)) in tried:
                continue
            tried.add(path)
            response = client.get(path)
            if response.status_code != 404:
                found.add(route.pattern)
            if response.status_code == 405:
                break
            if response.status_code == 200 and b"<html" in response.content[:200]:
                pages[route][path] = _shapes(response.text)
    lost = [route.pattern for route in ROUTES if route.pattern not in found]
    assert not lost, f"Teach _path() to reach {lost}"

    paths = _fewest(pages)
    paths.append(f"/laptop/restore/?backup={back_up('stopped').name}")
    return paths, joining_url(User.objects.create_user("Bea")), client.session.session_key
