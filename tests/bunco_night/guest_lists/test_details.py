from decimal import Decimal

import pytest

from bunco_night.guest_lists.details import with_details
from tables.rules.refusal import Refusal
from tests.bunco_night.guest_lists.test_reading import read


def details(text):
    return [guest.details for guest in with_details(read(text)).each_ticket().guests]


@pytest.mark.parametrize(
    ("headings", "cells", "expected"),
    [
        *(("Table", cell, "Table 3") for cell in ("3", "3.0", "Table 3", "TABLE #03", "T3")),
        ("Table name", "Book club", "Book club"),
        ("Table #", "Head table", "Table 1"),
        *(("Table", cell, "") for cell in ("TBD", "none", "-", "0")),
        *(("Paid?", cell, "paid") for cell in ("Yes", "x", "✓", "TRUE", "1", "Venmo", "Check 104")),
        *(("Paid", cell, "") for cell in ("No", "", "0", "FALSE", "Unpaid", "cash at the door")),
        ("Paid", "$30", "paid 30.00"),
        ("Paid", "comp", "paid 0.00"),
        ("Total Paid", '"$1,200.50"', "paid 1,200.50"),
        ("Amount (EUR)", '"1.200,50 €"', "paid 1,200.50"),
        ("Total Paid", "$0.00", "paid 0.00"),
        ("Price", "0", "paid 0.00"),
        ("Paid,Amount paid", "no,0.00", ""),
        ("Price,Total ticket price,Paid", "30,25,yes", "paid 25.00"),
        ("Paid,Amount", "no,30", "owes 30.00"),
        ("Payment status,Amount", "Pending,30", "owes 30.00"),
        ("Payment status,Ticket price", "Completed,30", "paid 30.00"),
        ("Status,Total", "Refunded,30", "owes 30.00"),
        ("Order status", "Paid", "paid"),
    ],
)
def test_a_ticket_list_gives_the_table_and_the_payment(headings, cells, expected):
    assert details(f"Name,{headings}\nAnn,{cells}") == [expected]


def test_tickets_bought_together_share_the_table_and_the_amount_to_the_cent():
    found = with_details(read("Name,Qty,Plus one,Table,Amount\nAnn,3,Bea,2,100")).each_ticket()
    assert [guest.amount for guest in found.guests] == [*map(Decimal, ["33.34", "33.33", "33.33"])]
    assert {(guest.table, guest.paid) for guest in found.guests} == {("2", True)}


def test_an_orders_total_is_counted_once():
    text = "Order,Name,Order total\n7,Ann,60\n7,Bea,60"
    assert details(text) == ["paid 30.00", "paid 30.00"]


def test_what_is_left_of_an_order_goes_to_whoever_was_not_refunded():
    text = "Order,Name,Status,Order total\n7,Ann,Refunded,35\n7,Bob,Attending,35"
    assert details(text) == ["", "paid 35.00"]


def test_an_orders_total_is_shared_by_price_to_the_cent():
    text = "Order,Name,Price,Order total\n7,Ann,30,70.01\n7,Bea,30,\n7,Cleo,15,"
    assert details(text) == ["paid 28.01", "paid 28.00", "paid 14.00"]


@pytest.mark.parametrize("amount", ["-35.00", "-$35.00", "$-35.00", "($35.00)", "35.00-", "−35"])
def test_money_that_went_back_is_a_refund_of_that_row_alone(amount):
    found = with_details(read(f"Name,Amount,Table\nAnn,{amount},1\nBea,35,2"))
    assert [guest.details for guest in found.guests] == ["Table 1", "Table 2, paid 35.00"]
    assert found.only_coming().names == ["Bea"]


def test_a_heading_gives_the_table_of_the_names_under_it():
    assert details("Table 1:\nAnn\nBea\nTable 2\nCleo") == ["Table 1", "Table 1", "Table 2"]


@pytest.mark.parametrize("amount", ["1.234", "30 or 40", "99999999999"])
def test_an_amount_that_is_not_plain_is_refused_by_its_row(amount):
    with pytest.raises(Refusal, match=r"Row 2: .*amount"):
        details(f"Name,Amount\nAnn,{amount}")
