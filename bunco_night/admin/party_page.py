"""The page of the party form: showing it, and saving what it sends."""

from copy import copy
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html

from bunco_night.admin.award_rows import line_up
from bunco_night.admin.awards_inline import AwardInline, chosen_preset, plan_as_initial
from bunco_night.admin.choosing_presets import awards_after, fields_after
from bunco_night.admin.party_form import PURSE_FIELDS, PartyForm
from bunco_night.admin.rules_form import rules_as_initial
from bunco_night.admin.suggested_prizes import SUGGEST_PRIZES, no_prizes, suggestions
from bunco_night.groups.customs import prizes_kept_to
from bunco_night.play.listed_guests import add_list
from bunco_night.play.parties import change_rules
from bunco_night.play.presets import PRESETS, Preset, likely_way
from bunco_night.web.access import host
from bunco_night.web.once import made_by_a_copy, make_once, note_saved, saved_from_this_page
from bunco_night.web.pasted_lists import remark_on_next_page
from tables.models import Invitation, Party
from tables.rules.history import Event
from tables.services.writing import record, update_party, writing

SAVED_ALREADY = (
    'This page has already been saved, as <a href="{}">{}</a>. '
    "Change that party there, or Save again to make a second one."
)
_SET_ASIDE = "{} is set aside, and comes back if you go back to tapping every roll."
_FINAL_FIRST = "The final is now the first award, so that no other prize keeps a leader out of it."


def new_party(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        preset, today = chosen_preset(request), timezone.localdate()
        fields = {"name": f"{today:%B} Bunco", "date": today, **rules_as_initial(preset.rules)}
        fields["scoring"] = likely_way()
        awards = [plan_as_initial(n, plan) for n, plan in enumerate(preset.plans, 1)]
        return _page(request, *_unsent(request, fields, awards), preset=preset)
    if party := made_by_a_copy(request):
        return _onward(request, party)
    form, rows = as_typed(request, Party(owner=host(request)))
    if earlier := saved_from_this_page(request):
        its_form = reverse("admin:tables_party_change", args=[earlier.pk])
        form.add_error(None, format_html(SAVED_ALREADY, its_form, earlier))
    if not _are_valid(form, rows):
        return _page(request, form, rows, preset=_preset_so_far(request))
    return _onward(request, make_once(request, lambda: _save(request, form, rows)))


def change_party(request: HttpRequest, party: Party) -> HttpResponse:
    if request.method != "POST":
        return _page(request, PartyForm(instance=party), _award_rows(request, party))
    with prizes_kept_to(party) as prizes_changed, writing(party):
        # The form puts its values on its own copy, so that a refusal leaves this one as stored.
        form, rows = as_typed(request, Party.objects.get(pk=party.pk))
        if not _are_valid(form, rows):
            return _page(request, form, rows, party=party)
        _save(request, form, rows)
        note_saved(party, request)
    if prizes_changed() and "_upload_guests" not in request.POST:
        return redirect("share-rules", party.pk)
    return _onward(request, party)


def pick_preset(request: HttpRequest) -> HttpResponse:
    """The body of a new party's form, for htmx to put in place of the one that it sent."""
    form, rows = _bound(request, Party(), {})
    before, preset = _preset_so_far(request), chosen_preset(request)
    fields = fields_after(form, before, preset)
    form, rows = _unsent(request, fields, awards_after(rows.in_order, before, preset))
    context = {"form": form, "awards": rows, "presets": PRESETS, "preset": preset, "picking": True}
    return render(request, "admin/party/body.html", context)


def as_typed(request: HttpRequest, party: Party) -> tuple[PartyForm, Any]:
    """Suggested prizes are worked out afresh, since the page may be a keystroke behind."""
    suggested = suggestions(*_bound(request, copy(party), {})) if _suggests(request) else None
    form, rows = _bound(request, party, suggested or {})
    rows.suggested = suggested
    return form, rows


def _suggests(request: HttpRequest) -> bool:
    return bool(request.POST.get(SUGGEST_PRIZES))


def _bound(request: HttpRequest, party: Party, suggested: dict[str, str]) -> tuple[PartyForm, Any]:
    stored = list(party.awards.all()) if party.pk else []
    saved_before = bool(party.pk and saved_from_this_page(request))
    lined_up = line_up(request.POST, stored, saved_before=saved_before)
    sent = request.POST.copy()
    if _suggests(request):
        for name, value in (no_prizes(lined_up.data) | suggested).items():
            sent[name] = lined_up.data[name] = value
    rows = _award_rows(request, party, data=lined_up.data)
    rows.removed_elsewhere = lined_up.removed_elsewhere
    return PartyForm(sent, instance=party, saved_before=saved_before), rows


def _unsent(request: HttpRequest, fields: Any, awards: list[Any]) -> tuple[PartyForm, Any]:
    return PartyForm(initial=fields), _award_rows(request, Party(), initial=awards)


def _award_rows(request: HttpRequest, party: Party, **given: Any) -> Any:
    inline = AwardInline(Party, admin.site)
    rows = inline.get_formset(request, extra=len(given.get("initial", ())))
    return rows(instance=party, **given)


def _preset_so_far(request: HttpRequest) -> Preset:
    return PRESETS.get(request.POST.get("preset", ""), PRESETS["classic"])


def _are_valid(form: PartyForm, rows: Any) -> bool:
    """The form first, since the awards are checked against its rules, and then both regardless."""
    return all([form.is_valid(), rows.is_valid()])


def _save(request: HttpRequest, form: PartyForm, rows: Any) -> Party:
    party: Party = form.instance
    own = {"name": party.name, "date": party.date}
    if party.pk is None:
        party.save()
    # Services must see the party as it is stored, without the form's values.
    party.refresh_from_db()
    with writing(party):
        update_party(party, **own, table_names=form.cleaned_data["tables_called"])
        change_rules(party, form.rules)
        form.purse.party = party
        form.purse.save()
        rows.save()
        rows.bring_back_what_can_be_decided()
        for award in rows.deleted_objects:
            if award.set_aside:
                messages.info(request, _SET_ASIDE.format(award.title))
        if rows.put_new_finals_first():
            messages.info(request, _FINAL_FIRST)
        changed_money = set(form.changed_data) & set(PURSE_FIELDS)
        if form.night.current and (changed_money or rows.has_changed()):
            record(party, Event.CHANGED_PRIZES.of())
        _, advice = add_list(party, form.pasted)
    if advice:
        messages.warning(request, advice)
    remark_on_next_page(request, form.pasted, reverse("act", args=[party.host_token, "put-back"]))
    return party


def _onward(request: HttpRequest, party: Party) -> HttpResponse:
    if "_upload_guests" in request.POST:
        return redirect("admin:upload_guests", party.pk)
    planned = Invitation.objects.filter(party=party).first()
    if planned and party.group_id and not planned.closed:
        return redirect("share-rules", party.pk)
    return redirect("console", party.host_token)


def _page(request: HttpRequest, form: PartyForm, rows: Any, **context: Any) -> HttpResponse:
    party = context.get("party") or (form.instance if form.instance.pk else None)
    row_errors = [errors for row in rows.errors for errors in row.values()]
    context |= {
        "title": party.name if party else "New party",
        "party": party,
        "form": form,
        "awards": rows,
        "presets": PRESETS,
        "picking": request.GET.get("preset") in PRESETS,
        "errors": [*form.errors.values(), *rows.non_form_errors(), *row_errors],
    }
    return render(request, "admin/party/form.html", admin.site.each_context(request) | context)
