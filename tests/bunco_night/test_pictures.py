import re
from fractions import Fraction
from itertools import pairwise
from math import comb
from random import Random
from xml.etree import ElementTree

import pytest
from django.urls import reverse

from awards.rules.season import Span
from awards.services import set_leaders_hidden
from bunco_night.groups.seasons import load_season
from bunco_night.pictures.canvas import BOTTOM, TOP, WIDTH
from bunco_night.pictures.luck import luck_picture
from bunco_night.pictures.night import path_through_tables, race_for_wins
from bunco_night.pictures.season import season_trend
from scoring.rules.luck import Luck, luck_of
from scoring.services.results import declare_result
from tests.evening import Evening
from tests.seasons import load_months

pytestmark = pytest.mark.django_db


def pictures_page(client, evening, name):
    return client.get(reverse("pictures", args=[evening.party.guest_token, evening.id(name)])).text


def test_the_race_counts_wins_round_by_round_and_always_names_the_guest_who_is_looking():
    evening = Evening.of(4, rules={"partners": "fixed"})
    for winner in (1, 2, 1):
        evening.play_round(
            1 if (evening.seating()[0].index("Ann") % 2 == 0) == (winner == 1) else 2
        )
    race = race_for_wins(evening.night, evening.id("Dee"))
    assert [tuple(line.runner) for line in race.named] == [
        ("Dee", [0, 0, 1, 1]),
        ("Ann", [0, 1, 1, 2]),
        ("Cleo", [0, 1, 1, 2]),
    ]
    assert race.summary == "Most wins after 3 rounds: Ann and Cleo, with 2."
    assert race.named[1].points.endswith(f",{TOP:.1f}")


def test_a_guests_path_climbs_to_the_head_table_as_she_wins():
    evening = Evening.of(12)
    guest = evening.night.current.tally(3).seats[0]
    for wins in (True, True, False):
        side = evening.night.rules.side_of(evening.night.current.places[guest].seat)
        evening.play_round(*[side if wins else 3 - side] * 3)
    stops = path_through_tables(evening.night, guest).stops
    assert [(stop.table, stop.won) for stop in stops] == [
        ("Third table", True),
        ("Middle table", True),
        ("Head table", False),
    ]
    assert stops[0].y > stops[1].y > stops[2].y


def test_the_trend_holds_level_through_a_missed_night_and_ends_on_her_totals():
    group = load_months(5, players=4, rounds=3)
    season = load_season(group, Span())
    absentee = min(season.standings, key=lambda her: her.nights)
    totals = season_trend(season, absentee).named[0].runner.totals
    level = sum(before == after for before, after in pairwise(totals))
    assert level == 5 - absentee.nights > 0
    assert totals[-1] == absentee.card.wins - absentee.card.losses


def test_luck_counts_her_ghosts_rolls_but_no_misses_and_no_table_scored_on_paper():
    evening = Evening.of(3)
    for roller, kind in (("Bea", "one"), ("Bea", "miss"), ((1, 4), "bunco"), ("Ann", "two")):
        evening.tap(roller, kind)
    evening.finish(1)
    evening.tap("Bea", "bunco")
    evening.do(declare_result, 2, 1, winner=1)
    assert luck_of(evening.night, evening.id("Bea")) == pytest.approx((2, 1, 2 / 96))


def test_over_many_nights_of_fair_dice_buncos_match_the_odds():
    group = load_months(4, rounds=18)
    lucks = [her.luck for her in load_season(group, Span()).standings]
    expected = sum(luck.expected for luck in lucks)
    assert abs(sum(luck.buncos for luck in lucks) - expected) < 2.5 * expected**0.5 < expected / 2


def test_the_luck_picture_gives_the_exact_odds():
    odds = Fraction(1, 96)
    tail = sum(comb(96, n) * odds**n * (1 - odds) ** (96 - n) for n in range(3, 97))
    assert luck_picture("Ann", Luck(96, 3, 1.0)).summary == (
        "Ann had 3 Buncos in 96 scoring rolls. Fair dice average 1.0. "
        f"About {round(100 * tail)} players in 100 would roll that many or more."
    )


@pytest.mark.parametrize("rolls", [1, 2, 96, 1_000, 20_000])
def test_any_luck_fits_its_frame(rolls):
    for buncos in (0, min(rolls, 500), Random(rolls).randint(0, rolls // 48)):
        picture = luck_picture("Ann", Luck(rolls, buncos, rolls / 96))
        assert picture.hers.buncos == buncos
        assert all(0 < bar.x < WIDTH and TOP <= bar.y <= BOTTOM for bar in picture.bars)
        assert sum(bar.chance for bar in picture.bars) > 99


def test_each_picture_is_an_image_described_in_words_with_names_as_typed(client):
    evening = Evening.of(['Jo <3 "&"', "Bea", "Cleo", "Dee"])
    assert "nothing to draw yet" in pictures_page(client, evening, "Bea")
    evening.play_round()
    page = pictures_page(client, evening, 'Jo <3 "&"')
    drawn = re.findall(r'<svg[^>]*role="img".*?</svg>', page, re.DOTALL)
    labels = [ElementTree.fromstring(svg).get("aria-label") for svg in drawn]
    assert ['Jo <3 "&"' in label for label in labels] == [True] * 3
    assert "assumes fair dice" in page
    assert "1 in 96 is a Bunco" in page


def test_the_race_is_kept_back_while_the_host_hides_the_leaders(client):
    evening = Evening.of(4)
    evening.play_round()
    assert "The race for wins" in pictures_page(client, evening, "Ann")
    set_leaders_hidden(evening.party, hidden=True)
    assert "The race for wins" not in pictures_page(client, evening, "Ann")
