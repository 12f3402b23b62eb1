"""What a pad's buttons send."""

from functools import partial

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django_htmx.http import retarget

from bunco_night.screens.pad_pages import dice_pad as dice_pad
from bunco_night.screens.pad_pages import pad as pad
from bunco_night.web.access import WRITE, link_for, secret_link
from bunco_night.web.forms import Flag, Number, Numbers, Text, read
from bunco_night.web.queues import do_each_once, read_queue
from bunco_night.web.refusals import done
from scoring.rules.taps import Tap
from scoring.services.bell import ring_bell, take_back_bell
from scoring.services.from_pads import (
    Gift,
    Win,
    keep_for_the_host,
    keep_gift_for_the_host,
    record_gift,
    record_win,
)
from scoring.services.results import BeforeTheBell, finish_table, reopen_table
from scoring.services.taps import roll_dice
from scoring.services.waiting_taps import record_with_others
from tables.models import Party
from tables.queries.raw_sql import party_with_link
from tables.rules.places import HEAD_TABLE
from tables.rules.refusal import Refusal
from tables.rules.roles import Role

# Not `link_for`, which would make one write of the whole queue: each item says what it was made on.
takes_a_queue = secret_link(partial(party_with_link, Role.SCOREKEEPER), WRITE)
# All that a tap usually reads of its party. The whole row would take a fifth of its time.
FOR_A_TAP = "id, created, finished, revision, room_revision"


@secret_link(partial(party_with_link, Role.SCOREKEEPER, columns=FOR_A_TAP), WRITE)
def taps(request: HttpRequest, party: Party) -> HttpResponse:
    return JsonResponse({"uncounted": record_with_others(party, read_queue(request, Tap))})


@takes_a_queue
def wins(request: HttpRequest, party: Party) -> HttpResponse:
    queue = read_queue(request, Win)
    return do_each_once(party, Role.SCOREKEEPER, queue, record_win, if_refused=keep_for_the_host)


@takes_a_queue
def gifts(request: HttpRequest, party: Party) -> HttpResponse:
    queue = read_queue(request, Gift)
    return do_each_once(party, Role.SCOREKEEPER, queue, record_gift, keep_gift_for_the_host)


@link_for(Role.SCOREKEEPER, WRITE)
def roll(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    sent = read(request.POST, round=Number(), seating=Text(), seen=Number())
    roll_dice(party, sent["round"], table, sent["seating"], sent["seen"])
    return done(request)


@link_for(Role.SCOREKEEPER, WRITE)
def finish(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    sent = read(request.POST, round=Number(), total=Numbers(), confirmed=Flag())
    number, totals = sent["round"], sent["total"]
    try:
        finish_table(party, number, table, totals_seen=totals, confirmed=sent["confirmed"])
    except BeforeTheBell as question:
        context = {"question": question, "round": number, "totals": totals}
        return retarget(render(request, "pad/confirm_finish.html", context), "#question")
    return done(request)


@link_for(Role.SCOREKEEPER, WRITE)
def reopen(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    reopen_table(party, read(request.POST, round=Number())["round"], table, Role.SCOREKEEPER)
    return done(request)


@link_for(Role.SCOREKEEPER, WRITE)
def bell(request: HttpRequest, party: Party, table: int) -> HttpResponse:
    if table != HEAD_TABLE:
        raise Refusal("Only the head table and the host can ring it.")
    sent = read(request.POST, round=Number(), ring=Flag())
    service = ring_bell if sent["ring"] else take_back_bell
    service(party, sent["round"], Role.SCOREKEEPER)
    return done(request)
