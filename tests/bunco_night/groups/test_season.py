import csv
import io
import json
from collections import Counter, defaultdict
from datetime import date
from decimal import Decimal

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from awards.rules.season import Span
from awards.services import reveal_awards
from scoring.services.results import declare_result
from scoring.services.rounds import end_early, seat_first_round
from tables.models import Party
from tests.bunco_night.groups.conftest import APRIL, EIGHT, MARCH, MAY, Club
from tests.evening import Evening, load
from tests.party_files import party_file
from tests.seasons import GROUP, load_months, monthly_files

pytestmark = pytest.mark.django_db

COUNTS = ("wins", "losses", "buncos", "minis")


def season_command(*arguments):
    printed = io.StringIO()
    call_command("season", *arguments, stdout=printed)
    return printed.getvalue()


def members(*arguments):
    return json.loads(season_command(*arguments, "--json"))["members"]


def test_a_season_is_the_sum_of_its_finished_nights_cards_and_of_nothing_else(club):
    nights = [club.march, *(Evening(load(f, club.host)) for f in monthly_files(4, players=7))]
    club.play(APRIL, practice=True)
    unfinished = Evening.of(8, owner=club.host, group=GROUP)
    unfinished.play_round()
    Club("Oak Street")
    expected, winnings = defaultdict(Counter), Counter()
    for results in (night.results for night in nights):
        for name, card in results["cards"].items():
            expected[name].update({"nights": 1, **{count: card[count] for count in COUNTS}})
        for award in results["awards"]:
            winnings.update(dict.fromkeys(award["winners"], Decimal(award["each"] or 0)))
    assert members("maple STREET") == {name: dict(counts) for name, counts in expected.items()}
    won = {name: her.winnings["$"] for name, her in club.standings().items() if her.winnings}
    assert won == +winnings != {}


def test_a_substitutes_results_are_her_own_and_prizes_wait_for_the_ceremony(club, client):
    april, before = Evening(club.plan().party), club.cards["Ann"]
    club.reply("Ann", sub="Zoe")
    club.reply("Bea", coming=True)
    april.do(seat_first_round)
    april.play_round()
    april.do(end_early, 2)
    assert (club.cards["Ann"], club.cards["Zoe"].marks) == (before, april.card("Zoe").marks)
    page = reverse("season", args=[club.group.season_token])
    assert "The prizes from April Bunco will count once" in client.get(page).text
    winner = "Zoe" if april.card("Zoe").wins else "Bea"
    assert club.standings()[winner].played[-1][1].titles == ()
    reveal_awards(april.party)
    assert club.standings()[winner].played[-1][1].titles == ("Winner Winner Chicken Dinner",)


@pytest.mark.django_db(transaction=True)
def test_a_correction_to_an_old_night_flows_through(club):
    club.play(APRIL)
    before, tally = club.cards, club.march.night.round(1).tally(1)
    loser = club.march.night.name(tally.seats[2 - tally.winner])
    club.march.do(declare_result, 1, 1, winner=3 - tally.winner, correcting=True)
    assert club.cards[loser].wins == before[loser].wins + 1


@pytest.mark.parametrize(
    ("flags", "nights"),
    [
        ([], 3),
        (["--from", "2021-04-08"], 2),
        (["--to", "April 8, 2021"], 2),
        (["--from", "2021-03-12", "--to", "2021-05-12"], 1),
    ],
)
def test_a_season_is_any_span_of_dates_with_both_ends_in_it(club, flags, nights):
    club.play(MAY)
    club.play(APRIL)
    assert members(GROUP, *flags)["Ann"]["nights"] == nights


def test_a_night_with_no_date_counts_on_the_day_that_it_was_made(club):
    Party.objects.update(date=None)
    assert club.standings(Span(last=MARCH)) == {}
    assert len(club.standings(Span(first=MARCH))) == 8


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["Elm Street"], "no group called 'Elm Street'. The groups: Maple Street."),
        ([GROUP, "--from", "03/04/2021"], "could be more than one day"),
        ([GROUP, "--from", "2022-01-01", "--to", "2021-01-01"], "before it starts"),
    ],
)
def test_the_season_command_refuses_with_the_cause(club, arguments, said):
    with pytest.raises(CommandError, match=said):
        season_command(*arguments)


def test_two_hosts_groups_of_one_name_are_never_added_together(club):
    Club().play(APRIL)
    with pytest.raises(CommandError, match=rf"--id {club.group.pk} \({club.host}\)"):
        season_command(GROUP)
    assert members(GROUP, "--id", club.group.pk)["Ann"]["nights"] == 1


def test_the_season_command_prints_a_table_with_names_as_typed(club):
    club.play(APRIL, ["[b]Jo[/b]", "王芳"])
    printed = season_command(GROUP)
    assert all(text in printed for text in ("All time, 2 nights", "[b]Jo[/b]", "王芳"))


def test_a_group_with_no_finished_night_has_an_empty_season(db, client):
    group = load(party_file(group=GROUP)).group
    assert members(GROUP) == {}
    for page in ("season", "season-awards"):
        assert "No finished nights" in client.get(reverse(page, args=[group.season_token])).text


def test_names_are_inert_in_the_seasons_spreadsheet(club, client):
    night = club.play(date(2022, 1, 13), ["=Dee", "O'Neil", "@Jo", "王芳"])
    url = reverse("season-csv", args=[club.group.season_token])
    text = client.get(url, {"from": "2022-01-01"}).content.decode("utf-8-sig")
    rows = {row["Member"]: row for row in csv.DictReader(io.StringIO(text))}
    assert set(rows) == {"'=Dee", "O'Neil", "'@Jo", "王芳"}
    assert rows["王芳"]["Points"] == str(night.card("王芳").points)


@pytest.mark.slow
def test_ten_years_of_nights_take_no_more_queries_than_one(db, client):
    counts = []
    for months in (12, 120):
        group = load_months(months, players=4, rounds=1, group=f"{months} months")
        with CaptureQueriesContext(connection) as queries:
            page = client.get(reverse("season", args=[group.season_token])).text
        assert f"{months} nights" in page
        counts.append(len(queries))
    assert counts[0] == counts[1] <= 20


def test_a_member_who_missed_the_season_still_has_a_page(club, client):
    url = reverse("season-member", args=[club.group.season_token, club.member(EIGHT[0]).pk])
    assert "Played 1 of 1 night." in client.get(url).text
    assert "Ann played no finished night" in client.get(url, {"from": APRIL}).text
