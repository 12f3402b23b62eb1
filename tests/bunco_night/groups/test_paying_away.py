"""A member who misses a night can still pay into its pot."""

import io
import json
from contextlib import closing
from decimal import Decimal

import pytest

from awards.services import reveal_awards
from bunco_night.groups.customs import customs_of
from bunco_night.groups.group_file.exporting import export_group
from bunco_night.groups.group_file.importing import import_group
from bunco_night.groups.group_file.reading import read_group_file
from bunco_night.groups.kitty import load_kitty
from scoring.services.rounds import make_last_round, seat_first_round
from tables.models import Group
from tables.services.attendance import everyone_is_coming
from tables.services.guests import mark_paid
from tables.services.members import change_member, delete_member
from tests.awards.pages import page, press
from tests.bunco_night.admin.party_page import PartyPage
from tests.bunco_night.groups.pages import FIVE, NewClub
from tests.evening import Evening, load
from tests.laptops import Laptop

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(client):
    """Four are coming and have paid $5 each. Ellen is away."""
    club = NewClub(client)
    PartyPage(client, club.invitation.party).fill(buy_in="5").save()
    club.reply("Ellen")
    club.evening = Evening(club.invitation.party)
    club.evening.do(everyone_is_coming)
    club.evening.do(mark_paid, None, paid=True)
    return club


def ellen_pays(club, paid="yes"):
    return press(club.client, club.evening, "pay-away", who="Ellen", paid=paid)


def test_one_tap_puts_an_absent_members_buy_in_into_the_pot_and_adds_no_guest(club):
    assert "Ellen paid" in club.page("group-night", club.invitation)
    ellen_pays(club)
    ellen_pays(club)
    for each in (club.evening, Evening(load(club.evening.exported))):
        assert (each.results["pot"]["total"], each.results["money"]["taken"]) == ("25.00", "25.00")
        assert list(each.results["cards"]) == FIVE[:4]
    assert '"Ticket","Ellen (away)",5.00' in page(club.client, club.evening, "money.csv")

    ellen_pays(club, "no")
    assert club.evening.results["pot"]["total"] == "20.00"
    assert "paid_away" not in club.evening.exported


def test_what_an_absent_member_paid_reaches_the_kitty(club):
    ellen_pays(club)
    club.evening.do(seat_first_round)
    club.evening.do(make_last_round, 1)
    club.evening.play_round()
    club.evening.do(reveal_awards)
    assert load_kitty(club.group).balances == [(Decimal(25), "$")]


def test_a_member_who_comes_after_all_has_paid_once(club):
    ellen_pays(club)
    club.reply("Ellen", coming=True)
    assert ellen_pays(club).status_code == 409
    assert club.evening.night.guests[club.evening.id("Ellen")].paid
    assert club.evening.results["pot"]["total"] == "25.00"


def test_the_payment_follows_a_new_name_and_outlasts_a_deleted_one(club):
    ellen_pays(club)
    change_member(club.member("Ellen"), "Nell")
    assert club.evening.exported["paid_away"] == ["Nell"]
    delete_member(club.member("Nell"))
    assert "Nell" not in json.dumps(club.evening.exported)
    assert club.evening.results["pot"]["total"] == "25.00"


def test_a_group_with_no_buy_in_is_not_asked(client):
    club = NewClub(client)
    club.reply("Ellen")
    assert "Away tonight" not in club.page("group-night", club.invitation)


def test_a_groups_file_carries_its_turnout_its_draw_and_who_paid_while_away(club):
    page_of_the_form = PartyPage(club.client, club.invitation.party)
    page_of_the_form.fill(for_guests="12").save()
    ellen_pays(club)
    file = export_group(club.group).encode()
    with closing(Laptop()) as other, other.in_use():
        import_group(read_group_file(io.BytesIO(file)), None)
        group = Group.objects.get()
        night, usual = Evening(group.parties.get()).exported, customs_of(group)
    assert (night["paid_away"], night["pot"]["for_guests"]) == (["Ellen"], 12)
    assert night["awards"][-1]["present"]
    assert (usual.purse.for_guests, usual.plans[-1].present) == (12, True)
