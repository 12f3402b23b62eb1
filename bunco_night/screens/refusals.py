"""How a refusal or an error is shown, the same way everywhere."""

from collections.abc import Callable

from django.db import DatabaseError, IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from bunco_night.hosting.database import trouble_in_words
from tables.models import Party
from tables.rules.refusal import Refusal


class RefusalMiddleware:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        return self.get_response(request)

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Refusal):
            return refused(request, error)
        if isinstance(error, Party.DoesNotExist):
            return not_found(request, error)
        if isinstance(error, DatabaseError) and not isinstance(error, IntegrityError):
            return _problem(request, 503, "Nothing was saved", trouble_in_words(error))
        return None


def done(request: HttpRequest, said: str = "") -> HttpResponse:
    """The reply to a button: a short notice, and a nudge for the page to refresh itself."""
    response = render(request, "notice.html", {"text": said})
    response["HX-Trigger"] = "changed"
    return response


def refused(request: HttpRequest, refusal: Refusal, *, catch_up: bool = False) -> HttpResponse:
    response = _problem(request, 409, "That cannot be done", str(refusal))
    if catch_up:
        response["HX-Trigger"] = "changed"
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "The request was too large, or it used an address that this server does not answer to."
    return _problem(request, 400, "That did not work", text)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "Your account cannot do that. Ask whoever set up Bunco Night."
    return _problem(request, 403, "Not for this account", text)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    text = "This link is mistyped, or it has been replaced. Scan the sign again, or ask the host."
    return _problem(request, 404, "No party here", text)


def server_error(request: HttpRequest) -> HttpResponse:
    text = "Scores already entered are safe. Try again; the laptop's terminal has the details."
    return _problem(request, 500, "Something went wrong", text)


def _problem(request: HttpRequest, status: int, title: str, text: str) -> HttpResponse:
    # Not request.htmx: a bad Host header is refused before that middleware runs.
    if "HX-Request" not in request.headers:
        return render(request, "problem.html", {"title": title, "text": text}, status=status)
    response = render(request, "notice.html", {"text": text, "refused": True}, status=status)
    response["HX-Retarget"], response["HX-Reswap"] = "#notice", "innerHTML"
    response["HX-Reselect"] = ".notice"
    return response
