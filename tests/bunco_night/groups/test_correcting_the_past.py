"""An import is corrected by another, or undone. A planned night takes its own cards."""

import io
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse

from bunco_night.groups.customs import customs_as_data, customs_of
from bunco_night.groups.group_file.exporting import export_group
from bunco_night.groups.past.storing import start_past_night
from bunco_night.groups.past.undoing import undo_import
from scoring.rules.typed_cards import TypedCard
from scoring.services.paper_cards import finish_on_cards, type_cards
from tables.models import Group, Party
from tables.services.members import change_member, delete_member, merge_members
from tables.services.rota import turns_taken
from tests.bunco_night.groups import test_past_results as past
from tests.bunco_night.groups.conftest import APRIL, MARCH, MAY
from tests.bunco_night.groups.test_past_results import HEADINGS, TIDY, go_on, season_json, upload
from tests.seasons import GROUP

bring_in = past.bring_in
CORRECTED = TIDY.replace("Ann,10,8", "Ann,11,7")


def undo():
    call_command("import_results", GROUP, "--undo", stdout=(out := io.StringIO()))
    return out.getvalue()


def wins():
    return {name: totals["wins"] for name, totals in season_json().items()}


def test_a_corrected_figure_is_offered_then_replaced_then_undone(bring_in):
    bring_in(TIDY)
    offer = bring_in(CORRECTED).err
    assert "Ann: wins from 10 to 11, losses from 8 to 7). Add --replace" in offer
    assert wins() == {"Ann": 17, "Zoë": 19}
    assert "Replaced 2019-03-04" in bring_in(CORRECTED, "--replace").out
    assert wins() == {"Ann": 18, "Zoë": 19}
    assert "Replaced" not in bring_in(CORRECTED, "--replace").out
    assert "1 corrected night" in undo()
    assert wins() == {"Ann": 17, "Zoë": 19}
    assert "2 new nights" in undo()
    assert (Party.including_hidden.count(), Group.objects.get().members.count()) == (0, 0)
    with pytest.raises(CommandError, match="no import to undo"):
        undo()


def test_swapped_cards_and_another_name_are_corrections_too(bring_in):
    bring_in(TIDY)
    sheet = TIDY.replace("04,Ann", "04,Pam").replace("21,Ann,7", "21,Zoë,7")
    bring_in(sheet.replace("Zoë,11", "Ann,11"), "--replace")
    assert wins() == {"Pam": 10, "Ann": 11, "Zoë": 15}
    undo()
    assert wins() == {"Ann": 17, "Zoë": 19}


def test_a_night_that_was_played_here_is_never_replaced(club, bring_in):
    before = club.cards
    assert "played here" in bring_in(f"{HEADINGS}{MARCH},Ann,9,9,9", "--replace").err
    assert club.cards == before


def test_the_same_sheet_changes_nothing_after_a_renaming_a_merge_and_a_deletion(club, bring_in):
    sheet = f"{HEADINGS}2019-03-04,Pam,10,8,2\n,Zoë,8,10,0\n,Annie,9,9,1\n"
    bring_in(sheet)
    change_member(club.member("Pam"), "Pamela Roe")
    merge_members(club.member("Annie"), club.member("Ann"))
    delete_member(club.member("Zoë"))
    before = wins()
    assert "Replaced" not in bring_in(sheet, "--replace").out
    bring_in(sheet.replace("10,8", "11,7"), "--replace")
    assert wins() == before | {"Pamela Roe": 11}
    assert "Zo" not in str(list(club.group.results_imports.values()))


def test_a_night_under_a_new_date_is_pointed_out(bring_in):
    sheet = f"{HEADINGS}2019-03-04,Pam,10,8,2\n,Zoë,8,10,0\n,Ann,9,9,1\n"
    bring_in(sheet)
    assert "same figures as 2019-03-04" in bring_in(sheet.replace("03-04", "03-14")).err


def test_undo_loses_no_card_that_was_corrected_by_hand(bring_in):
    bring_in(TIDY)
    party = Party.objects.get(date__month=3)
    type_cards(party, {party.guests.get(name="Ann").pk: TypedCard(12, 6, 2)})
    assert "deleted parties: 2019-03-04" in undo()
    assert Party.including_hidden.get().guests.get(name="Ann").card["wins"] == 12


def test_a_correction_and_an_undo_reach_the_groups_file(bring_in):
    bring_in(TIDY)
    first = export_group(Group.objects.get())
    bring_in(CORRECTED, "--replace")
    assert export_group(Group.objects.get()) != first
    undo(), undo()
    assert "2019-03-04" not in export_group(Group.objects.get())


