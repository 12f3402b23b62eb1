"""The host's pages for handing a group to another computer, and taking it back."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from bunco_night.groups.access import FORM, her_group, host_only
from bunco_night.groups.forms import HostForm
from bunco_night.groups.group_file.exporting import export_group
from bunco_night.groups.group_file.importing import take_in
from bunco_night.groups.group_file.reading import read_group_file
from bunco_night.groups.group_file.rivals import Choice, disputed, disputes, settle_disputes
from bunco_night.groups.group_file.second_copies import Use, use_second_copy
from bunco_night.groups.timetable import today_for
from bunco_night.paper.spreadsheet import download
from bunco_night.web.access import host
from bunco_night.web.forms import Number, OneOf, read
from tables.models import Group, Party

MOST_NOTES = 10


class UploadForm(HostForm):
    file = forms.FileField(label="The group's file")


@her_group(FORM)
def group_file(request: HttpRequest, group: Group) -> HttpResponse:
    return _upload_page(request, "groups/group_file/file.html", group)


@host_only
def upload(request: HttpRequest) -> HttpResponse:
    return _upload_page(request, "groups/group_file/upload.html", None)


@her_group()
def download_group(request: HttpRequest, group: Group) -> HttpResponse:
    return download(f"{group} {today_for(group)}", "json", export_group(group), "application/json")


@her_group(FORM)
def choose_nights(request: HttpRequest, group: Group) -> HttpResponse:
    if request.method == "POST":
        sent = read(request.POST, night=Number(), choice=OneOf(Choice))
        _warn(request, settle_disputes(group, {sent["night"]: sent["choice"]}))
        return redirect("choose-nights", group.pk)
    if not (waiting := disputes(group)):
        return redirect("group", group.pk)
    return render(request, "groups/group_file/choose.html", {"group": group, "disputes": waiting})


@her_group(FORM)
def second_copy(request: HttpRequest, group: Group) -> HttpResponse:
    """Where an uploaded party leads, if its group has a night on that date."""
    named = read(request.GET, night=Number(), copy=Number())
    night = get_object_or_404(group.parties, pk=named["night"])
    copy = Party.objects.hosted_by(request.user).filter(group=None, pk=named["copy"]).first()
    if copy and request.method != "POST":
        context = {"group": group, "night": night, "copy": copy}
        return render(request, "groups/group_file/second_copy.html", context)
    if copy:
        use = read(request.POST, use=OneOf(Use))["use"]
        messages.success(request, use_second_copy(group, night, copy, use))
    return redirect("group", group.pk)


def _upload_page(request: HttpRequest, template: str, group: Group | None) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        with form.showing_refusals():
            imported = take_in(read_group_file(form.cleaned_data["file"]), host(request), group)
            messages.success(request, str(imported))
            _warn(request, imported.changes.notes)
            page = "choose-nights" if disputed(imported.group).exists() else "group"
            return redirect(page, imported.group.pk)
    return render(request, template, {"group": group, "form": form})


def _warn(request: HttpRequest, notes: list[str]) -> None:
    for note in filter(None, [*notes[:MOST_NOTES], " ".join(notes[MOST_NOTES:])]):
        messages.warning(request, note)
