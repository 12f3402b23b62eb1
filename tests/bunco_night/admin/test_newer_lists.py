"""The preview of a list: what it would change, what the host points at, and Undo."""

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from bunco_night.play import door
from tests.benefits import Benefit, sample
from tests.bunco_night.admin.upload_page import Upload
from tests.workbooks import workbook

OLDER, NEWER = sample("tickets-older.csv"), sample("tickets-newer.csv")


@pytest.fixture
def benefit(host):
    return Benefit.new(owner=host)


@pytest.fixture
def upload(client, benefit):
    return Upload(client, benefit.party)


def test_the_preview_shows_each_change_and_the_total_before_and_after(upload, benefit):
    upload.apply(OLDER)
    upload.preview(NEWER.replace("Val,Vance,val@example.com,1,$35.00", "Val,Vance,,1,$40.00"))
    assert upload.changes == {
        "New": ["A spare ticket for Max Mead paid $35.00", "Dot Day Table 1, free"],
        "Renamed": ["Ida Marsh's guest → Tom Marsh", "Jon Ash → John Ash"],
        "Changed": ["Val Vance Table 1 → Table 2, paid $35.00 → paid $40.00"],
        "Refunded": ["Ann Abbott Refunded, no longer paid $35.00, taken off the list"],
    }
    assert "Taken: $210.00 before, $215.00 after." in upload.page.text
    assert benefit.taken == 210


def test_one_click_applies_it_and_one_more_undoes_it(upload, benefit, client):
    upload.apply(OLDER)
    before = benefit.details
    upload.apply(NEWER, {"each_ticket": "on"})
    assert len(benefit.names) == 7
    for page in (reverse("console", args=[benefit.party.host_token]), upload.url):
        undo = BeautifulSoup(client.get(page).text, "html.parser").select("button[name=key]")[-1]
    client.post(undo["hx-post"], {"key": undo["value"]})
    assert benefit.details == before
    assert "undone already" in client.post(undo["hx-post"], {"key": undo["value"]}).text


def test_a_list_is_not_applied_to_guests_other_than_those_it_was_previewed_with(upload, benefit):
    upload.preview(NEWER)
    upload.preview(NEWER, each_ticket="on")
    door.add_walk_in(benefit.party, "Walt", 0)
    assert "Look again" in upload.preview(NEWER, add="yes").text
    upload.preview(NEWER, add="yes")
    assert "Max Mead's guest" in benefit.names


def test_a_few_more_sales_are_not_taken_for_a_copy_that_has_lost_everybody_else(upload):
    upload.apply(OLDER)
    heading, *rows = OLDER.splitlines()
    upload.preview("\n".join([heading, rows[-1], "9,Eve,Ng,e@example.com,1,$35.00,Attending,2"]))
    assert list(upload.changes) == ["New"]


def test_each_ticket_type_has_a_count_and_a_tick_that_is_remembered(upload, benefit):
    text = sample("raffle-and-donation.csv")
    assert "Seat (3)" in upload.preview(text).text
    upload.apply(text, {"type": ["Seat"]})
    assert (benefit.names, benefit.taken) == (["Nora Quill", "Pia Rand", "Sam Tate"], 115)
    upload.preview(text + "F6,Lou,Lee,lou@example.com,Donation,$5.00,,$5.00,Paid")
    assert upload.changes == {"Ledger": ["Donation $50.00 → $55.00"]}


def test_what_the_host_points_at_is_remembered_for_the_next_copy(upload, benefit):
    text = "Navn,Sum,Netto,Bord\nAnn Baker,35,33.10,2"
    pointing = [{"column-1-first-row": "on"}, {"column-1-A": "name"}, {"column-1-B": "amount"}]
    upload.apply(f"{text}\nBea Cole,35,33.10,2", *pointing, {"column-1-C": "amount"})
    assert str(benefit.taken) == "66.20"
    upload.apply(f"{text}\nBea Cole,35,33.10,2\nCleo Day,20,19.00,1")
    assert (len(benefit.names), str(benefit.taken)) == (3, "85.20")


def test_the_preview_shows_the_first_rows_and_what_each_column_was_taken_for(upload):
    upload.preview(OLDER)
    taken_for = [option.text for option in upload.page.select("option[selected]")]
    assert taken_for[1:3] + taken_for[4:] == [
        *("Name, or first name", "Surname", "Number of tickets", "Amount", "Status", "Table")
    ]
    assert "<span>Jon</span>" in str(upload.page)


def test_the_host_ticks_the_sheets_that_have_guests(upload):
    nights = workbook(Friday=[["Name"], ["Ann"]], Saturday=[["Guest"], ["Bea"]])
    assert "Choose it below" in upload.preview(nights).text
    upload.apply(nights, {"sheet": ["Friday", "Saturday"]})
    assert upload.names == ["Ann", "Bea"]


def test_an_amount_that_cannot_be_read_stops_the_list_until_the_host_says(upload):
    text = "Name,Amount\nAnn,1.234"
    assert "Row 2: " in upload.preview(text).text
    assert not upload.changes
    upload.apply(text, {"column-1-B": ""})
    assert upload.names == ["Ann"]
