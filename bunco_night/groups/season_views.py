"""What the season link opens. None of it can change anything."""

from collections.abc import Iterator
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from awards.rules.pot import NOTHING
from awards.rules.season import Season, Span
from awards.rules.season_honors import records, year_end_awards
from awards.rules.season_prizes import prize_counts, prizes_of, prizes_on
from bunco_night.groups.access import season_link
from bunco_night.groups.customs import customs_of
from bunco_night.groups.seasons import finished_nights, load_season
from bunco_night.groups.spans import read_either_way, span_query
from bunco_night.groups.timetable import today_for
from bunco_night.live.screen import Scene
from bunco_night.paper.spreadsheet import csv_download
from bunco_night.pictures.luck import luck_picture
from bunco_night.pictures.night import race_for_wins
from bunco_night.pictures.season import season_trend
from bunco_night.screens.ceremony import AwardShown, ceremony
from bunco_night.screens.finding import alphabetical
from tables.models import Group, Member
from tables.rules.refusal import Refusal

COUNTS = ("wins", "losses", "buncos", "minis", "wipeouts")


@season_link
def standings(request: HttpRequest, group: Group) -> HttpResponse:
    try:
        span, unreadable = _span(request), ""
    except Refusal as refusal:
        span, unreadable = Span(), str(refusal)
    season, years = load_season(group, span), _years_played(group)
    return _page(
        request,
        "season",
        group,
        season.span,
        season=season,
        spans=[(span, span_query(span)) for span in (Span(), *map(Span.year, years))],
        unreadable=unreadable,
        records=records(season),
        prizes=prize_counts(season),
        nights=[(night, prizes_on(season, night)) for night in reversed(season.nights)],
        trend=season_trend(season),
        unshown=[night.name for night in season.nights if not night.awards_shown],
    )


@season_link
def member(request: HttpRequest, group: Group, member: int) -> HttpResponse:
    name = get_object_or_404(Member.including_former, group=group, pk=member).name
    season = _season(request, group)
    place, standing = next(
        (each for each in season.ranked if each[1].person.id == member), (0, None)
    )
    return _page(
        request,
        "season_member",
        group,
        season.span,
        season=season,
        name=name,
        place=place,
        standing=standing,
        prizes=standing and prizes_of(standing),
        trend=standing and season_trend(season, standing),
        luck=standing and luck_picture(name, standing.luck),
    )


@season_link
def night(request: HttpRequest, group: Group, party: int) -> HttpResponse:
    scene = Scene(get_object_or_404(finished_nights(group), pk=party))
    night = scene.night
    if not night.finished:
        raise Http404
    return _page(
        request,
        "season_night",
        group,
        _span(request),
        name=scene.party.name,
        day=scene.party.day,
        ceremony=ceremony(scene).html if scene.prizes.awards else "",
        race=race_for_wins(night),
        cards=[(night.name(guest), night.cards[guest]) for guest in alphabetical(night)],
    )


@season_link
def awards(request: HttpRequest, group: Group) -> HttpResponse:
    span = _span(request)
    season = load_season(group, _latest_year(group) if span == Span() else span)
    say = customs_of(group).rules.words.say
    shown = [
        AwardShown(
            say(honor.title), say(honor.category), honor.winners, say(f"{honor.feat}."), "", ""
        )
        for honor in year_end_awards(season)
    ]
    certificates = [(name, award) for award in shown for name in award.winners]
    return _page(
        request,
        "season_awards",
        group,
        season.span,
        season=season,
        awards=shown,
        certificates=certificates if request.GET.get("certificates") else [],
        certificate_count=len(certificates),
        occasion=f"{group} · {season.span}",
        date=season.nights[-1].day if season.nights else None,
    )


@season_link
def spreadsheet(request: HttpRequest, group: Group) -> HttpResponse:
    season = _season(request, group)
    return csv_download(f"{group} {season.span}", _rows(season))


def _rows(season: Season) -> Iterator[list[object]]:
    signs = season.currencies
    money = [f"Winnings {sign}".strip() for sign in signs]
    yield [
        "Place",
        "Member",
        "Substitute",
        "Nights",
        *map(str.capitalize, COUNTS),
        "Points",
        *money,
    ]
    for place, her in season.ranked:
        yield [
            place,
            her.person.name,
            "yes" if her.person.substitute else "no",
            her.nights,
            *(getattr(her.card, count) for count in COUNTS),
            her.card.points if her.card.points_known else "\N{EN DASH}",
            *(her.winnings.get(sign, NOTHING) for sign in signs),
        ]


def _years_played(group: Group) -> list[int]:
    return sorted({party.day.year for party in finished_nights(group)}, reverse=True)


def _latest_year(group: Group) -> Span:
    """This year, or the last in which the group played."""
    this_year = today_for(group).year
    years = _years_played(group)
    return Span.year(
        next((year for year in years if year <= this_year), min(years, default=this_year))
    )


def _span(request: HttpRequest) -> Span:
    return read_either_way(request.GET.get("from", ""), request.GET.get("to", ""))


def _season(request: HttpRequest, group: Group) -> Season:
    return load_season(group, _span(request))


def _page(
    request: HttpRequest, page: str, group: Group, span: Span, **context: Any
) -> HttpResponse:
    user = request.user
    context |= {
        "group": group,
        "words": customs_of(group).rules.words,
        "token": group.season_token,
        "query": span_query(span),
        "is_host": user.is_staff and Group.objects.hosted_by(user).contains(group),
    }
    return render(request, f"groups/{page}.html", context)
