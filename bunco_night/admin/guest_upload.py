"""Adding guests from a file, after a look at what it would change.

The file stays in the browser's own file box, and is sent again with each preview and with Add.
"""

import hashlib
import io
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from awards.queries import load_purse
from awards.rules.pot import in_currency
from bunco_night.admin.list_form import ListForm
from bunco_night.admin.list_form import Option as Option
from bunco_night.guest_lists.changes import Changes, Kind, Use
from bunco_night.guest_lists.columns import Unclear, possible_columns
from bunco_night.guest_lists.files import open_sheets
from bunco_night.guest_lists.headings import heading_key
from bunco_night.guest_lists.in_words import changes_in_words
from bunco_night.guest_lists.listings import headings_of
from bunco_night.guest_lists.reading import GuestList
from bunco_night.play import ticket_lists
from tables.models import Party
from tables.rules.limits import MAX_GUEST_LIST_BYTES
from tables.rules.names import counted, unnumbered
from tables.rules.refusal import Refusal
from tables.services.guests import check_room_for, shared_names
from tables.services.writing import writing

_USES = {
    Use.NEWER_COPY: "A newer copy. Bring the party into line with it",
    Use.MORE_NAMES: "More names. Add the new ones, and take nobody off",
    Use.ANOTHER_LIST: "Other people. Add them all",
}


class Preview:
    def __init__(self, request: HttpRequest, party: Party) -> None:
        files = request.FILES.getlist("file")
        self.party = party
        self.content = files[0].read(MAX_GUEST_LIST_BYTES + 1) if files else b""
        # Ticks made for another file do not apply.
        self.digest = hashlib.sha256(self.content).hexdigest()
        self.seen = request.POST.get("digest") == self.digest
        self.posted = request.POST if self.seen else QueryDict()
        self.form: ListForm | None = None

    def read(self) -> GuestList:
        columns = possible_columns(open_sheets(io.BytesIO(self.content)))
        headings = {key for column in columns for key in column.heading_keys if key}
        first_rows = {
            heading_key(cell) for column in columns for cell in column.rows[0].cells[:200]
        }
        last = ticket_lists.remembered_choices(self.party, headings or first_rows, headings)
        self.form = ListForm(columns, self.posted, last)
        return self.form.read()

    def context(self) -> dict[str, Any]:
        try:
            return {"preview": self, **self._about(self.read())}
        except Refusal as refusal:
            return {"preview": self, "problem": refusal, "unclear": isinstance(refusal, Unclear)}

    def apply(self) -> tuple[Changes, ticket_lists.Applied]:
        found = self.read()
        assert self.form
        with writing(self.party):
            # Also keeps a second click on Add from adding again.
            if self.posted.get("party") != self.party_digest:
                raise Refusal("The party's guests have changed since you looked. Look again.")
            use = self._use(found) or Use.ANOTHER_LIST
            changes = ticket_lists.compare(self.party, found, use).changes()
            headings, choices = headings_of(found), self.form.choices
            return changes, ticket_lists.apply_list(self.party, changes, headings, choices)

    def _about(self, found: GuestList) -> dict[str, Any]:
        party, use = self.party, self._use(found)
        changes = ticket_lists.compare(party, found, use or Use.ANOTHER_LIST).changes()
        names = changes.new_names
        leaving = sum(bool(each.before.name and not each.after.name) for each in changes.tickets)
        check_room_for(party.guests.count() + len(names) - leaving)
        money = partial(in_currency, currency=load_purse(party).currency)
        taken = ticket_lists.taken_before_and_after(party, changes)
        return {
            "found": found,
            "uses": [(each, label, each is use) for each, label in _USES.items() if use],
            "use_chosen": self._chosen_use(),
            "names": names,
            "summary": changes.summary,
            "only_adds": names and list(changes.by_kind) == [Kind.NEW],
            "changes": list(changes_in_words(changes, money).items()),
            "taken": [money(each) for each in taken if any(taken)],
            "advice": shared_names(
                [n for n in names if n != unnumbered(n) and n not in found.names]
            ),
        }

    def _use(self, found: GuestList) -> Use | None:
        return self._chosen_use() or ticket_lists.likeliest_use(self.party, found)

    def _chosen_use(self) -> Use | None:
        """Until the host chooses, it follows from how the list is read."""
        sent = self.posted.get("use")
        return next((use for use in Use if use == sent != self.posted.get("use_guessed")), None)

    @property
    def party_digest(self) -> str:
        names = list(self.party.guests.values_list("name", flat=True))
        state = ascii([names, self.party.ticket_lists.count()])
        return hashlib.sha256(state.encode()).hexdigest()


def upload_guests(request: HttpRequest, party: Party, page: dict[str, Any]) -> HttpResponse:
    if request.method != "POST":
        context = {**page, "title": f"Add guests to {party.name}", "party": party}
        context["last_upload"] = ticket_lists.last_upload(party)
        return render(request, "admin/guest_upload.html", context)
    preview, refused = Preview(request, party), {}
    if "add" in request.POST and preview.seen:
        try:
            _say_what_changed(request, party, *preview.apply())
            return HttpResponseClientRedirect(reverse("console", args=[party.host_token]))
        except Refusal as refusal:
            refused = {"problem": refusal}
    return render(request, "admin/guest_preview.html", refused | preview.context())


def _say_what_changed(
    request: HttpRequest, party: Party, changes: Changes, applied: ticket_lists.Applied
) -> None:
    said = f"Updated the list: {changes.summary or 'nothing has changed'}."
    if applied.added.guests and list(changes.by_kind) == [Kind.NEW]:
        said = f"Added {counted(len(applied.added.guests), 'guest')}."
    last = ticket_lists.last_upload(party) if changes.summary else None
    context = {"party": party, "said": f"{said} {applied.advice}", "last_upload": last}
    messages.success(request, render_to_string("parts/undo_upload.html", context))
