"""Tickets, and newer copies of the list that sold them."""

import json
from decimal import Decimal

import pytest
from django.core.management import call_command
from django.urls import reverse

from awards.services.money import remove_from_ledger, set_amount
from bunco_night.guest_lists.details import with_details
from bunco_night.guest_lists.reading import read_pasted
from bunco_night.play import door
from bunco_night.play.listed_guests import store_details
from bunco_night.play.newer_lists import brought_up_to_date
from scoring.services.rounds import seat_first_round
from tables.models import Group, Member, Party
from tables.rules.refusal import Refusal
from tables.services.groups import join_group
from tables.services.guests import add_guests, remove_guest, rename_guest
from tables.services.members import delete_member, merge_members
from tests.benefits import USUAL, Benefit, sample
from tests.bunco_night.party_file.test_round_trip import survives_a_round_trip
from tests.evening import load

pytestmark = pytest.mark.django_db
EXPECTED = json.loads(sample("expected.json"))
OLDER, NEWER = sample("tickets-older.csv"), sample("tickets-newer.csv")
NEWER_GUESTS = sorted(EXPECTED["tickets-newer.csv"]["guests"])
WITH_SPARES = ("--only-coming", "--details")
KIT = "Name,Qty,Paid\nKit,4,yes"


@pytest.fixture
def benefit():
    benefit = Benefit.new()
    benefit.add(OLDER, *USUAL)
    return benefit


def imported(content):
    return Benefit(load(json.dumps(content)))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_list_gives_its_guests_and_its_money(name):
    expected, benefit = EXPECTED[name], Benefit.new()
    for each in filter(None, [expected.get("after"), name]):
        benefit.add(sample(each), *expected["flags"])
    assert benefit.names == sorted(expected["guests"])
    assert benefit.taken == Decimal(expected.get("taken", 0))
    assert survives_a_round_trip(benefit.party)


def test_a_named_ticket_and_a_corrected_name_are_the_same_guests_as_before(benefit):
    before = [benefit.guest(name).pk for name in ("Ida Marsh's guest", "Jon Ash")]
    benefit.update(NEWER)
    assert [benefit.guest(name).pk for name in ("Tom Marsh", "John Ash")] == before


def test_the_command_says_what_a_newer_copy_changed(benefit):
    said = benefit.update(NEWER.replace("4,Val,Vance,val@example.com,1,$35", "4,Val,Vance,,1,$20"))
    for line in (
        "Max Mead's guest",
        "Jon Ash → John Ash",
        "Val Vance: Table 1 → Table 2, paid $35.00 → paid $20.00",
        "Ann Abbott: Refunded, no longer paid $35.00, taken off the list",
        "Taken: $210.00 before, and $195.00 now.",
    ):
        assert line in said


def test_a_row_that_has_vanished_takes_its_guest_and_its_money(benefit):
    assert "Gone:\n  Ann Abbott" in benefit.update(OLDER.rpartition("5,Ann")[0])
    assert (len(benefit.names), benefit.taken) == (5, 175)


def test_adding_only_new_names_doubles_nobody_and_takes_nobody_off(benefit):
    benefit.add(NEWER, "--only-new", *USUAL)
    assert (benefit.names, benefit.taken) == (sorted([*NEWER_GUESTS, "Ann Abbott"]), 210)
    benefit.add("Ida Marsh\nEve", "--only-new")
    assert (len(benefit.names), benefit.taken) == (9, 210)


def test_a_refunded_guest_gives_up_a_seat_in_which_nobody_has_rolled(benefit):
    seat_first_round(benefit.party)
    benefit.update(NEWER)
    assert (benefit.names, benefit.taken) == (NEWER_GUESTS, 210)


def test_a_refunded_guest_who_has_played_keeps_their_card_and_can_come_back(benefit):
    seat_first_round(benefit.party)
    benefit.play_round()
    card = benefit.results["cards"]["Ann Abbott"]["marks"][0]
    benefit.update(NEWER)
    assert benefit.results["cards"]["Ann Abbott"]["marks"][0] == card
    assert (benefit.guest("Ann Abbott").playing, benefit.taken) == (False, 210)
    assert survives_a_round_trip(benefit.party)
    benefit.update(OLDER)
    assert benefit.guest("Ann Abbott").playing
    assert benefit.guest("Ann Abbott").paid


