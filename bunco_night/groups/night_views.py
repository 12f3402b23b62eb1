"""The host's pages for a night that is planned."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from awards.services.paying_away import who_could_pay_away
from bunco_night.groups import chat, customs, planning
from bunco_night.groups.access import FORM, any_of_their_nights, her_group, her_night
from bunco_night.groups.concerns import concerns_of
from bunco_night.groups.forms import NightForm, PlanForm
from bunco_night.groups.leaving import done_here
from bunco_night.groups.roll_call import roll_call
from bunco_night.groups.rsvp_views import posted_reply, rsvp_url
from bunco_night.groups.timetable import planned_nights, today_for
from bunco_night.play.layouts import choose_ghosts
from bunco_night.screens.console.buttons import button
from bunco_night.web.access import WRITE
from bunco_night.web.forms import Flag, Number, read
from bunco_night.web.refusals import done
from scoring.queries.nights import load_night
from scoring.services.unseating import can_unseat, unseat
from tables.models import Group, Invitation, Member, Party
from tables.queries.attendance import one_tap
from tables.rules.roles import Role
from tables.services import attendance, links
from tables.services.replies import replace_rsvp_link


@her_group(FORM)
def plan(request: HttpRequest, group: Group) -> HttpResponse:
    form = PlanForm(request.POST or None, initial={"day": planning.suggested_date(group)})
    if form.is_valid():
        day = form.cleaned_data["day"]
        if Invitation.objects.filter(party__group=group, party__date=day).exists():
            messages.warning(request, "A night is already planned for that date. This is it.")
        return redirect("group-night", planning.plan_night(group, day).pk)
    return render(request, "groups/plan.html", {"group": group, "form": form})


@her_night()
def night(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    party, roll = invitation.party, roll_call(invitation)
    context = {
        "group": invitation.group,
        "invitation": invitation,
        "party": party,
        "roll": roll,
        "concerns": concerns_of(invitation.group).get(party.pk),
        "one_tap": one_tap(party),
        "away": who_could_pay_away(party),
        "can_unseat": can_unseat(load_night(party)),
        "has_played": invitation.group.parties.filter(finished=True).exists(),
        "invitation_text": chat.invitation_text(invitation),
        "who_is_coming": chat.who_is_coming(invitation, roll),
        "rsvp_url": rsvp_url(invitation),
        "on_a_laptop": not chat.links_open_from_home(),
        "shares_links": chat.links_open_from_home() or party.has_phones,
    }
    return render(request, "groups/night.html", context)


@her_night(FORM)
def change(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    party = invitation.party
    initial = {field: getattr(invitation, field) for field in ("starts", "place")}
    initial |= {"name": party.name, "day": party.day, "hostess": invitation.host}
    form = NightForm(invitation.group, request.POST or None, initial=initial)
    if form.is_valid():
        with form.showing_refusals():
            planning.change_night(invitation, **form.cleaned_data)
            return redirect("group-night", party.pk)
    context = {"group": invitation.group, "party": party, "form": form}
    return render(request, "groups/change_night.html", context)


@any_of_their_nights(FORM)
def share_rules(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    """Where the party form leads. Asks whether the group's other nights follow, if any differ."""
    party, ours = invitation.party, customs.customs_on(invitation.party)
    under_way = invitation.closed or not Invitation.objects.filter(party=party).exists()
    others = [
        (night, differs)
        for night in planned_nights(invitation.group)
        if (differs := customs.differences(ours, customs.customs_on(night.party)))
    ]
    if request.method == "POST":
        ticked = request.POST.getlist("night")
        if read(request.POST, follow=Flag())["follow"]:
            followers = [night for night, _ in others if str(night.pk) in ticked]
            messages.success(request, customs.share_customs(invitation, followers))
        else:
            messages.success(request, customs.keep_customs_to_one_night(invitation))
        if under_way:
            return redirect("console", party.host_token)
        return redirect("group-night", party.pk)
    if not others and not customs.differences(ours, customs.customs_of(invitation.group)):
        return redirect("console", party.host_token)
    tonight = under_way or party.day == today_for(invitation.group)
    context = {"group": invitation.group, "party": party, "others": others, "tonight": tonight}
    return render(request, "groups/share_rules.html", context)


@her_night(WRITE)
def give_away(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    return done(request, planning.give_night_to(invitation, _posted_member(request, invitation)))


@her_night(WRITE)
def everyone(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    return done(request, attendance.everyone_is_coming(invitation.party))


@her_night(WRITE)
def as_last_time(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    return done(request, attendance.same_as_last_time(invitation.party))


@her_night(WRITE)
def take_back_seats(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    return done_here(
        request, unseat(invitation.party), reverse("group-night", args=[invitation.pk])
    )


@her_night(WRITE)
def answer(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    member = _posted_member(request, invitation)
    return done(request, posted_reply(request, invitation, member, Role.HOST))


@her_night(WRITE)
def new_rsvp_link(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    return done(request, replace_rsvp_link(invitation))


@her_night(WRITE)
def cancel(request: HttpRequest, invitation: Invitation) -> HttpResponse:
    back = reverse("group", args=[invitation.group.pk])
    return done_here(request, planning.cancel_night(invitation), back)


def _posted_member(request: HttpRequest, invitation: Invitation) -> Member:
    chosen = read(request.POST, member=Number())["member"]
    return get_object_or_404(invitation.group.members, pk=chosen)


@button(ghosts=Flag())
def choose_groups_layout(party: Party, ghosts: bool) -> str:
    """A button of the console, which cannot itself reach a group's customs."""
    said = choose_ghosts(party, ghosts=ghosts)
    if party.group:
        customs.remember_ghosts(party.group, ghosts=ghosts)
    return said


@button(phones=Flag())
def choose_phones(party: Party, phones: bool) -> str:
    """Likewise. A night that is over says nothing about the nights to come."""
    if party.group and not party.finished:
        customs.remember_phones(party.group, phones=phones)
    return links.choose_phones(party, phones=phones)
