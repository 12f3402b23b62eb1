"""The page of deleted parties and groups."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from bunco_night.play import deleting
from bunco_night.web.access import host
from bunco_night.web.forms import Number, Text, read
from tables.queries.deleted import deleted_groups, deleted_parties


class _Kind(NamedTuple):
    deleted: Callable[[Any], QuerySet]
    bring_back: Callable[[Any], None]
    erase: Callable[[Any], None]
    home: str


_KINDS = {
    "party": _Kind(deleted_parties, deleting.bring_back_party, deleting.erase_party, "admin:index"),
    "group": _Kind(deleted_groups, deleting.bring_back_group, deleting.erase_group, "groups"),
}


def deleted_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request, **read(request.POST, kind=Text(), id=Number(), erase=Text()))
    deleted = [(name, row) for name, kind in _KINDS.items() for row in kind.deleted(host(request))]
    context = admin.site.each_context(request) | {"title": "Deleted", "deleted": deleted}
    return render(request, "admin/deleted.html", context)


def _act(request: HttpRequest, kind: str, id: int, erase: str) -> HttpResponse:
    row = _KINDS[kind].deleted(host(request)).filter(pk=id).first() if kind in _KINDS else None
    if row is None:
        messages.info(request, "That has already been dealt with.")
    elif erase:
        messages.success(request, f"{row} is gone for good.")
        _KINDS[kind].erase(row)
    else:
        _KINDS[kind].bring_back(row)
        messages.success(request, f"{row} is back.")
        return redirect(_KINDS[kind].home)
    return redirect("admin:deleted")
