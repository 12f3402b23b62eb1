from datetime import date
from decimal import Decimal

from awards.rules.season import Outcome, Person, Season, SeasonNight, Span
from awards.rules.season_honors import records, year_end_awards
from scoring.rules.cards import ScoreCard
from scoring.rules.luck import Luck

PEOPLE = [Person(name, name) for name in ("Ann", "Bea", "Cleo", "Dee")]


def outcome(marks, buncos=0, won="0", currency="$"):
    return Outcome(ScoreCard(marks, buncos), Luck(), (), Decimal(won), currency)


def season(*nights):
    dated = [SeasonNight(n, "Bunco", date(2027, n, 1), each) for n, each in enumerate(nights, 1)]
    return Season(Span(), dated, PEOPLE)


YEAR = season(
    {"Ann": outcome("LWW", 2, "10"), "Bea": outcome("WLL", 1), "Dee": outcome("---")},
    {"Bea": outcome("LLW", 1, "4"), "Cleo": outcome("WW-", 2)},
    {"Ann": outcome("-WL", 0, "3", "£"), "Cleo": outcome("LWL", 0, "12.50")},
)


def test_standings_go_by_wins_then_buncos_and_equals_share_a_place():
    assert [(place, her.person.name) for place, her in YEAR.ranked] == [
        (1, "Ann"),
        (1, "Cleo"),
        (3, "Bea"),
    ]
    more_buncos = season({"Ann": outcome("W"), "Bea": outcome("W", 1)})
    assert [her.person.name for _, her in more_buncos.ranked] == ["Bea", "Ann"]


def test_a_guest_who_never_took_a_seat_did_not_attend():
    assert [(her.person.name, her.nights) for her in YEAR.standings[2:]] == [("Bea", 2), ("Dee", 0)]
    assert [night.attendance for night in YEAR.nights] == [2, 2, 2]


def test_a_streak_runs_on_through_missed_nights_and_rounds():
    assert {record.category: (record.winners, record.feat) for record in records(YEAR)} == {
        "most Buncos in a night": (("Ann", "Cleo"), "2 Buncos"),
        "most wins in a night": (("Ann", "Cleo"), "2 wins"),
        "longest winning streak": (("Ann",), "3 wins in a row"),
        "longest losing streak": (("Bea",), "4 losses in a row"),
    }


def test_pounds_are_never_added_to_dollars():
    assert YEAR.standings[0].winnings_in_words == "$10.00 and £3.00"
    earners = [(h.winners, h.feat) for h in year_end_awards(YEAR) if h.title == "Money Bags"]
    assert earners == [(("Cleo",), "$12.50"), (("Ann",), "£3.00")]


def test_year_end_ties_are_shared_and_nobody_wins_with_zero():
    awards = {honor.category: honor.winners for honor in year_end_awards(YEAR)}
    assert awards["top of the standings"] == ("Ann", "Cleo")
    assert awards["most losses"] == ("Bea",)
    assert "most Minis" not in awards
    assert year_end_awards(season()) == []
