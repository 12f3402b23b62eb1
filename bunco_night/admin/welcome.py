"""The front page, and the form that makes the first host."""

from django.contrib.auth import login
from django.contrib.auth.forms import UserCreationForm
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare

from bunco_night.hosting.first_host import welcome_token
from bunco_night.web.plain_words import InPlainWords


class _FirstHostForm(InPlainWords, UserCreationForm):
    pass


def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_staff:
        return redirect("admin:index")
    return render(request, "home.html", {"needs_a_host": welcome_token() is not None})


@transaction.atomic
def first_host(request: HttpRequest, token: str) -> HttpResponse:
    expected = welcome_token()
    if expected is None:
        return redirect("admin:index")
    if not constant_time_compare(token, expected):
        raise Http404
    form = _FirstHostForm(request.POST or None)
    if not form.is_valid():
        return render(request, "welcome.html", {"form": form})
    form.instance.is_staff = form.instance.is_superuser = True
    login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
    return redirect("admin:index")
