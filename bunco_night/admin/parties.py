from dataclasses import replace
from datetime import date
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.db.models import Count, Exists, OuterRef, QuerySet, Value
from django.db.models.functions import Coalesce
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.urls import URLPattern, path, reverse
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from msgspec import structs

from bunco_night.admin import party_page
from bunco_night.admin.guest_upload import upload_guests
from bunco_night.admin.owned import OpenToEveryHost
from bunco_night.admin.payouts import payouts_as_typed
from bunco_night.paper.spreadsheet import download
from bunco_night.party_file.exporting import export_party
from bunco_night.party_file.importing import import_party
from bunco_night.party_file.reading import CheckedParty, read_party_file
from bunco_night.party_file.replacing import night_in_its_group
from bunco_night.play.deleting import delete_party
from bunco_night.play.practice import start_practice
from bunco_night.web.access import host
from bunco_night.web.once import make_once
from bunco_night.web.plain_words import InPlainWords
from tables.models import Party
from tables.queries.deleted import deleted_parties
from tables.rules.refusal import Refusal


class UploadForm(InPlainWords, forms.Form):
    file = forms.FileField(label="Party file")


def console_url(party: Party) -> str:
    return reverse("console", args=[party.host_token])


def hosted_party(request: HttpRequest, pk: int) -> Party:
    return get_object_or_404(Party.objects.hosted_by(request.user), pk=pk)


def _upload(request: HttpRequest, checked: CheckedParty) -> HttpResponse:
    """A night that its group already has stays outside the season until the host says."""
    night = night_in_its_group(checked, host(request))
    if night:
        checked = replace(checked, item=structs.replace(checked.item, group=None))
    party = make_once(request, lambda: _import(request, checked))
    if night and not party.group:
        question = reverse("second-copy", args=[night.group_id])
        return redirect(f"{question}?night={night.pk}&copy={party.pk}")
    return redirect(console_url(party))


def _import(request: HttpRequest, checked: CheckedParty) -> Party:
    party, warnings = import_party(checked, host(request))
    for warning in warnings:
        messages.warning(request, warning)
    return party


@admin.register(Party)
class PartyAdmin(OpenToEveryHost, admin.ModelAdmin):
    list_display = ["party", "more"]
    list_display_links = None
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Party]:
        parties = Party.objects.hosted_by(request.user).alias(on=Coalesce("date", Value(date.min)))
        originals = parties.filter(name=OuterRef("name"), on=OuterRef("on"), pk__lt=OuterRef("pk"))
        counted_up = parties.annotate(Count("guests"), is_copy=Exists(originals))
        return counted_up.order_by("-created")

    def get_urls(self) -> list[URLPattern]:
        guarded = self.admin_site.admin_view
        return [
            path("practice/", guarded(self.practice), name="practice"),
            path("preset/", guarded(require_POST(party_page.pick_preset)), name="pick_preset"),
            path("upload/", guarded(self.upload), name="upload_party"),
            path("<number:pk>/download/", guarded(self.download), name="download_party"),
            path("<number:pk>/guest-list/", guarded(self.upload_guests), name="upload_guests"),
            path("<number:pk>/payouts/", guarded(self.payouts), name="payouts"),
            *super().get_urls(),
        ]

    @admin.display(ordering="name")
    def party(self, party: Party) -> str:
        return render_to_string("admin/party/listed.html", {"party": party})

    @admin.display(description="More")
    def more(self, party: Party) -> str:
        return format_html(
            '<a href="{}">Rules and awards</a> <a href="{}">Download</a> <a href="{}">Delete</a>',
            reverse("admin:tables_party_change", args=[party.pk]),
            reverse("admin:download_party", args=[party.pk]),
            reverse("admin:tables_party_delete", args=[party.pk]),
        )

    def add_view(
        self, request: HttpRequest, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        return party_page.new_party(request)

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if party := self.get_object(request, object_id):
            return party_page.change_party(request, party)
        # The admin says that it has gone, and leads back to the list.
        return super().change_view(request, object_id)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"title": "Your parties", "deleted": deleted_parties(request.user).exists()}
        return super().changelist_view(request, context)

    def delete_model(self, request: HttpRequest, obj: Party) -> None:
        delete_party(obj)

    def response_delete(self, request: HttpRequest, obj_display: str, obj_id: int) -> HttpResponse:
        self.message_user(request, f"Deleted {obj_display}.")
        return redirect("admin:tables_party_changelist")

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """The usual list would fetch every roll of the night."""
        return [], {}, set(), []

    @method_decorator(require_POST)
    def practice(self, request: HttpRequest) -> HttpResponse:
        return redirect(console_url(make_once(request, lambda: start_practice(host(request)))))

    @method_decorator(require_POST)
    def payouts(self, request: HttpRequest, pk: int) -> HttpResponse:
        """For the form as it stands, unsaved. A new party's `pk` is 0."""
        party = hosted_party(request, pk) if pk else Party()
        context = payouts_as_typed(*party_page.as_typed(request, party))
        return render(request, "admin/payouts.html", context)

    def upload_guests(self, request: HttpRequest, pk: int) -> HttpResponse:
        page = self.admin_site.each_context(request)
        return upload_guests(request, hosted_party(request, pk), page)

    def download(self, request: HttpRequest, pk: int) -> HttpResponse:
        party = hosted_party(request, pk)
        return download(party.name, "json", export_party(party), "application/json")

    def upload(self, request: HttpRequest) -> HttpResponse:
        form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
        if form.is_valid():
            try:
                return _upload(request, read_party_file(form.cleaned_data["file"]))
            except Refusal as refusal:
                form.add_error("file", str(refusal))
        context = {**self.admin_site.each_context(request), "title": "Upload a party", "form": form}
        return render(request, "admin/upload_party.html", context)
