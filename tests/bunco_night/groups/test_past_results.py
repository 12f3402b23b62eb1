import io
import json
from datetime import date

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from awards.models import Award, Purse
from awards.rules.season import Span
from awards.rules.season_honors import records
from bunco_night.groups.customs import customs_as_data, customs_of
from bunco_night.groups.past.layout import MAX_ROWS
from bunco_night.groups.past.reading import read_results
from bunco_night.groups.seasons import load_season
from scoring.rules.typed_cards import TypedCard
from tables.models import Group, Member, Party
from tables.rules.near_names import NearNames
from tables.services.members import delete_member, merge_members
from tables.services.rota import rota
from tests.bunco_night.groups.conftest import APRIL, MARCH, MAY
from tests.seasons import GROUP
from tests.workbooks import workbook

HEADINGS = "Date,Name,Wins,Losses,Buncos\n"
SHEET = HEADINGS + "{0},Ann,10,8,2\n{0},Zoë,8,10,0\n{1},Ann,7,11,1\n{1},Zoë,11,7,3\n"
TIDY = SHEET.format("2019-03-04", "2019-11-21")
NIGHTS = {
    date(2019, 3, 4): {"Ann": TypedCard(10, 8, 2), "Zoë": TypedCard(8, 10, 0)},
    date(2019, 11, 21): {"Ann": TypedCard(7, 11, 1), "Zoë": TypedCard(11, 7, 3)},
}
ROWS = [line.split(",") for line in TIDY.splitlines()]


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def read(content):
    return read_results(io.BytesIO(as_bytes(content)))


@pytest.fixture
def bring_in(db, tmp_path, capsys):
    def run(content, *flags, group=GROUP):
        (tmp_path / "past.csv").write_bytes(as_bytes(content))
        call_command("import_results", group, str(tmp_path / "past.csv"), *flags)
        return capsys.readouterr()

    return run


def season_json():
    out = io.StringIO()
    call_command("season", GROUP, "--json", stdout=out)
    return json.loads(out.getvalue())["members"]


def upload(client, group, content):
    file = SimpleUploadedFile("past.csv", as_bytes(content))
    return client.post(reverse("past-results", args=[group.pk]), {"file": file}).text


def go_on(client, group, page, **answers):
    form = BeautifulSoup(page, "html.parser").select_one("#reading")
    boxes = form.select("input[type=hidden], input[type=number], input[checked]")
    carried = {box["name"]: box.get("value", "") for box in boxes}
    carried |= {each.parent["name"]: each["value"] for each in form.select("option[selected]")}
    return client.post(reverse("past-results", args=[group.pk]), carried | answers)


@pytest.mark.parametrize(
    "days",
    [
        ("3/4/2019", "11/21/2019"),
        ("04/03/19", "21/11/19"),
        ("4.3.2019", "21.11.2019"),
        ("Mon 3/4/2019 7:00 PM", "Thursday 11/21/2019"),
        ('"March 4, 2019"', "21st Nov 2019"),
        ("4-Mar-19", "21-Nov-19"),
        ("2019/3/4", "20191121"),
        ("43528", "43790.0"),
        ("2019-03-04T19:00:00Z", "2019-11-21 00:00:00"),
    ],
)
def test_dates_are_read_as_one_column_however_they_are_spelt(days):
    assert read(SHEET.format(*days)).nights == NIGHTS


@pytest.mark.parametrize(
    "content",
    [
        TIDY.replace(",", ";").encode("cp1252"),
        TIDY.replace(",", "\t").encode("utf-16"),
        TIDY.replace(",", "   ").replace("   10   ", "   1.0E+01   "),
        "\n".join(f"| {' | '.join(row)} |" for row in ROWS),
        "\n".join(",".join(["", *reversed(row), "a note"]) for row in ROWS),
        "Maple Street Bunco, 2019\n\n" + TIDY.replace("\n", "\r\n,,,,\r\n"),
        TIDY.replace(HEADINGS, "NIGHT,player name,Won,Lost,# of Bunkos\n"),
        TIDY.replace("2019-03-04,Z", ",Z").replace("2019-11-21,Z", ",Z").replace("Ann,7", "ANN,7"),
        HEADINGS + "3/4/19\n,Ann,10,8,2\n,Zoë,8,10,0\n,Bea,,-,\n,,18,18,2\n"
        f"{HEADINGS}11/21/19,Ann,7.0,11,1\n,Zoë,11,7,3\nTotal,,36,36,6\n",
        workbook(Notes=[["Bring dice"]], Spring=ROWS[:3], Fall=[ROWS[0], *ROWS[3:]]),
    ],
    ids=range(10),
)
def test_sheets_as_people_keep_them_give_the_same_nights(content):
    assert read(content).nights == NIGHTS