def test_the_page_offers_a_change_and_one_undo(club, host_client, bring_in):
    bring_in(TIDY)
    page = upload(host_client, club.group, CORRECTED + "2019-12-19,Zoë,9,9,0\n")
    assert "Ann: wins from 10 to 11" in page
    go_on(host_client, club.group, page, agreed="", keep="on")
    kept = wins()["Ann"]
    go_on(host_client, club.group, page, agreed="")
    assert wins()["Ann"] == kept + 1
    sent = {"upload": club.group.results_imports.last().pk}
    for _ in range(2):
        host_client.post(reverse("undo-results", args=[club.group.pk]), sent)
    assert (wins()["Ann"], wins()["Zoë"]) == (kept, 28)


def test_the_page_asks_for_the_wins_the_year_and_the_rounds(club, host_client):
    block = "\nWho,Wins,Rounds Won,Buncos\nZoë,10,9,2\n"
    page = upload(host_client, club.group, f"Jan 17{block}Feb 14{block}")
    assert "both mean Wins" in page
    for answer, asks in [({"column-1-C": "wins"}, "no year"), ({"year": 2019}, "how many rounds")]:
        page = go_on(host_client, club.group, page, **answer).text
        assert asks in page
    page = go_on(host_client, club.group, page, rounds=12).text
    go_on(host_client, club.group, page, agreed="")
    assert (club.cards["Zoë"].wins, club.cards["Zoë"].losses) == (18, 6)


def test_the_command_takes_the_same_answers(bring_in):
    sheet = "Datum;Naam;Gewonnen\nJan 17;Zoë;10\nFeb 14;Zoë;5\n"
    answers = ["--column", "Datum=date", "--column", "C=wins", "--year", "2019", "--rounds", "12"]
    bring_in(sheet, *answers)
    assert (season_json()["Zoë"]["wins"], season_json()["Zoë"]["losses"]) == (15, 9)


def as_the_group_stands(club):
    return customs_as_data(customs_of(club.group)), turns_taken(club.group), Party.objects.count()


def test_typed_cards_go_into_the_night_that_was_planned(club):
    planned = club.plan().party
    club.reply("Cleo", coming=True)
    before = as_the_group_stands(club)
    party = start_past_night(club.group, APRIL, [club.member("Ann"), club.member("Bea")])
    assert (party, club.coming) == (planned, ["Ann", "Bea"])
    type_cards(party, {guest.pk: TypedCard(3) for guest in party.guests.all()})
    finish_on_cards(party)
    assert club.standings()["Ann"].nights == 2
    assert as_the_group_stands(club) == before


def test_imported_cards_go_into_the_night_that_was_planned_until_undone(club, bring_in):
    club.plan()
    club.reply("Cleo", coming=True)
    before = as_the_group_stands(club), club.cards
    assert "which was planned" in bring_in(f"{HEADINGS}{APRIL},Ann,10,8,2\n,Pam,8,10,0").err
    assert as_the_group_stands(club) == before[0]
    assert club.cards["Pam"].wins == 8
    undo_import(club.group)
    assert (as_the_group_stands(club), club.cards) == before
    assert club.coming == ["Cleo"]
    club.invitation.party.refresh_from_db()
    club.invitation.check_open()


def test_sending_the_same_date_again_corrects_who_played_and_keeps_typed_cards(club):
    day, (ann, bea, cleo) = date(1999, 5, 6), map(club.member, ["Ann", "Bea", "Cleo"])
    party = start_past_night(club.group, day, [ann, bea])
    type_cards(party, {party.guests.get(name="Ann").pk: TypedCard(4, 2)})
    assert start_past_night(club.group, day, [ann, cleo]) == party
    cards = {guest.name: guest.card for guest in party.guests.all()}
    assert cards == {"Ann": {"wins": 4, "losses": 2}, "Cleo": None}


def test_an_imported_night_promises_no_awards(bring_in, client):
    bring_in(TIDY)
    party = Party.objects.first()
    for url in (
        reverse("season-night", args=[party.group.season_token, party.pk]),
        reverse("board", args=[party.guest_token]),
    ):
        page = client.get(url)
        assert page.status_code == 200
        assert "Drum roll" not in page.text
        assert "will appear here" not in page.text


def test_the_season_shows_who_took_each_award_and_how_often(club, client):
    awards = [{"category": "most-wins", "title": "Queen of the dice"}]

    for day, winner in ((APRIL, "Ann"), (MAY, "Ann"), (date(2021, 6, 10), "Bea")):
        night = club.play(day, ["Ann", "Bea", "Cleo", "Dot"], awards=awards).party
        figures = {g.pk: TypedCard(2 * (g.name == winner)) for g in night.guests.all()}
        type_cards(night, figures)
    page = client.get(reverse("season", args=[club.group.season_token])).text
    assert "Ann (2 times), Bea<" in page
    assert page.count("Queen of the dice: Ann") == 2
    url = reverse("season-member", args=[club.group.season_token, club.member("Ann").pk])
    assert "Queen of the dice <b>2 times" in client.get(url).text
