"""The host's pages for a group as a whole."""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from awards.rules.prize_list import PrizeList
from bunco_night.groups import planning
from bunco_night.groups.access import FORM, her_group, host_only, is_keeper, kept_group
from bunco_night.groups.chat import links_open_from_home
from bunco_night.groups.concerns import concerns_of
from bunco_night.groups.forms import KeepForm, NewGroupForm, SettingsForm
from bunco_night.groups.group_file.rivals import disputed
from bunco_night.groups.kitty import has_kitty
from bunco_night.groups.leaving import done_here
from bunco_night.groups.rescheduling import changed_aspects, reschedule, rescheduled
from bunco_night.groups.timetable import planned_nights
from bunco_night.hosting.addresses import public_url
from bunco_night.play.presets import PRESETS, scored_by
from bunco_night.web.access import WRITE, host
from bunco_night.web.once import make_once
from bunco_night.web.pasted_lists import remark_on_next_page
from tables.models import Group, Invitation, Party
from tables.queries.deleted import deleted_groups
from tables.services.groups import change_group, delete_group, replace_season_link
from tables.services.rota import rota

NIGHTS_LISTED = 6


@host_only
def groups(request: HttpRequest) -> HttpResponse:
    loose = Party.objects.hosted_by(request.user).filter(group=None, finished=True, practice=False)
    context = {
        "groups": Group.objects.hosted_by(request.user),
        "loose": loose[:NIGHTS_LISTED],
        "deleted": deleted_groups(request.user).exists(),
    }
    return render(request, "groups/groups.html", context)


@host_only
def new_group(request: HttpRequest) -> HttpResponse:
    form = NewGroupForm(request.POST or None, initial={"starts": Group().starts})
    if form.is_valid():
        with form.showing_refusals():
            party = make_once(request, lambda: _start_group(form, host(request)).party)
            remark_on_next_page(request, form.pasted, reverse("put-back", args=[party.group_id]))
            return redirect("group-night", party.pk)
    return render(request, "groups/new_group.html", {"form": form})


@host_only
def from_party(request: HttpRequest, token: str) -> HttpResponse:
    """Where the console leads after the awards. Its link alone opens no group."""
    party = get_object_or_404(Party.objects.hosted_by(request.user), host_token=token)
    if party.group:
        return redirect("group", party.group.pk)
    form = KeepForm(request.POST or None, initial={"starts": Group().starts})
    if form.is_valid():
        with form.showing_refusals():
            kept = planning.keep_as_group(party, **form.cleaned_data, host=host(request))
            return redirect("group", kept.pk)
    context = {"party": party, "form": form, "groups": Group.objects.hosted_by(request.user)}
    return render(request, "groups/from_party.html", context)


@her_group()
def group(request: HttpRequest, group: Group) -> HttpResponse:
    nights, customs = group.parties.in_order_of_play(), planning.customs_of(group)
    planned = Invitation.objects.filter(party__group=group).select_related("hostess")
    invitations = {invitation.pk: invitation for invitation in planned}
    prizes = PrizeList((), None, customs.purse.currency)
    concerns = concerns_of(group)
    context = {
        "group": group,
        "coming": [
            (party, invitations.get(party.pk), concerns.get(party.pk))
            for party in nights.filter(finished=False)
        ],
        "played": nights.filter(finished=True).reverse()[:NIGHTS_LISTED],
        "next_night": next(iter(planned_nights(group)), None),
        "disputed": disputed(group).exists(),
        "has_kitty": has_kitty(group),
        "pattern": planning.pattern_of(group),
        "suggested": planning.suggested_date(group),
        "hostess": next(iter(rota(group)), None),
        "rules": customs.rules,
        "buy_in": customs.purse.buy_in and prizes.money(customs.purse.buy_in),
        "awards": [(plan, prizes.promise(plan.prize)) for plan in customs.plans],
        "season_url": public_url(reverse("season", args=[group.season_token])),
        "on_a_laptop": not links_open_from_home(),
        "shares_links": links_open_from_home() or (settings.PHONES_CAN_JOIN and customs.phones),
    }
    return render(request, "groups/group.html", context)


@her_group(FORM)
def group_settings(request: HttpRequest, group: Group) -> HttpResponse:
    stored = {field: getattr(group, field) for field in SettingsForm.base_fields}
    initial = stored | planning.pattern_of(group)._asdict()
    form = SettingsForm(request.POST or None, initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            change_group(group, **form.cleaned_data)
            aspects = changed_aspects(group, Group.objects.get(pk=group.pk))
            query = urlencode({"aspect": aspects}, doseq=True)
            return redirect(f"{reverse('reschedule', args=[group.pk])}?{query}")
    context = {"group": group, "form": form, "is_keeper": is_keeper(request, group)}
    return render(request, "groups/settings.html", context)


@her_group(FORM)
def reschedule_nights(request: HttpRequest, group: Group) -> HttpResponse:
    """Asks whether the nights already planned follow a change of settings, if any would."""
    changes = rescheduled(group, request.GET.getlist("aspect"))
    if changes and request.method != "POST":
        return render(request, "groups/reschedule.html", {"group": group, "changes": changes})
    ticked = request.POST.getlist("night")
    if chosen := [change for change in changes if str(change.invitation.pk) in ticked]:
        messages.success(request, reschedule(group, chosen))
    return redirect("group", group.pk)


@her_group(WRITE)
def new_season_link(request: HttpRequest, group: Group) -> HttpResponse:
    return done_here(request, replace_season_link(group), reverse("group", args=[group.pk]))


@kept_group(WRITE)
def delete(request: HttpRequest, group: Group) -> HttpResponse:
    return done_here(request, delete_group(group), reverse("groups"))


def _start_group(form: NewGroupForm, keeper: User) -> Invitation:
    given = form.cleaned_data
    details = {field: given[field] for field in ("name", "week", "starts", "venue", "time_zone")}
    return planning.start_group(
        Group(owner=keeper, **details),
        given["members"],
        first_night=given["day"],
        preset=scored_by(PRESETS[given["preset"]], given["scoring"]),
        buy_in=given["buy_in"],
        substitutes=form.substitutes,
    )