@pytest.mark.parametrize(
    "rules",
    [{"ghosts": False}, {"format": "singles"}, {"scoring": "winners"}],
    ids=str,
)
def test_a_newer_copy_and_its_undoing_suit_any_night_that_is_seated(rules):
    benefit = imported(Benefit.new().exported | {"rules": rules})
    benefit.add(OLDER, *USUAL)
    seat_first_round(benefit.party)
    before = benefit.details
    benefit.update(NEWER)
    assert (benefit.names, benefit.taken) == (NEWER_GUESTS, 210)
    benefit.undo_upload()
    assert benefit.details == before


def test_a_refunded_guest_whose_paper_card_is_typed_in_keeps_it(benefit):
    content = benefit.exported | {"rules": {"scoring": "cards"}}
    content["guests"][-1]["card"] = {"wins": 4, "losses": 2}
    on_paper = imported(content)
    on_paper.update(NEWER)
    assert (on_paper.results["cards"]["Ann Abbott"]["wins"], on_paper.taken) == (4, 210)


def test_a_refund_after_the_night_changes_the_money_and_no_card(benefit):
    seat_first_round(benefit.party)
    while not benefit.results["finished"]:
        benefit.play_round()
    cards = benefit.results["cards"]
    benefit.update(OLDER.replace("ann@example.com,1,$35.00,Attending", ",1,$35.00,Refunded"))
    assert (benefit.results["cards"], benefit.taken) == (cards, 175)


def test_a_groups_file_carries_a_nights_tickets(benefit, tmp_path):
    join_group(benefit.party, "Elm Street")
    benefit.update(NEWER, WITH_SPARES)
    before, file = benefit.exported, tmp_path / "group.json"
    call_command("export_group", "Elm Street", output=str(file))
    benefit.party.delete()
    Group.objects.all().delete()
    call_command("import_group", file)
    after = Benefit(Party.objects.get()).exported
    assert [after[key] for key in ("lists", "tickets")] == [before["lists"], before["tickets"]]


def test_a_guest_who_has_come_is_renamed_where_the_address_is_the_same(benefit):
    door.check_in(benefit.party, benefit.guest("Val Vance").pk)
    benefit.update(OLDER.replace("Val,Vance", "Peggy,Hart"))
    assert (len(benefit.names), benefit.guest("Peggy Hart").checked_in) == (6, True)


def test_a_copy_with_another_column_and_none_of_the_same_people_is_still_a_copy():
    benefit = Benefit.new()
    benefit.update("Name,Amount\nAnn,35")
    benefit.update("Name,Amount,Table\nBea,20,1")
    assert (benefit.names, benefit.taken) == (["Bea"], 20)


def test_a_ticket_that_passes_to_somebody_else_leaves_the_check_in_behind(benefit, client):
    door.check_in(benefit.party, benefit.guest("Val Vance").pk)
    benefit.update(OLDER.replace("Val,Vance,val@", "Gus,Vance,gus@"))
    assert [benefit.guest(n).checked_in for n in ("Val Vance", "Gus Vance")] == [True, False]
    assert benefit.taken == 210
    rows = client.get(reverse("door-guests", args=[benefit.party.door_token])).json()["guests"]
    (val,) = (row for row in rows if row["name"] == "Val Vance")
    assert (val["note"], val["owes"]) == ("Ticket cancelled", "Owes $35.00")


def test_what_the_host_did_by_hand_stands(benefit):
    party = benefit.party
    rename_guest(party, benefit.guest("Jon Ash").pk, "Jonny")
    set_amount(party, benefit.guest("Val Vance").pk, Decimal(10))
    remove_guest(party, benefit.guest("Ida Marsh").pk)
    add_guests(party, ["Walt"])
    benefit.update(NEWER)
    assert set(benefit.names) ^ set(NEWER_GUESTS) == {"Jonny", "John Ash", "Ida Marsh", "Walt"}
    assert benefit.taken == 185


def test_a_refunded_guest_who_pays_at_the_door_after_all_is_not_refunded_again(benefit):
    benefit.update(NEWER)
    door.set_paid(benefit.party, door.add_walk_in(benefit.party, "Ann Abbott", 0), paid=True)
    benefit.update(NEWER)
    assert benefit.taken == 245


def test_an_unused_ticket_counts_until_the_host_gives_the_money_back(benefit, client):
    remove_guest(benefit.party, benefit.guest("Val Vance").pk)
    token = benefit.party.host_token
    assert "Val Vance (not used)" in client.get(reverse("money", args=[token])).text
    assert '"Val Vance (not used)",35' in client.get(reverse("treasurer-csv", args=[token])).text
    assert benefit.taken == 210
    sent = {"ticket": benefit.party.tickets.get(guest=None).pk, "paid": "no"}
    client.post(reverse("act", args=[token, "set-ticket-paid"]), sent)
    benefit.update(OLDER)
    assert (len(benefit.names), benefit.taken) == (5, 175)
    assert survives_a_round_trip(benefit.party)


