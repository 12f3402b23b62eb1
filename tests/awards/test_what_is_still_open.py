"""Nothing is drawn, announced or printed as final while something could change a winner."""

import io

import pytest
from django.core.management import call_command

from awards.services import choose_winners, reveal_awards
from bunco_night.play.flow import play_another_game
from bunco_night.play.made_up_names import made_up_names
from scoring.services.results import declare_result
from scoring.services.seats import When, set_playing
from scoring.services.skipping import skip_tables
from tests.awards.pages import page, press
from tests.evening import Evening, load
from tests.factories import HostFactory
from tests.paper_nights import paper_file
from tests.stored import refused

pytestmark = pytest.mark.django_db
WINS = {"category": "most-wins", "prize": {"amount": "10.00"}}
DRAW = {"category": "draw"}
TRAVELER = {"category": "traveler", "prize": {"amount": "5.00"}}
FINAL = {"category": "final", "finalists": 2}
SHEETS = ("payouts", "treasurer", "awards", "winners", "certificates")
NO_RESULT = "round 1, has no result."


def without_table_two(*awards, bunco=None):
    """Ann and Cleo win the only round, and the room goes on without the other table."""
    evening = Evening.of(
        8, rules={"targets": [1]}, awards=awards, ledger=[{"what": "Raffle", "amount": "1"}]
    )
    if bunco:
        evening.tap(bunco, "bunco")
    evening.do(declare_result, 1, 1, winner=1)
    evening.do(skip_tables, 1)
    return evening


def winners(evening):
    return [award["winners"] for award in evening.results["awards"]]


def board(client, evening):
    return client.get(f"/board/{evening.party.guest_token}/").text


def test_no_sheet_is_final_while_a_result_is_missing(client):
    evening, printed = without_table_two(WINS), io.StringIO()
    call_command("results", evening.party.pk, stdout=printed)
    papers = [page(client, evening, f"print/{sheet}/") for sheet in SHEETS]
    papers += [page(client, evening, "money.csv"), page(client, evening, "results.csv")]
    for paper in (*papers, printed.getvalue()):
        assert "Not final" in paper
        assert NO_RESULT in paper

    evening.do(declare_result, 1, 2, winner=1)
    assert not any("Not final" in page(client, evening, f"print/{sheet}/") for sheet in SHEETS)


def test_the_draw_and_the_ceremony_wait_for_a_missing_result(client):
    evening = without_table_two(WINS, DRAW)
    for each in (evening, Evening(load(evening.exported))):
        assert winners(each)[1] == []
        assert NO_RESULT in page(client, each)
        assert "Show awards" not in page(client, each)
    with refused("has no result"):
        evening.do(reveal_awards)

    evening.do(declare_result, 1, 2, winner=1)
    assert len(winners(evening)[1]) == 1
    assert "Show awards" in page(client, evening)


def test_a_host_who_has_seen_it_goes_on_and_the_sheet_says_without_what(client):
    evening = without_table_two(WINS, DRAW)
    for _ in range(2):
        press(client, evening, "go-on-anyway", lack="results")
    evening.do(reveal_awards)

    assert evening.history.count("Went on without the missing results.") == 1
    for each in (evening, Evening(load(evening.exported))):
        assert winners(each)[1] in (["Bea"], ["Dee"])
        assert NO_RESULT in page(client, each, "print/payouts/")
        assert "Not final" not in page(client, each, "print/payouts/")


def test_a_finished_console_lists_a_missing_result_once_even_after_the_awards(client):
    evening = without_table_two(WINS)
    consoles = [page(client, evening)]
    press(client, evening, "go-on-anyway", lack="results")
    evening.do(reveal_awards)
    for console in (*consoles, page(client, evening)):
        assert console.count("Enter the result") == 1
        assert "Results still to enter" not in console


def test_going_on_once_does_not_cover_the_next_games_missing_result(client):
    evening = without_table_two(WINS)
    press(client, evening, "go-on-anyway", lack="results")
    evening.do(play_another_game, 1)
    evening.do(skip_tables, 2)
    assert "Not final. 3 tables have no result." in page(client, evening, "print/payouts/")


def test_a_late_bunco_that_waits_for_the_host_holds_up_the_awards(client):
    evening = Evening.of(4, rules={"targets": [1]}, awards=[{"category": "most-buncos"}])
    late = {"round": 1, "table": 1, "seat": 2, "guest": "Bea", "kind": "bunco", "reason": "Late."}
    evening.play_round()
    evening = Evening(load(evening.exported | {"uncounted": [late]}))
    assert "Not final. 1 late tap" in page(client, evening, "print/awards/")

    press(client, evening, "settle-tap", key=evening.party.uncounted_taps.get().key, count="yes")
    assert "Not final" not in page(client, evening, "print/awards/")
    assert winners(evening) == [["Bea"]]


def final_played_without_table_two(client):
    evening = without_table_two(FINAL)
    assert "The final" not in board(client, evening)
    assert "That could change who is in the final." in page(client, evening)
    evening.do(choose_winners, evening.party.awards.get().pk, [evening.id("Cleo")])
    return evening


