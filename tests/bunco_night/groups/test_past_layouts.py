"""Sheets as keepers lay them out."""

import io
import json
import os
from datetime import date
from pathlib import Path
from random import Random

import pytest
from django.core.management import call_command

from bunco_night.groups.past.reading import read_results
from scoring.rules.typed_cards import TypedCard
from tables.rules.refusal import Refusal
from tests.bunco_night.groups.sheet_layouts import LAYOUTS, Keeper
from tests.workbooks import workbook

SHEETS = Path(__file__).parent / "past_sheets"
EXPECTED = json.loads((SHEETS / "expected.json").read_text())
JANUARY = {"Ann": TypedCard(10, 8, 2), "Bea": TypedCard(8, 10, 0)}
FEBRUARY = {"Ann": TypedCard(7, 11, 1), "Bea": TypedCard(11, 7, 3)}
NIGHTS = {date(2019, 1, 17): JANUARY, date(2019, 2, 14): FEBRUARY}
MONTHS = {date(2019, 1, 1): JANUARY, date(2019, 2, 1): FEBRUARY}
HEAD, ONE, TWO = "Name,Wins,Losses,Buncos|", "Ann,10,8,2|Bea,8,10,0|", "Ann,7,11,1|Bea,11,7,3|"
WIDE = "Ann,10,8,2,7,11,1|Bea,8,10,0,11,7,3|"
BESIDE = "Ann,10,8,2,,Bea,11,7,3|Bea,8,10,0,,Ann,7,11,1"
WINS, MORE_WINS = "Ann,10,2|Bea,8,0|", "Ann,7,1|Bea,11,3|"
LONG = "1/17/2019,Ann,10,8,2|,Bea,8,10,0|2/14/2019,Ann,7,11,1|,Bea,11,7,3|"


def read(sheet):
    """Text with | between its rows, or such texts by the name of their tab."""
    if isinstance(sheet, dict):
        tabs = {name: [row.split(",") for row in text.split("|")] for name, text in sheet.items()}
        return read_results(io.BytesIO(workbook(**tabs)))
    return read_results(io.BytesIO(sheet.replace("|", "\n").encode()))


def blocks(first, second, head=HEAD):
    return f"{first}|{head}{ONE}|{second}|{head}{TWO}"


def tabs(first, second, **others):
    return {first: HEAD + ONE, second: HEAD + TWO, **others}


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_sheet_gives_its_season(db, name):
    out = io.StringIO()
    call_command("import_results", "Elm", SHEETS / name, stdout=out, stderr=out)
    call_command("season", "Elm", "--json", stdout=(out := io.StringIO()))
    members = json.loads(out.getvalue())["members"]
    assert members == {name: {**totals, "minis": 0} for name, totals in EXPECTED[name].items()}


@pytest.mark.parametrize("seed", range(int(os.environ.get("BUNCO_SHEETS", "12"))))
def test_a_random_season_is_the_same_in_every_layout(seed):
    keeper = Keeper(Random(seed))
    for layout in LAYOUTS:
        content = keeper.saved(layout(keeper))
        assert read_results(io.BytesIO(content)).nights == keeper.season, layout.__name__


