"""Signing in again without leaving the page, so that nothing typed is lost. See sign-in.js."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django_htmx.middleware import HtmxDetails

from bunco_night.web.plain_words import SignInForm


def interrupted(request: HttpRequest) -> HttpResponse | None:
    """The answer to a visitor who is not signed in, where a redirect would lose their work."""
    if HtmxDetails(request):
        return HttpResponseForbidden()
    # Only our own pages have this token, which the middleware has checked by now.
    if "csrfmiddlewaretoken" not in request.POST or any("password" in n for n in request.POST):
        return None
    typed = [(name, value) for name, values in request.POST.lists() for value in values]
    context = {"title": "Sign in to carry on", "typed": typed}
    return render(request, "admin/interrupted.html", context, status=403)


@sensitive_post_parameters()
@never_cache
def sign_in_again(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request, request.POST or None)
    if not form.is_valid():
        return render(request, "admin/sign_in_again.html", {"form": form})
    login(request, form.get_user())
    return HttpResponse(status=204)
