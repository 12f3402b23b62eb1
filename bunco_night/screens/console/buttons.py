"""How a console button reaches its action: by its name in the URL, with its form read."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from django import forms
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.html import format_html
from django_htmx.http import HttpResponseClientRedirect

from bunco_night.web.access import WRITE, link_for
from bunco_night.web.forms import read
from bunco_night.web.refusals import done
from scoring.rules.card_rounds import kept_off_cards
from scoring.rules.night import Night
from scoring.services.writing import lock_night
from tables.models import Party
from tables.rules.names import listed
from tables.rules.roles import Role

# What to tell the host, or the page to go to.
Answer = str | HttpResponse


class HasValues(Protocol):
    @property
    def values(self) -> QueryDict: ...


class Press(NamedTuple):
    values: QueryDict


Action = Callable[[Party, HasValues], Answer]
ACTIONS: dict[str, Action] = {}


def action(function: Action) -> Action:
    ACTIONS[function.__name__.replace("_", "-")] = function
    return function


def button(**fields: forms.Field) -> Callable[[Callable[..., Answer]], Action]:
    """Register a function that takes the party, and the values of these fields by name."""

    def register(function: Callable[..., Answer]) -> Action:
        def pressed(party: Party, posted: HasValues) -> Answer:
            return function(party, **read(posted.values, **fields))

        pressed.__name__ = function.__name__
        return action(pressed)

    return register


@link_for(Role.HOST, WRITE)
def act(request: HttpRequest, party: Party, name: str) -> HttpResponse:
    if name not in ACTIONS:
        raise Http404
    before = lock_night(party)
    answer = ACTIONS[name](party, Press(request.POST))
    if not isinstance(answer, str):
        return answer
    return done(request, _and_what_stands(party, before, answer) if before.typed else answer)


def _and_what_stands(party: Party, before: Night, said: str) -> str:
    """A correction that changes no card must not look as if it had."""
    guests = kept_off_cards(before, lock_night(party))
    if not guests:
        return said
    names = listed([before.name(guest) for guest in guests])
    card = f"{reverse('grid', args=[party.host_token])}#card-{guests[0]}"
    words = '{} The typed card of {} stands. <a href="{}">Change the card</a>'
    return format_html(words, said, names, card)


def go_to(page: str, party: Party, *arguments: int) -> HttpResponse:
    return HttpResponseClientRedirect(reverse(page, args=[party.host_token, *arguments]))
