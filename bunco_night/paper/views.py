from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from operator import attrgetter

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from awards.rules.loose_ends import still_to_settle
from bunco_night.hosting.addresses import public_url
from bunco_night.live.screen import Scene
from bunco_night.paper.money_sheets import treasurer_rows
from bunco_night.paper.sheets import sheets_for, sheets_to_offer
from bunco_night.paper.spreadsheet import csv_download
from bunco_night.play.results import CARD_COLUMNS, card_in_columns
from bunco_night.screens.console.frame import console_page
from bunco_night.screens.finding import alphabetical
from bunco_night.web.access import link_for
from tables.models import Party
from tables.rules.roles import Role
from tables.services.links import note_printed_address
from tables.services.seating import name_tables


@link_for(Role.HOST)
def sheets(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    return console_page(request, "console/sheets.html", scene, sheets=sheets_to_offer(scene))


@link_for(Role.HOST)
def sheet(request: HttpRequest, party: Party, name: str) -> HttpResponse:
    scene = Scene(party)
    chosen = sheets_for(scene).get(name)
    if chosen is None:
        raise Http404
    if name == "signs":
        note_printed_address(party, public_url())
        if not scene.night.current:
            name_tables(party, scene.night.table_count)
            scene = Scene(party)
    context = {"party": party, "night": scene.night, "sheet": chosen, **chosen.context(scene)}
    context["large"] = chosen.has_large_print and "large" in request.GET
    return render(request, f"paper/{name.replace('-', '_')}.html", context)


@link_for(Role.HOST)
def results_csv(request: HttpRequest, party: Party) -> HttpResponse:
    return csv_download(f"{party.name} results", _result_rows(Scene(party)))


@link_for(Role.HOST)
def treasurer_csv(request: HttpRequest, party: Party) -> HttpResponse:
    scene = Scene(party)
    if not scene.prizes.accounts:
        raise Http404
    return csv_download(f"{party.name} money", treasurer_rows(scene))


def _result_rows(scene: Scene) -> Iterator[Sequence[object]]:
    night, prizes, players = scene.night, scene.prizes, scene.night.guests
    titles: dict[int, list[str]] = defaultdict(list)
    winnings: dict[int, Decimal] = defaultdict(lambda: Decimal("0.00"))
    for verdict, payout in prizes.awards:
        for guest in verdict.winners:
            titles[guest].append(verdict.plan.title)
            winnings[guest] += payout.each or 0
    ticks = [
        tick for tick in ("checked_in", "paid") if any(map(attrgetter(tick), players.values()))
    ]
    money_column = ["winnings"] if prizes.has_money else []
    columns = ["guest", *CARD_COLUMNS, "awards", *money_column, *ticks]
    yield [column.replace("_", " ").capitalize() for column in columns]
    for guest in alphabetical(night):
        counts = card_in_columns(night.cards[guest])
        money = [winnings[guest]] if prizes.has_money else []
        ticked = ["yes" if getattr(players[guest], tick) else "no" for tick in ticks]
        yield [night.name(guest), *counts, ", ".join(titles[guest]), *money, *ticked]
    if night.finished:
        yield from ([f"Not final: {text}"] for text in still_to_settle(night, prizes))
