"""Adding guests from a file, after a look at what was read.

The file stays in the browser's own file box, and is sent again with each preview and with Add.
"""

import hashlib
import io
from dataclasses import dataclass
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from bunco_night.guest_lists.columns import Unclear
from bunco_night.guest_lists.files import open_sheets
from bunco_night.guest_lists.reading import GuestList, read_guests
from bunco_night.play.arrivals import add_listed_guests
from tables.models import Party
from tables.rules.limits import MAX_GUEST_LIST_BYTES
from tables.rules.names import counted, told_apart
from tables.rules.refusal import Refusal
from tables.services.guests import check_room_for, shared_names
from tables.services.revisions import lock


@dataclass
class Option:
    name: str
    cause: str
    label: str
    ticked: bool


class Preview:
    def __init__(self, request: HttpRequest, party: Party) -> None:
        self.posted = request.POST
        files = request.FILES.getlist("file")
        self.content = files[0].read(MAX_GUEST_LIST_BYTES + 1) if files else b""
        self.taken = list(party.guests.values_list("name", flat=True))
        # Ticks made for another file do not apply, and a second click on Add must not add again.
        self.digest = f"{hashlib.sha256(self.content).hexdigest()}-{len(self.taken)}"
        self.seen = self.posted.get("digest") == self.digest
        self.options: list[Option] = []

    def read(self) -> GuestList:
        wanted = self.posted.getlist("column") if self.seen else []
        found = read_guests(open_sheets(io.BytesIO(self.content)), wanted)
        if self._ticked("only_coming", found.doubtful, "Leave them out", at_first=True):
            found = found.only_coming()
        if self._ticked("each_ticket", found.spare_tickets, "Add a guest for each of them"):
            found = found.each_ticket()
        new = found.only_new(self.taken)
        known = len(found.guests) - len(new.guests)
        cause = f"The party already has {counted(known, 'name')} from this list." * bool(known)
        same_list = known * 2 > min(len(found.guests), len(self.taken))
        if self._ticked("only_new", cause, "Add only the new names", at_first=same_list):
            found = new
        check_room_for(len(self.taken) + len(found.guests))
        return found

    def _ticked(self, name: str, cause: str, label: str, *, at_first: bool = False) -> bool:
        if not cause:
            return False
        offered = self.seen and name in self.posted.getlist("offered")
        self.options.append(
            Option(name, cause, label, name in self.posted if offered else at_first)
        )
        return self.options[-1].ticked

    def context(self) -> dict[str, Any]:
        try:
            found = self.read()
        except Unclear as unclear:
            return {"preview": self, "problem": unclear, "columns": unclear.columns}
        except Refusal as refusal:
            return {"preview": self, "problem": refusal}
        names = told_apart(found.names, self.taken)
        return {
            "preview": self,
            "found": found,
            "columns": found.columns if len(found.columns) > 1 else (),
            "names": names,
            "advice": shared_names([n for n, o in zip(names, found.names, strict=True) if n != o]),
        }


def upload_guests(request: HttpRequest, party: Party, page: dict[str, Any]) -> HttpResponse:
    if request.method != "POST":
        context = {**page, "title": f"Add guests to {party.name}", "party": party}
        return render(request, "admin/guest_upload.html", context)
    context = Preview(request, party).context()
    if "add" in request.POST and "found" in context and context["preview"].seen:
        try:
            _add(request, party, context["preview"], context["found"])
        except Refusal as refusal:
            context = {"preview": context["preview"], "problem": refusal}
        else:
            return HttpResponseClientRedirect(reverse("console", args=[party.host_token]))
    return render(request, "admin/guest_preview.html", context)


@transaction.atomic
def _add(request: HttpRequest, party: Party, preview: Preview, found: GuestList) -> None:
    lock(party)
    if party.guests.count() != len(preview.taken):
        raise Refusal("The party's guests have just changed. Choose the file again.")
    added, advice = add_listed_guests(party, found.names)
    messages.success(request, f"Added {counted(len(added.guests), 'guest')}. {advice}")