WITH_DAYS = [
    blocks("January 17, 2019 at June's", "Thursday 14th February 2019 - hostess: April"),
    blocks("Maple Street Bunco 2019||Week 1 - Jan 17", "Week 2 - Feb 14 7pm"),
    blocks("Bunco night 17 January 2019", "Night 2 Feb 14 2019"),
    blocks("Bunco since March 1998|Date:,1/17/2019,Host:,May", "Date:,2/14/2019,Host:,Bea"),
    blocks("January 17 2019|Hosted by June", "February 14|Theme: hearts"),
    blocks("2019|17.1.", "14.2."),
    blocks("43482", "43510"),
    blocks(",,1/17/19", ",,2/14/19"),
    blocks("Scores and totals for 1/17/19", "Ann's house,2/14/19"),
    blocks("1/17/19", "2/14/19") + f"|Season totals|{HEAD}Ann,17,19,3|Bea,19,17,3",
    blocks("1/17/19", "2/14/19") + "|Standings as of 2/14/19|Ann,17,19,3|Bea,19,17,3",
    blocks("1/17/19", "2/14/19", "Ladies,Won,Lost,Bunkos|"),
    blocks("1/17/19", "2/14/19", ",W,L,B|"),
    f"{HEAD}Jan 17 2019|{ONE}April|June,,,,back March 3|Feb 14 2019|{TWO}",
    f"1/17/2019,Wins,Losses,Buncos|{ONE}|2/14/2019,Wins,Losses,Buncos|{TWO}",
    f"1/17/19|{HEAD}Ann,10,8,2|Subs|{HEAD}Bea,8,10,0|Total,18,18,2|2/14/19|{HEAD}{TWO}",
    "Bunco 2019|Jan 17,,,,,Feb 14|Name,W,L,B,,Name,W,L,B|" + BESIDE,
    "1/17/19,W,L,B,,2/14/19,W,L,B|" + BESIDE,
    tabs("1-17-19", "2-14-19", Totals=HEAD + "Ann,17,19,3", Phones="Name,Phone|Ann,555 1234"),
    tabs("Jan 17 2019", "14 Feb 19", Dues="Name,Jan 2019,Feb 2019|Ann,5,5"),
    tabs("2019_01_17", "20190214", **{"Mar 14 2062": HEAD + "Ann|Bea,0,0,0"}),
    {"Jan": f"Bunco 1/17/2019|{HEAD}{ONE}", "Feb 2019": f"February 14|Standings|{HEAD}{TWO}"},
    {"2019": blocks("Jan 17", "Feb 14")},
    tabs("Jan 2019", "Feb 2019", All=f"Date,{HEAD}{LONG}"),
    f"Name,1/17/2019,,,2/14/2019|,W,L,B,W,L,B|{WIDE},18,18,2,18,18,4",
    f",,1/17/2019,,,2/14/2019|Player,Wins,Losses,Buncos,Wins,Losses,Buncos|{WIDE}",
    f"Bunco 2019|,1/17,1/17,1/17,2/14,2/14,2/14|Host,Ann,,,Bea|Name,W,L,B,W,L,B|{WIDE}",
    f"2019|Name,Jan 17 Wins,Jan 17 Losses,Jan 17 Buncos,W 2/14,L 2/14,B 2/14|{WIDE}",
    "Name,Total,,1/17/19,,2/14/19|,W-L,B,W-L,B,W-L,B|Ann,17-19,3,10-8,2,7-11,1|Bea,19-17,3,8-10,0,11-7,3",
    "2019|,Wins,,Losses,,Buncos|Name,1/17,2/14,1/17,2/14,1/17,2/14|Ann,10,7,8,11,2,1|Bea,8,11,10,7,0,3",
    "Name,,1/17/19,2/14/19|Ann,Wins,10,7|,Losses,8,11|,Buncos,2,1|Bea,Wins,8,11|,Losses,10,7|,Buncos,0,3",
    {
        "Wins": "18 rounds a night|Name,1/17/19,2/14/19,Total|Ann,10,7,17|Bea,8,11,19",
        "Buncos": "Name,1/17/19,2/14/19|Ann,2,1|Bea,0,3",
    },
    "Name,1/17/19,2/14/19|Ann,10W 8L 2B,7W 11L 1B|Bea,8W 10L 0B,11W 7L 3B|Cleo,absent,x",
    "Date,Name,W-L-B|1/17/19,Ann,10-8-2|,Bea,8/10/0|2/14/19,Ann,7 - 11 (1)|,Bea,11\u20137\u20133",
    "Date,Name,Score,Buncos|1/17/19,Ann,10-8,2|,Bea,8-10,0|2/14/19,Ann,7-11,1|,Bea,11 to 7,3",
    f"1/17/19 (18 rounds)|Name,Wins,Buncos|{WINS}2/14/19|Rounds:,18|Name,Wins,Buncos|{MORE_WINS}",
    f"3 games of 6 rounds|Name,Wins,Buncos|1/17/19|{WINS}2/14/19|{MORE_WINS}",
    f"Name,Wins (of 18),Buncos|1/17/19|{WINS}2/14/19|{MORE_WINS}",
    "Date,Name,Rounds,Wins,Buncos|1/17/19,Ann,18,10,2|,Bea,18,8,0|2/14/19,Ann,18,7,1|,Bea,18,11,3",
    f"Year,Month,Day,{HEAD}2019,1,17,Ann,10,8,2|,,,Bea,8,10,0|,Feb,14,Ann,7,11,1|,,,Bea,11,7,3",
    f"Date,{HEAD}{LONG}Total,Ann,17,19,3|,Bea,19,17,3",
    f"Date,{HEAD}{LONG},Ghost 2,9,9,1|,The ghost,9,9,1|,Bea Average,9.5,8.5,1.5|,TOTALS:,1,1,1",
    f"Date,{HEAD}{LONG},Cleo,DNP,-,|,Dot,Absent,0,0|,Eve,did not play|,Fay,0,0,0",
    f"Date,Name,Total Wins,Total Losses,Total Buncos|{LONG}".replace("Ann,7", "Ann (host),7"),
    f"Date,Name,Wins,Losses,Buncos,Won,YTD Wins,Win %|{LONG}".replace("8,2|", "8,2,$5,10,55|"),
    f"Date,Name,Wins,Losses,Buncos,1,2,3|{LONG},Cleo,,,,W,L,W".replace("8,2|", "8,2,W,L,W|"),
    blocks("1/17/19|Host,Ann|Players,12", "Pot,60|2/14/19|Host,Bea|Buy-in,5"),
    blocks("1/17/19", "2/14/19") + f"|February 2019 totals|{HEAD}Ann,17,19,3",
    f"Date,{HEAD}{LONG}".replace("2|,Bea", "2|,Total|Bunco 2019 page 2|,Bea"),
    {"Jan 2019": f"Date,{HEAD}17,Ann,10,8,2|,Bea,8,10,0", "2.14.19": HEAD + TWO},
    f"Date,{HEAD}{LONG}".replace("Bea,8", "Bea (sub),8").replace("Bea,11", "Bea (sub for Cleo),11"),
    "Date,Rounds,Name,Wins,Buncos|1/17/19,18,Ann,10,2|,,Bea,8,0|2/14/19,18,Ann,7,1|,,Bea,11,3",
    "Rounds per night,18||Name,1/17/19,,2/14/19|,Wins,Buncos,Wins,Buncos|Ann,10,2,7,1|Bea,8,0,11,3",
]
WITH_MONTHS = [
    blocks("January 2019 totals", "February 2019 totals"),
    "Bunco 2019|Name,Jan,Feb,Total|Ann,10W 8L 2B,7W 11L 1B,17|Bea,8W 10L 0B,11W 7L 3B,19",
    {
        "Jan 2019": HEAD + ONE,
        "Feb 2019": "Name,W,L,B,,Name,Total Wins|Ann,7,11,1,,Bea,19|Bea,11,7,3,,Ann,17",
    },
    tabs("January 2019", "Feb. '19"),
    tabs("Jan19", "Feb19"),
    tabs("2019-01", "02-2019"),
    {"January": f"Bunco 2019|{HEAD}{ONE}April", "February": f"Bunco 2019|{HEAD}{TWO}"},
    blocks("Bunco 2019|JANUARY", "February at Jan's"),
    f"Month,{HEAD}" + LONG.replace("1/17/2019", "Jan-19").replace("2/14/2019", "Feb-19"),
    f"Bunco 2019|Name,Jan,,,Feb|,W,L,B,W,L,B|{WIDE}",
]


