"""The host's pages for a group's people."""

from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from bunco_night.groups.access import FORM, her_group, her_member
from bunco_night.groups.forms import AddMembersForm, MemberForm
from bunco_night.groups.leaving import done_here
from bunco_night.groups.planning import add_people
from bunco_night.groups.timetable import planned_nights
from bunco_night.web.access import WRITE
from bunco_night.web.forms import Number, Text, read
from bunco_night.web.pasted_lists import remark_on_next_page, was_put_back
from bunco_night.web.refusals import done
from tables.models import Group, Member
from tables.rules.members import Membership
from tables.rules.names import listed, search_key
from tables.services.members import add_members, change_member, delete_member, merge_members
from tables.services.rota import host_sooner, rota


@her_group(FORM)
def members(request: HttpRequest, group: Group) -> HttpResponse:
    form = AddMembersForm(request.POST or None)
    if form.is_valid():
        with form.showing_refusals():
            names = form.pasted.names
            added = add_people(group, **form.cleaned_data, substitutes=form.substitutes)
            if added:
                messages.success(request, f"Added {listed(added)}.")
            if len(added) < len(names):
                known = listed([name for name in names if name not in added])
                advice = "For another person of the same name, add a surname."
                messages.warning(request, f"Already in the group: {known}. {advice}")
            put_back_url = reverse("put-back", args=[group.pk])
            query = urlencode({"membership": form.cleaned_data["membership"]})
            remark_on_next_page(request, form.pasted, f"{put_back_url}?{query}")
            return redirect("members", group.pk)
    everybody = _alphabetical(group)
    queue = rota(group)
    off_the_rota = "Regulars" if group.venue else "Members who do not host"
    lists = {
        off_the_rota: [m for m in everybody if m.is_regular and m not in queue],
        "Substitutes": [m for m in everybody if m.is_substitute],
        "No longer playing": [m for m in everybody if m.membership == Membership.RETIRED],
    }
    hosting = {night.hostess: night.party for night in reversed(planned_nights(group))}
    context = {
        "group": group,
        "form": form,
        "rota": [(member, hosting.get(member)) for member in queue],
        "lists": lists.items(),
    }
    return render(request, "groups/members.html", context)


@her_group(WRITE)
def put_back(request: HttpRequest, group: Group) -> HttpResponse:
    """A line of a pasted list that was skipped."""
    name = read(request.POST, name=Text())["name"]
    as_substitute = request.GET.get("membership") == Membership.SUBSTITUTE
    add_members(group, [name], Membership.SUBSTITUTE if as_substitute else Membership.REGULAR)
    return was_put_back(name)


@her_member(FORM)
def member(request: HttpRequest, member: Member) -> HttpResponse:
    initial = {field: getattr(member, field) for field in MemberForm.base_fields}
    form = MemberForm(request.POST or None, initial=initial)
    if member.group.venue:
        form.at_a_fixed_venue()
    if form.is_valid():
        with form.showing_refusals():
            messages.success(request, change_member(member, **form.cleaned_data))
            return redirect("members", member.group_id)
    others = [other for other in _alphabetical(member.group) if other != member]
    context = {"group": member.group, "member": member, "form": form, "others": others}
    return render(request, "groups/member.html", context)


@her_member(WRITE)
def move_up(request: HttpRequest, member: Member) -> HttpResponse:
    return done(request, host_sooner(member))


@her_member(WRITE)
def merge(request: HttpRequest, member: Member) -> HttpResponse:
    kept = get_object_or_404(member.group.members, pk=read(request.POST, member=Number())["member"])
    return done_here(request, merge_members(member, kept), reverse("members", args=[kept.group_id]))


@her_member(WRITE)
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    return done_here(request, delete_member(member), reverse("members", args=[member.group_id]))


def _alphabetical(group: Group) -> list[Member]:
    return sorted(group.members.all(), key=lambda member: search_key(member.name))