@pytest.mark.parametrize("name", ["Nan", "NAN", "Na", "Sum Wong"])
def test_a_name_that_looks_like_an_empty_cell_or_a_total_keeps_its_card(name):
    nights = read(f"{HEADINGS}2019-03-04,{name},10,NaN,2\n,Sum,10,,2\n").nights
    assert nights == {date(2019, 3, 4): {name: TypedCard(10, None, 2)}}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SHEET.format("3/4/2019", "5/6/2019"), r"'3/4/2019' \(Row 2\) is ambiguous.*--dates"),
        (SHEET.format("3/14/2019", "15/6/2019"), "written two ways"),
        (SHEET.format("3/4", "11/21"), "Row 2: .* has no year.*--year"),
        (SHEET.format("2019-03-04", "2019-02-30"), "Row 4: There is no such date"),
        (SHEET.format("2019-03-04", "soon"), "Row 4: 'soon' is not a date"),
        (SHEET.format("", "2019-03-04"), "Row 2: There is no date for Ann"),
        (SHEET.format("2019-03-04", ""), "Row 4: Ann is listed twice on 2019-03-04"),
        (TIDY.replace("11,7,3", "11,-7,3"), "Row 5: The losses must be a whole number"),
        (TIDY.replace("11,7,3", "10.5,7,3"), "Row 5: The wins must be a whole number"),
        (TIDY.replace("Zoë,11", ",11"), "Row 5: It has figures but no name"),
        (TIDY.replace(",Ann,10", ',"Ann,10'), "quotation mark"),
        (TIDY.replace("Losses", "Ties"), "no Losses.*--rounds"),
        ("Date,Name,Wins,wins,Losses\n2019-03-04,Ann,10,9,8", "both mean Wins.*--column"),
        ("Name,January,February\nAnn,10,7\n", "no column of wins"),
        (HEADINGS, "no results"),
        ("", "empty"),
        ("%PDF-1.7", "a PDF, not a sheet of results"),
        (HEADINGS + "2019-03-04,Ann,1,1,1\n" * MAX_ROWS, "limit of 30,000 rows"),
    ],
    ids=range(18),
)
def test_a_refused_sheet_names_the_cause_and_stores_nothing(bring_in, content, cause):
    with pytest.raises(CommandError, match=cause):
        bring_in(content)
    assert (Group.objects.count(), Party.objects.count()) == (0, 0)


def test_a_sheet_makes_a_season_with_exactly_its_figures_and_only_once(bring_in):
    sheet = 'Date,Name,Wins,Losses,Buncos,Minis,Points\n3/4/19,Ann,10,8,2,4,"1,204"\n,Bea,,,3,,\n'
    assert "Added 1 night" in bring_in(sheet, "--dates", "day-first").out
    again = bring_in(sheet.replace("10,8", "9,9"), "--dates", "day-first")
    assert "Already there: 2019-04-03" in again.out
    assert "other figures" in again.err
    assert season_json() == {
        "Ann": {"nights": 1, "wins": 10, "losses": 8, "buncos": 2, "minis": 4},
        "Bea": {"nights": 1, "wins": 0, "losses": 0, "buncos": 3, "minis": 0},
    }
    party = Party.objects.get()
    assert party.finished
    assert party.rules.on_paper
    assert party.guests.get(name="Ann").card["points"] == 1204
    assert not Award.objects.exists()
    assert not Purse.objects.exists()


@pytest.mark.parametrize("planned", [False, True])
def test_past_results_leave_the_rules_the_rota_and_planned_nights_alone(club, bring_in, planned):
    def as_it_stands():
        coming = club.group.parties.filter(finished=False)
        return customs_as_data(customs_of(club.group)), rota(club.group), list(coming.values())

    if planned:
        club.plan()
    before = as_it_stands()
    bring_in(SHEET.format(MARCH, MAY) + "2009-01-08,Dot,9,9,9\n")
    assert as_it_stands() == before
    assert club.standings()["Zoë"].card.wins == 11
    assert (club.member("Zoë").membership, club.member("Dot").membership) == (
        "substitute",
        "retired",
    )