@pytest.mark.parametrize("sheet", WITH_DAYS, ids=range(len(WITH_DAYS)))
def test_every_layout_gives_the_same_nights(sheet):
    assert read(sheet).nights == NIGHTS


@pytest.mark.parametrize("sheet", WITH_MONTHS, ids=range(len(WITH_MONTHS)))
def test_a_month_with_no_day_is_its_first(sheet):
    assert read(sheet).nights == MONTHS


def test_years_may_stand_over_the_months_and_change_down_a_sheet():
    across = read(",2018,2019|Name,Dec,Jan|Ann,10-8,7-11").nights
    down = read(blocks("2018|December", "2019|January")).nights
    assert list(across) == list(down) == [date(2018, 12, 1), date(2019, 1, 1)]


def test_may_is_a_month_only_where_the_names_start_again_below_it():
    nights = read(f"2019|{HEAD}April|Ann,10,8,2|June|Bea,8,10,0|May|{TWO}").nights
    assert nights == {date(2019, 4, 1): JANUARY, date(2019, 5, 1): FEBRUARY}


@pytest.mark.parametrize(
    "names", ["Player,Last Name|Ann,Baker", "First,Last|Ann,Baker", "Name,Surname|Ann Baker,Baker"]
)
def test_a_surname_is_part_of_the_name(names):
    headings, cells = names.split("|")
    (cards,) = read(f"Date,{headings},Wins,Losses|1/17/19,{cells},10,8").nights.values()
    assert list(cards) == ["Ann Baker"]