def test_four_tickets_on_a_list_with_no_amounts_are_four_buy_ins():
    benefit = Benefit.new(buy_in=30)
    benefit.add(KIT, "--details")
    assert benefit.taken == imported(benefit.exported).taken == 120


def test_a_buyer_of_two_tickets_at_the_usual_price_has_no_different_price(client):
    benefit = Benefit.new(buy_in=30)
    benefit.add("Name,Qty,Amount\nKit,2,60\nLou,1,25", "--details")
    money = client.get(reverse("money", args=[benefit.party.host_token]))
    assert "1 guest with a different price" in money.text


def test_a_buyer_who_pays_at_the_door_pays_for_their_spares_too(client):
    benefit = Benefit.new(buy_in=30)
    benefit.add(KIT.replace("yes", "no"), "--details")
    assert "Owes $120.00" in client.get(reverse("door", args=[benefit.party.door_token])).text
    door.set_paid(benefit.party, benefit.guest("Kit").pk, paid=True)
    assert benefit.taken == 120
    assert "3 spare tickets" in client.get(reverse("guests", args=[benefit.party.host_token])).text


@pytest.mark.parametrize("flags", [(), ("--each-ticket",)])
def test_partners_who_name_each_other_pay_once_each(flags):
    benefit = Benefit.new(buy_in=30)
    benefit.add("Name,Partner,Paid,Amount\nAnn,Bea,yes,70\nBea,Ann,yes,", "--details", *flags)
    assert (benefit.names, benefit.taken) == (["Ann", "Bea"], 100)


def test_the_rest_of_an_order_goes_to_the_guest_who_was_not_refunded():
    text = "Order,Name,Status,Order total\n7,Ann,{0},{1}\n7,Bob,Attending,{1}"
    benefit = Benefit.new()
    benefit.update(text.format("Attending", 70))
    benefit.update(text.format("Refunded", 35))
    assert (benefit.names, benefit.guest("Bob").amount, benefit.taken) == (["Bob"], 35, 35)


@pytest.mark.parametrize("again", ["--update", "--only-new"])
@pytest.mark.parametrize("text", [KIT, "Name,Qty,Amount\nKit,4,120"])
def test_the_total_is_the_same_however_spare_tickets_are_used(text, again):
    benefit = Benefit.new(buy_in=30)
    benefit.add(text, *WITH_SPARES)
    benefit.let_in_on_a_spare("Kit")
    for flags in (WITH_SPARES, USUAL, WITH_SPARES):
        benefit.add(text, again, *flags)
        assert (benefit.taken, benefit.guest("Kit's guest").checked_in) == (120, True)
        assert len(benefit.names) + benefit.guest("Kit").spare_tickets == 4


def test_a_total_of_nothing_is_a_free_seat():
    benefit = Benefit.new(buy_in=30)
    benefit.update(NEWER)
    assert (benefit.guest("Dot Day").paid, benefit.guest("Dot Day").amount) == (True, 0)


def test_with_no_buy_in_a_walk_in_pays_the_usual_price(benefit, client):
    walt = door.add_walk_in(benefit.party, "Walt", 0)
    page = client.get(reverse("door", args=[benefit.party.door_token]), {"name": "walt"})
    assert "Owes $35.00" in page.text
    door.set_paid(benefit.party, walt, paid=True)
    assert benefit.taken == 245


def test_raffles_and_donations_follow_each_copy_in_one_line_each():
    text, flags = sample("raffle-and-donation.csv"), EXPECTED["raffle-and-donation.csv"]["flags"]
    benefit = Benefit.new()
    benefit.update(text, flags)
    benefit.update(text.replace("10.00,Paid", "10.00,Refunded") + "F6,,,,donation,,,$5,Paid", flags)
    assert [(line.what, line.amount) for line in benefit.party.ledger.all()] == [
        ("Donation, from the guest list", 55)
    ]
    benefit.undo_upload()
    assert benefit.taken == 115
    remove_from_ledger(benefit.party, benefit.party.ledger.first().pk)
    benefit.update(text, flags)
    assert benefit.taken == 65


def test_a_type_that_no_row_has_is_pointed_out():
    said = Benefit.new().add(sample("raffle-and-donation.csv"), "--not-a-seat", "Raffle")
    assert "No row of this list has the type 'Raffle'. Its types are Seat, Donation and" in said


