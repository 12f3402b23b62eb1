"""The host's pages for bringing in a group's past."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string

from bunco_night.groups.access import FORM, her_group
from bunco_night.groups.past.forms import (
    CarriedSheetForm,
    NearNamesForm,
    OldRecordForm,
    PastNightForm,
    Pointings,
    SheetForm,
)
from bunco_night.groups.past.layout import FIGURES
from bunco_night.groups.past.preview import preview
from bunco_night.groups.past.reading import PastResults, Routine, read_blocks
from bunco_night.groups.past.records import add_old_record, remove_old_record
from bunco_night.groups.past.storing import add_results, start_past_night
from bunco_night.groups.past.undoing import undo_import
from bunco_night.groups.timetable import today_for
from bunco_night.paper.spreadsheet import csv_download
from bunco_night.web.access import WRITE
from bunco_night.web.forms import Number, read
from bunco_night.web.refusals import done
from tables.models import Group
from tables.rules.members import Membership
from tables.rules.refusal import Refusal


@her_group(FORM)
def past_results(request: HttpRequest, group: Group) -> HttpResponse:
    """Choosing a sheet, answering for what it does not say, and agreeing to the preview."""
    if request.method != "POST":
        return _first_page(request, group, SheetForm())
    upload = SheetForm(request.POST, request.FILES)
    carried = CarriedSheetForm(upload.as_carried() if upload.is_valid() else request.POST)
    if "sheet" in carried.errors:
        return _first_page(request, group, upload)
    try:
        pointings = Pointings(carried.blocks(), request.POST)
    except Refusal as refusal:
        return _first_page(request, group, SheetForm(), refusal=refusal)
    shown = {"carried": carried, "pointings": pointings}
    try:
        results = read_blocks(pointings.blocks, carried.answers, today_for(group))
    except Refusal as refusal:
        questions = carried.questions(refusal)
        return _page(request, "preview", group, problem=refusal, questions=questions, **shown)
    return _preview(request, group, results, questions=carried.questions(None), **shown)


def _first_page(request: HttpRequest, group: Group, form: SheetForm, **more: Any) -> HttpResponse:
    return _page(request, "results", group, form=form, latest=group.results_imports.last(), **more)


def _preview(
    request: HttpRequest, group: Group, results: PastResults, **shown: Any
) -> HttpResponse:
    found = preview(group, results, replace=True)
    form = NearNamesForm(found.questions, request.POST if "agreed" in request.POST else None)
    form.initial = request.POST.dict()
    keeps = "keep" in request.POST
    if form.is_valid():
        with form.showing_refusals():
            add_results(group, results, form.same_as, replace=not keeps)
            latest = group.results_imports.last()
            said = f"Last import: {latest.summary}." if latest else "Nothing needed adding."
            context = {"group": group, "said": said, "latest": latest}
            messages.success(request, render_to_string("groups/past/undo.html", context))
            return redirect("group", group.pk)
    routine = [note for note in found.notes if isinstance(note, Routine)]
    shown |= {"notes": found.notes[: len(found.notes) - len(routine)], "routine": routine}
    return _page(request, "preview", group, form=form, preview=found, keeps=keeps, **shown)


@her_group(WRITE)
def undo_results(request: HttpRequest, group: Group) -> HttpResponse:
    return done(request, undo_import(group, read(request.POST, upload=Number())["upload"]))


@her_group()
def blank_sheet(request: HttpRequest, group: Group) -> HttpResponse:
    regulars = group.members.filter(membership=Membership.REGULAR).order_by("name")
    headings = ["Date", "Name", *map(str.capitalize, FIGURES)]
    return csv_download(f"{group} past results", [headings, *(["", m.name] for m in regulars)])


@her_group(FORM)
def past_night(request: HttpRequest, group: Group) -> HttpResponse:
    form = PastNightForm(group, request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            return redirect("grid", start_past_night(group, **form.cleaned_data).host_token)
    return _page(request, "night", group, form=form)


@her_group(FORM)
def old_records(request: HttpRequest, group: Group) -> HttpResponse:
    form = OldRecordForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            messages.success(request, add_old_record(group, **form.cleaned_data))
            return redirect("old-records", group.pk)
    records = group.old_records.filter(removed=False).select_related("member")
    return _page(request, "records", group, form=form, records=records)


@her_group(WRITE)
def remove_record(request: HttpRequest, group: Group) -> HttpResponse:
    return done(request, remove_old_record(group, read(request.POST, record=Number())["record"]))


def _page(request: HttpRequest, page: str, group: Group, **context: Any) -> HttpResponse:
    return render(request, f"groups/past/{page}.html", {"group": group, **context})
