"""Hosts reach their groups by signing in. Members have two links, each to its own pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_http_methods

from bunco_night.web.access import FORM as FORM
from bunco_night.web.access import READ, Decorator, View, secret_link
from tables.models import CancelledNight, Group, Invitation, KittyLine, Member, Party
from tables.rules.refusal import Refusal


def host_only(view: View) -> View:
    signed_in: View = admin.site.admin_view(view)
    return signed_in


def _theirs(rows: Callable[[QuerySet[Group]], QuerySet], methods: tuple[str, ...]) -> Decorator:
    def decorate(view: View) -> View:
        @host_only
        @require_http_methods(list(methods))
        @wraps(view)
        def checked(request: HttpRequest, pk: int, **arguments: Any) -> HttpResponse:
            found = get_object_or_404(rows(Group.objects.hosted_by(request.user)), pk=pk)
            return view(request, found, **arguments)

        return checked

    return decorate


def her_group(methods: tuple[str, ...] = READ) -> Decorator:
    return _theirs(lambda groups: groups, methods)


def kept_group(methods: tuple[str, ...] = READ) -> Decorator:
    """For what only a group's keeper may do."""

    def decorate(view: View) -> View:
        @her_group(methods)
        @wraps(view)
        def checked(request: HttpRequest, group: Group) -> HttpResponse:
            if not is_keeper(request, group):
                raise Refusal(f"Only {group.owner or 'its keeper'} can do that to {group}.")
            return view(request, group)

        return checked

    return decorate


def is_keeper(request: HttpRequest, group: Group) -> bool:
    return Group.objects.kept_by(request.user).contains(group)


def kitty_line(methods: tuple[str, ...]) -> Decorator:
    return _theirs(lambda groups: KittyLine.objects.filter(group__in=groups), methods)


def her_member(methods: tuple[str, ...] = READ) -> Decorator:
    return _theirs(lambda groups: Member.objects.filter(group__in=groups), methods)


def her_night(methods: tuple[str, ...] = READ) -> Decorator:
    return _theirs(lambda groups: _invitations().filter(party__group__in=groups), methods)


def any_of_their_nights(methods: tuple[str, ...] = READ) -> Decorator:
    """Also a party that joined its group unplanned, whose invitation is a blank one, not stored."""

    def decorate(view: View) -> View:
        @_theirs(lambda groups: Party.objects.filter(group__in=groups), methods)
        @wraps(view)
        def checked(request: HttpRequest, party: Party) -> HttpResponse:
            planned = _invitations().filter(party=party).first()
            return view(request, planned or Invitation(party=party))

        return checked

    return decorate


def rsvp_link(methods: tuple[str, ...] = READ) -> Decorator:
    def decorate(view: View) -> View:
        @secret_link(_night_with_link, methods)
        @wraps(view)
        def checked(
            request: HttpRequest, night: Invitation | CancelledNight, **arguments: Any
        ) -> HttpResponse:
            if isinstance(night, CancelledNight):
                return render(request, "groups/cancelled.html", {"night": night}, status=410)
            return view(request, night, **arguments)

        return checked

    return decorate


season_link = secret_link(lambda token: Group.objects.filter(season_token=token).first())


def _night_with_link(token: str) -> Invitation | CancelledNight | None:
    planned = _invitations().filter(token=token).first()
    return planned or CancelledNight.objects.filter(token=token).first()


def _invitations() -> QuerySet[Invitation]:
    return Invitation.objects.exclude(party__group=None).select_related("party__group", "hostess")
