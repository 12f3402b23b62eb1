"""What differs for every request: who is asking, whether it can be saved, and a page's extras."""

from collections.abc import Callable
from functools import cache

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.functional import SimpleLazyObject

from bunco_night.browser_edition.saved_files import note_download
from bunco_night.web.access import READ
from bunco_night.web.refusals import refused
from tables.models import Party
from tables.rules.refusal import Refusal
from tables.rules.roles import Role

_View = Callable[[HttpRequest], HttpResponse]

_NOT_SAVED = {
    "full": "This device's storage is full, so that was not saved. Free some space, and try again.",
    "failed": "This browser would not store that, so it was not saved. Try again.",
}
# Each of these has links to all the rest.
_HOSTS_PAGES = ("admin/", "console/", "groups/")


def on_this_device(get_response: _View) -> _View:
    def respond(request: HttpRequest) -> HttpResponse:
        _let_the_host_in(request)
        if trouble := request.headers.get("Storage-Trouble"):
            return _not_saved(request, trouble)
        response = get_response(request)
        if response.has_header("Content-Disposition"):
            note_download(request)
        else:
            _add_extras(request, response)
        return response

    return respond


def _let_the_host_in(request: HttpRequest) -> None:
    """Whoever holds the device is the host, but another site's form may not act for them."""
    referrer = request.headers.get("Referer", "")
    if request.method not in READ and not referrer.startswith(f"{settings.PUBLIC_URL}/"):
        raise PermissionDenied
    # A CSRF cookie would not outlive the worker, and an open form must.
    request.csrf_processing_done = True  # type: ignore[attr-defined]
    request.user = SimpleLazyObject(lambda: User.objects.earliest("pk"))  # type: ignore[assignment]


def _not_saved(request: HttpRequest, trouble: str) -> HttpResponse:
    response = refused(request, Refusal(_NOT_SAVED[trouble]))
    # Not a refusal's status, or a pad would give up its taps.
    response.status_code = 503
    _add_extras(request, response)
    return response


def _add_extras(request: HttpRequest, response: HttpResponse) -> None:
    if "HX-Request" in request.headers or "text/html" not in response.get("Content-Type", ""):
        return
    head, end_of_head, rest = response.text.partition("</head>")
    if end_of_head:
        body_tag, _, body = rest.partition(">")
        way_back = "" if _leads_to_the_hosts_pages(body) else _way_back(request)
        response.content = f"{head}{_head()}</head>{body_tag}>{way_back}{body}"


@cache
def _head() -> str:
    return render_to_string("device/head.html")


def _leads_to_the_hosts_pages(body: str) -> bool:
    home = reverse("home")
    return any(f'href="{home}{start}' in body for start in _HOSTS_PAGES)


def _way_back(request: HttpRequest) -> str:
    """Opened from the Home Screen, a page has no Back button and no address bar."""
    token = request.resolver_match and request.resolver_match.kwargs.get("token")
    any_link = Q(*((f"{role}_token", token) for role in Role), _connector=Q.OR)
    party = Party.objects.filter(any_link).first() if token else None
    return render_to_string("device/way_back.html", {"party": party})