def test_a_newer_copy_of_one_list_leaves_another_list_alone(benefit):
    benefit.add("Name,Paid\nEve,20\nVal Vance,20", "--details")
    benefit.update(NEWER)
    assert (benefit.names, benefit.taken) == (sorted([*NEWER_GUESTS, "Eve", "Val Vance (2)"]), 250)
    benefit.update("Name,Paid\nEve,25")
    assert (benefit.names, benefit.taken) == (sorted([*NEWER_GUESTS, "Eve"]), 235)


@pytest.mark.parametrize("flags", [USUAL, WITH_SPARES])
def test_a_party_from_before_lists_were_kept_takes_a_newer_copy(flags):
    earlier, alone = Benefit.new(), Benefit.new()
    earlier.add(OLDER.replace("val@example.com,1,$35", "val@example.com,2,$70"), *flags)
    released = {k: v for k, v in earlier.exported.items() if k not in ("lists", "tickets")}
    benefit = imported(released)
    before = benefit.details
    for each in (benefit, alone):
        each.update(NEWER, flags)
    assert (benefit.details, benefit.taken) == (alone.details, 210)
    benefit.undo_upload()
    assert (benefit.details, benefit.taken) == (before, 245)


def test_a_released_files_unpriced_spares_count_as_they_did_when_they_are_used():
    kit = {"name": "Kit", "paid": True, "spare_tickets": 3}
    benefit = imported(Benefit.new(buy_in=30).exported | {"guests": [kit, {"name": "Lou"}]})
    assert (benefit.taken, "tickets" in benefit.exported) == (30, False)
    benefit.let_in_on_a_spare("Kit")
    assert benefit.taken == 60
    benefit.update(KIT, WITH_SPARES)
    assert (benefit.taken, benefit.guest("Kit").spare_tickets) == (120, 2)


def test_a_downloaded_party_still_knows_its_tickets_and_holds_no_addresses(benefit):
    assert "@" not in json.dumps(benefit.exported)
    copy = imported(benefit.exported)
    copy.update(NEWER)
    assert (copy.names, copy.taken) == (NEWER_GUESTS, 210)


@pytest.mark.parametrize(
    ("ticket", "cause"),
    [
        ({"guest": "Nobody"}, "unknown guest"),
        ({"guest": "Jon Ash"}, "two tickets"),
        ({"list": 2}, "no list 2"),
        ({"price": "1.005"}, "whole cents"),
        ({"buyer": "Jon Ash", "price": "99"}, "less than their spare"),
    ],
)
def test_a_ticket_that_cannot_be_is_refused_in_a_party_file(benefit, ticket, cause):
    content = benefit.exported
    with pytest.raises(Refusal, match=cause):
        imported(content | {"tickets": [*content["tickets"], ticket]})


def test_undo_takes_back_an_upload_but_not_what_the_door_has_done_since(benefit):
    rename_guest(benefit.party, benefit.guest("Ann Abbott").pk, "Annie")
    before = benefit.names
    benefit.update(NEWER)
    for name in ("Dot Day", "John Ash"):
        door.check_in(benefit.party, benefit.guest(name).pk)
    benefit.undo_upload()
    assert (benefit.names, benefit.taken) == (sorted([*before, "Dot Day"]), 210)
    assert benefit.guest("Jon Ash").checked_in
    assert benefit.guest("Dot Day").checked_in


def test_a_deleted_member_is_named_on_no_ticket(benefit):
    join_group(benefit.party, "Elm Street")
    delete_member(Member.objects.get(name="Val Vance"))
    assert "Vance" not in json.dumps(benefit.exported) + benefit.party.ticket_lists.get().undo


def test_a_member_who_was_typed_in_and_listed_too_pays_once():
    benefit = Benefit.new()
    add_guests(benefit.party, ["Val"])
    benefit.add(OLDER, *USUAL)
    join_group(benefit.party, "Elm Street")
    merge_members(*(Member.objects.get(name=name) for name in ("Val Vance", "Val")))
    benefit.update(OLDER)
    assert (len(benefit.names), benefit.taken) == (6, 210)


def test_a_program_can_still_bring_guests_up_to_date_by_itself():
    benefit, text = Benefit.new(), "Name,Qty,Paid,Amount\nKit,2,{},60"
    benefit.add(text.format("no"), "--details")
    found = with_details(read_pasted(text.format("yes"))).only_new(["Kit"])
    store_details(benefit.party, brought_up_to_date(list(benefit.party.guests.all()), found))
    assert (benefit.details, benefit.taken) == ([("Kit", "", True, 60, 1, True)], 60)
