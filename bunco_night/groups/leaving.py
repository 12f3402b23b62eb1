from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django_htmx.http import HttpResponseClientRedirect


def done_here(request: HttpRequest, said: str, url: str) -> HttpResponse:
    """The reply to a button that does away with its own page."""
    messages.success(request, said)
    return HttpResponseClientRedirect(url)