@pytest.mark.parametrize(
    ("name", "near"),
    [
        ("Cathy", ["Kathy"]),
        ("Dot", ["Dottie"]),
        ("Ann B.", ["Ann Baker"]),
        ("Baker, Ann", ["Ann Baker"]),
        ("Zoe", ["Zoë"]),
        ("Ann Cole", []),
        ("Jan", []),
    ],
)
def test_a_slip_or_a_short_form_is_near_a_name(name, near):
    assert NearNames(["Kathy", "Dottie", "Ann Baker", "Zoë"]).near(name) == near


def test_the_command_says_which_names_are_near_and_merges_none(club, bring_in):
    assert "Anne is near Ann" in bring_in(TIDY.replace("Ann", "Anne")).err
    assert (season_json()["Anne"]["nights"], season_json()["Ann"]["nights"]) == (2, 1)


def test_a_curled_apostrophe_is_the_same_name(bring_in):
    bring_in(f"{HEADINGS}2019-03-04,O'Neil,3,3,0\n2019-04-04,O\u2019Neil,3,3,0\n")
    bring_in(f"{HEADINGS}2019-05-04,o\u2019neil,3,3,0\n")
    assert season_json()["O'Neil"]["nights"] == 3


def test_the_page_asks_about_dates_and_near_names_before_it_stores_anything(club, host_client):
    page = upload(host_client, club.group, SHEET.format("3/4/19", "5/6/19").replace("Ann", "Anne"))
    page = go_on(host_client, club.group, page, order="day-first").text
    assert "April 3, 2019" in page
    assert "Choose one" in go_on(host_client, club.group, page, agreed="").text
    assert Party.objects.count() == 1
    for _ in range(2):
        assert go_on(host_client, club.group, page, agreed="", **{"who-Anne": "Ann"}).url
    assert club.standings()["Ann"].nights == Party.objects.count() == 3
    assert not Member.objects.filter(name="Anne")


def test_the_sheet_to_fill_in_comes_back_in(club, host_client):
    blank = host_client.get(reverse("blank-results", args=[club.group.pk])).content.decode()
    assert "no results" in upload(host_client, club.group, blank)
    filled = blank.replace('"","Ann"', "2019-03-04,Ann,10,8,2")
    assert read(filled).nights == {date(2019, 3, 4): {"Ann": TypedCard(10, 8, 2)}}


def test_a_past_night_is_typed_into_the_grid(club, host_client):
    sent = {"day": "1999-05-06", "members": [club.member("Ann").pk, club.member("Bea").pk]}
    url = reverse("past-night", args=[club.group.pk])
    (grid,) = {host_client.post(url, sent).url for _ in range(2)}
    assert grid in host_client.get(reverse("group", args=[club.group.pk])).text
    ann = Party.objects.get(date__year=1999).guests.get(name="Ann").pk
    host_client.post(f"{grid}save/", {"guest": ann, f"wins-{ann}": 4, "finish": "yes"})
    (standing,) = [each for _, each in load_season(club.group, Span.year(1999)).ranked]
    assert (standing.person.name, standing.card.wins, standing.card.losses) == ("Ann", 4, 2)
    assert "already has" in host_client.post(url, sent).text


def test_an_old_record_stands_without_its_night_and_follows_its_holder(club, host_client):
    def holders(span):
        return [(r.winners, r.feat) for r in records(load_season(club.group, span))][:1]

    sent = {"category": "most Buncos in a night", "figure": 9, "name": "Dot", "year": 2009}
    for _ in range(2):
        host_client.post(reverse("old-records", args=[club.group.pk]), sent)
    assert holders(Span()) == holders(Span.year(2009)) == [(("Dot",), "9 Buncos, in 2009")]
    assert holders(Span.year(2010)) == []
    merge_members(club.member("Dot"), club.member("Ann"))
    delete_member(club.member("Ann"))
    assert holders(Span())[0][0] == ("Former member",)
    record = club.group.old_records.get().pk
    host_client.post(reverse("remove-old-record", args=[club.group.pk]), {"record": record})
    assert holders(Span.year(2009)) == []


def test_streaks_and_luck_say_which_nights_they_cannot_count(club, bring_in, client):
    club.play(date(2021, 5, 13))
    nights = load_season(club.group, Span()).standings[0]
    assert nights.winning_streak == max(map(len, nights.card.marks.split("L"))) > 2
    bring_in(f"{HEADINGS}{APRIL},{nights.person.name},3,3,0\n")
    assert club.standings()[nights.person.name].winning_streak == 2
    page = client.get(reverse("season-member", args=[club.group.season_token, nights.person.id]))
    assert "Streaks cannot count 1 night" in page.text
    assert "Luck cannot count 1 night" in page.text
    assert "Apr 8, 2021" in client.get(reverse("season", args=[club.group.season_token])).text
