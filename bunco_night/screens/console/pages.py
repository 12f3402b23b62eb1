"""The console's pages. Only the first is live, so nothing moves while the host is typing."""

import secrets

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from awards.rules.loose_ends import trouble_with_the_pot
from awards.services.paying_away import who_could_pay_away
from bunco_night.hosting.addresses import public_url
from bunco_night.live.screen import Scene
from bunco_night.screens.ceremony import show_awards
from bunco_night.screens.console.decisions import decisions
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.console.guest_details import guest_details, whereabouts
from bunco_night.screens.console.phones import only_with_phones
from bunco_night.screens.console.screen import Console, TableCard, jump
from bunco_night.screens.finding import find_guests
from bunco_night.screens.links import public_links
from bunco_night.screens.live_page import live_page
from bunco_night.screens.table_summary import side_style, summarize_for_onlookers
from bunco_night.web.access import link_for
from bunco_night.web.forms import Number, read
from scoring.rules.card_rounds import cards_at, played_on_paper
from scoring.rules.rolls import KIND_NAMES, points_by_kind
from tables.models import Party
from tables.queries.groups import member_behind
from tables.queries.tickets import ticket_notes
from tables.rules.limits import MOST_IN_A_HOME
from tables.rules.options import NOTABLE_KINDS
from tables.rules.roles import Role

CHANGES_LISTED = 2_000


@link_for(Role.HOST)
def console(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    return live_page(
        request,
        "console/console.html",
        scene,
        Console(party.host_token),
        token=party.host_token,
        night=scene.night,
        in_a_hall=len(scene.night.guests) > MOST_IN_A_HOME,
    )


@link_for(Role.HOST)
def round_page(request: HttpRequest, party: Party, round_number: int) -> HttpResponse:
    """Every table of a round. Round 0 is whichever is in play, and `?table=` jumps to one."""
    scene = Scene(party)
    night = scene.night
    if not round_number and not night.on_pads and (night.typed or night.way.why_not_seat):
        return redirect("grid", party.host_token)
    played = night.round(round_number or len(night.rounds)) if night.current else None
    if played and request.GET.get("table"):
        tally = played.tally(read(request.GET, table=Number())["table"])
        return redirect("table", party.host_token, played.number, tally.number)
    ended_on_cards = night.finished and not night.on_pads
    cards = [
        TableCard(
            party.host_token,
            summarize_for_onlookers(night, tally),
            night.can_reopen(tally),
            on_paper=ended_on_cards or played_on_paper(night, night.round(tally.round_number)),
        )
        for tally in (played.tallies if played else ())
    ]
    to_table = jump(party.host_token, played, played.number if played else 0)
    return console_page(
        request, "console/round.html", scene, played=played, cards=cards, jump=to_table
    )


@link_for(Role.HOST)
def table_page(request: HttpRequest, party: Party, round_number: int, table: int) -> HttpResponse:
    scene = Scene(party)
    night = scene.night
    tally = night.round(round_number).tally(table)
    kinds = [kind for kind in points_by_kind(night.rules, tally.target) if kind in NOTABLE_KINDS]
    return console_page(
        request,
        "console/table.html",
        scene,
        table=summarize_for_onlookers(night, tally),
        tally=tally,
        jump=jump(party.host_token, night.round(round_number), round_number),
        can_reopen=night.can_reopen(tally),
        typed=[(guest, night.name(guest)) for guest in cards_at(night, tally)],
        on_paper=played_on_paper(night, night.round(round_number)),
        seats=[
            (seat, guest, night.name(guest), side_style(night, seat, tally.shape))
            for seat, guest in enumerate(tally.seats, 1)
        ],
        kinds=[(kind, night.rules.words.say(KIND_NAMES[kind])) for kind in kinds],
        entries=[
            (r, night.describe_roll(tally, r.seat, r.kind, r.left_by)) for r in tally.rolls[::-1]
        ],
        pad_url=public_url(reverse("pad", args=[party.scorekeeper_token, table])),
        fresh_key=secrets.token_hex(6),
    )


@link_for(Role.HOST)
def guests_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    night = scene.night
    found = find_guests(night, request.GET.get("name", ""))
    tickets = ticket_notes(party)
    return console_page(
        request,
        "console/guests.html",
        scene,
        guests=[
            (g, night.guests[g], " · ".join(filter(None, [whereabouts(night, g), tickets.get(g)])))
            for g in found.guests
        ],
        not_listed=found.not_listed,
        away=who_could_pay_away(party),
        came=sum(player.checked_in for player in night.guests.values()),
        takes_payment=bool(scene.prizes.accounts) or any(p.paid for p in night.guests.values()),
    )


@link_for(Role.HOST)
def guest_page(request: HttpRequest, party: Party, guest: int) -> HttpResponse:
    scene = Scene(party)
    if guest not in scene.night.guests:
        raise Http404
    member = member_behind(party, guest)
    return console_page(
        request, "console/guest.html", scene, member=member, **guest_details(scene.night, guest)
    )


@link_for(Role.HOST)
def awards_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    awards = zip(show_awards(scene), decisions(scene), strict=True)
    cautions = trouble_with_the_pot(scene.night, scene.prizes)
    return console_page(
        request,
        "console/awards.html",
        scene,
        awards=list(awards),
        prizes=scene.prizes,
        cautions=cautions,
    )


@link_for(Role.HOST)
@only_with_phones
def links_page(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    links = public_links(party, scene.night)
    return console_page(
        request,
        "console/links.html",
        scene,
        links=links,
        address=public_url(),
        in_a_hall=len(scene.night.guests) > MOST_IN_A_HOME,
    )


@link_for(Role.HOST)
def history_page(request: HttpRequest, party: Party) -> HttpResponse:
    return console_page(
        request,
        "console/history.html",
        Scene(party),
        changes=party.changes.reverse()[:CHANGES_LISTED],
    )