@pytest.mark.parametrize("buncos", [[], ["Eve", "Gail"]], ids=["still a finalist", "overtaken"])
def test_a_late_result_asks_whether_the_champion_stands(client, buncos):
    evening = final_played_without_table_two(client)
    for seat in (1, 3)[: len(buncos)]:
        press(client, evening, "add-entry", round=1, table=2, seat=seat, kind="bunco", key=seat)
    evening.do(declare_result, 1, 2, winner=1)
    assert "Cleo won this final, but" in page(client, evening)
    assert "The final" not in board(client, evening)

    press(client, evening, "keep-champion", award=evening.party.awards.get().pk)
    for each in (evening, Evening(load(evening.exported))):
        assert winners(each) == [["Cleo"]]
        assert "Cleo won this final, but" not in page(client, each)


def test_a_final_can_be_played_again_after_a_late_result(client):
    evening = final_played_without_table_two(client)
    evening.do(declare_result, 1, 2, winner=1)
    evening.do(choose_winners, evening.party.awards.get().pk, [evening.id("Eve")])
    assert (
        press(client, evening, "keep-champion", award=evening.party.awards.get().pk).status_code
        == 409
    )
    assert winners(evening) == [["Eve"]]


def test_a_final_that_passes_over_a_leader_says_so():
    cards = {"Ann": (6, 0), "Bea": (4, 2), "Cleo": (3, 3), "Dee": (1, 5)}
    file = paper_file(cards, rules={"one_prize_each": True}, awards=[WINS, FINAL])
    assert (
        Evening(load(file))
        .results["awards"][1]["reason"]
        .startswith("Ann already won a prize. Of the rest, Bea and Cleo lead")
    )


@pytest.mark.parametrize(("revealed", "out"), [(None, False), (0, False), (1, False), (2, True)])
def test_a_party_that_is_moved_before_its_ceremony_is_over_keeps_its_secret(revealed, out):
    evening = Evening.of(4, rules={"targets": [1]}, awards=[WINS, DRAW])
    evening.play_round()
    if revealed is not None:
        evening.do(reveal_awards, revealed)
    copy = Evening(load(evening.exported))
    assert winners(copy) == winners(evening)
    assert copy.party.ceremony.begun == out


def test_a_night_with_no_result_at_all_still_has_its_pictures(client):
    evening = Evening.of(8, owner=HostFactory(), rules={"targets": [1]}, group="Elm Street")
    evening.do(skip_tables, 1)
    party = evening.party
    party.refresh_from_db()
    for path in (
        f"/cards/{party.guest_token}/{evening.id('Ann')}/pictures/",
        f"/season/{party.group.season_token}/night/{party.pk}/",
    ):
        assert client.get(path).status_code == 200


def ann_leaves_with_the_traveler():
    evening = Evening.of(8, rules={"targets": [1, 2]}, awards=[TRAVELER, DRAW])
    evening.tap("Ann", "bunco")
    evening.play_round()
    evening.do(set_playing, evening.id("Ann"), playing=False, when=When.NOW)
    return evening


def test_the_host_is_asked_who_has_the_traveler_when_its_holder_leaves(client):
    evening = ann_leaves_with_the_traveler()
    assert "Ann is leaving or has left with the traveler." in page(client, evening)
    press(client, evening, "hand-over-traveler", guest=evening.id("Bea"))
    assert "has left with" not in page(client, evening)


@pytest.mark.parametrize("keeps_it", [True, False])
def test_a_leaver_wins_the_traveler_only_once_the_host_has_said_so(client, keeps_it):
    evening = ann_leaves_with_the_traveler()
    if keeps_it:
        press(client, evening, "go-on-anyway", lack="leaver")
    evening.play_round()
    assert ("Not final" not in page(client, evening, "print/payouts/")) == keeps_it
    assert bool(winners(evening)[1]) == keeps_it


def test_the_sheet_names_a_guest_with_no_card_and_a_traveler_with_no_holder(client):
    cards = {"Ann": (4, 2), "Bea": (2, 4), "Cleo": (3, 3), "Kit": None}
    sheet = page(
        client, Evening(load(paper_file(cards, awards=[WINS, TRAVELER]))), "print/payouts/"
    )
    assert "Kit has no card" in sheet
    assert "Nobody is ticked for the traveler" in sheet


@pytest.mark.parametrize(("typed", "named"), [(6, False), (38, True)])
def test_a_hall_that_types_only_its_contenders_is_not_nagged(client, typed, named):
    cards = {name: (3, 3) if n < typed else None for n, name in enumerate(made_up_names(40))}
    evening = Evening(load(paper_file(cards, awards=[WINS])))
    assert ("no card" in page(client, evening, "print/awards/")) == named


@pytest.mark.parametrize(("prize", "final"), [({"percent": 50}, False), ({"amount": "5"}, True)])
def test_a_missing_payment_keeps_a_sheet_open_only_if_it_would_change_an_envelope(
    client, prize, final
):
    awards = [{"category": "most-wins", "prize": prize}, DRAW]
    evening = Evening.of(4, rules={"targets": [1]}, pot={"buy_in": "5"}, awards=awards)
    press(client, evening, "mark-paid", guest=[evening.id(n) for n in ("Ann", "Bea")], paid="yes")
    evening.play_round()
    assert winners(evening)[1]
    assert "Cleo and Dee are not marked as paid" in page(client, evening)
    assert ("Not final" not in page(client, evening, "print/payouts/")) == final

    press(client, evening, "go-on-anyway", lack="payments")
    sheet = page(client, evening, "print/payouts/")
    assert "Not final" not in sheet
    assert "Cleo and Dee are not marked as paid" in sheet
