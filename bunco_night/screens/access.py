"""Secret links. Each opens one party to one role."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls.converters import IntConverter, StringConverter
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from tables.models.party import TOKEN_LENGTH
from tables.queries import party_with_link
from tables.rules.roles import Role

View = Callable[..., HttpResponse]
READ, WRITE = ("GET", "HEAD"), ("POST",)


class TokenConverter(StringConverter):
    regex = f"[0-9a-f]{{{TOKEN_LENGTH}}}"


class NumberConverter(IntConverter):
    """Short enough for any database's integers."""

    regex = "[0-9]{1,15}"


def link_for(role: Role, methods: tuple[str, ...] = READ) -> Callable[[View], View]:
    """Give the view the party that the URL's token opens to this role, or answer 404.

    The token is the only credential. With no cookie to forge a request with, CSRF does not apply.
    """

    def decorate(view: View) -> View:
        @csrf_exempt
        @require_http_methods(list(methods))
        @wraps(view)
        def checked(request: HttpRequest, token: str, **arguments: Any) -> HttpResponse:
            party = party_with_link(role, token)
            if party is None:
                raise Http404
            response = view(request, party, **arguments)
            response["Cache-Control"] = "no-store"
            return response

        return checked

    return decorate