@pytest.mark.parametrize("name", ["Max", "Ava", "Avery", "Summer", "May", "Totie", "Mary", "Win"])
def test_a_name_that_is_nearly_a_total_or_a_month_keeps_its_card(name):
    assert list(read(f"1/17/19|{HEAD}{name},10,8,2").nights[date(2019, 1, 17)]) == [name]


@pytest.mark.parametrize(
    ("sheet", "cause"),
    [
        (blocks("1/17/2019", "2/14/2062"), "Row 8: The date '2/14/2062' is in the future"),
        (blocks("Bunco 2018-19|Dec 13", "Jan 17"), "'Dec 13' has no year"),
        (blocks("December 13 2018", "January 17"), "'January 17' has no year"),
        ({"2020": blocks("Bunco 2019|Jan 17", "Feb 14")}, "has no year"),
        (tabs("Jan 17", "Feb 21"), "has no year"),
        (blocks("1/17/19", "Christmas party"), "Ann is listed twice"),
        (HEAD + ONE, "has no date"),
        ("Date,Name,Wins,Rounds Won,Losses|1/17/19,Ann,10,9,8", "both mean Wins"),
        ("Date,Name,Evening Wins,Total Wins,Losses|1/17/19,Ann,10,19,8", "both mean Wins"),
        (f"1/17/19|Name,Wins,Buncos|{WINS}", "no Losses, and nothing says how many rounds"),
        (f"1/17/19 - 6 rounds|Name,Wins,Buncos|{WINS}", "Ann has 10 wins in 6 rounds"),
        ("Date,Name,Record,Buncos|1/17/19,Ann,8-Oct,1|,Bea,8-10,1", "made a date of it"),
        ("Date,Name,Record|1/17/19,Ann,10-7-1", "three numbers"),
        (f"1/17/19|{HEAD}Ann,absent,8,2", "wins must be a whole number"),
        ("Name,1/17/19,2/14/19|Ann,10,7", "no column of wins"),
    ],
    ids=range(15),
)
def test_what_could_be_misread_is_refused_with_its_cause(sheet, cause):
    with pytest.raises(Refusal, match=cause):
        read(sheet)


def test_what_was_not_read_comes_first_and_routine_notes_are_one_line():
    sheet = tabs("Jan 2019", "Christmas")
    sheet["Jan 2019"] += "Ghost,9,9,0|Cleo,absent|Dot|Total,27,27,2"
    assert read(sheet).notes == [
        "Christmas, row 1 has no date, so it was not read.",
        "Left out: 1 row as a total or an average (Total); 1 row as a ghost (Ghost); "
        "2 rows as absent (Cleo and Dot).",
    ]


def test_a_row_with_words_in_place_of_figures_is_left_out_and_pointed_out():
    sheet = tabs("Jan 2019", "Feb 2019")
    sheet["Jan 2019"] += "Gail,in Florida|Traveler,Bea,$5.00"
    sheet["Feb 2019"] += "Traveler,Ann"
    assert read(sheet) == (
        MONTHS,
        [
            "Jan 2019, row 4: Gail has words in place of figures, and was left out.",
            "Jan 2019, row 5: Traveler has words in place of figures, and was left out, "
            "like 1 other row.",
        ],
    )
