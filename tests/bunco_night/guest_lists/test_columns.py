"""What each column is taken for, by its heading or because the host says so."""

import io

import pytest

from bunco_night.guest_lists.columns import Unclear, as_pointed, possible_columns
from bunco_night.guest_lists.details import with_details
from bunco_night.guest_lists.files import open_sheets
from bunco_night.guest_lists.meanings import taken_for
from bunco_night.guest_lists.reading import read_columns, read_guests
from bunco_night.guest_lists.roles import ROLES
from bunco_night.web.pointing import PointingForm
from tests.bunco_night.guest_lists.test_reading import read


def sheets(text):
    return open_sheets(io.BytesIO(text.encode()))


def pointed_at(text, **roles):
    columns = possible_columns(sheets(text))
    sent = {f"column-{letter}": role for letter, role in roles.items()} | {"column-first-row": "on"}
    sheet = PointingForm(columns[0], ROLES, sent).applied_to(columns[0])
    return with_details(read_columns(as_pointed(sheet, columns), columns))


def test_the_host_can_say_what_every_column_is_in_a_list_with_strange_headings():
    text = "Navn,Slekt,Svar,Antall,Bord,Betalt,Sum\nAnn,Baker,Yes,2,3,x,60\nBea,Cole,No,1,4,,30"
    roles = ["name", "surname", "status", "tickets", "table", "paid", "amount"]
    found = pointed_at(text, **dict(zip("ABCDEFG", roles, strict=True)))
    assert [(g.name, g.details) for g in found.only_coming().each_ticket().guests] == [
        ("Ann Baker", "Table 3, paid 30.00"),
        ("Ann Baker's guest", "Table 3, paid 30.00"),
    ]
    assert [role.key for _, role in sorted(taken_for(found.read[0], found.read).items())] == roles


def test_a_column_that_is_pointed_at_takes_the_place_of_the_guess():
    text = "First,Last,Badge,Amount,Net,Table\nAnn,Baker,Annie B,35,33.10,2"
    (guest,) = pointed_at(text, C="name", E="amount", F="").guests
    assert (guest.name, guest.details) == ("Annie B", "paid 33.10")


def test_a_list_whose_names_are_set_aside_asks_where_they_are():
    with pytest.raises(Unclear, match="none is marked"):
        pointed_at("Name,Town\nAnn,Leeds", A="")


def test_a_choice_follows_its_column_to_another_place_in_the_next_copy():
    first, second = (
        possible_columns(sheets(text))[0] for text in ("Name,Net\nAnn,5", "No,Net,Name\n1,5,Ann")
    )
    remembered = first.to_remember({0: "name", 1: "amount"})
    assert PointingForm(second, ROLES, {}, remembered).pointed == {2: "name", 1: "amount"}


@pytest.mark.parametrize(
    ("rows", "seats"),
    [
        ("Ann,Yes,1\nBea,Yes,2", 3),
        ("Ann,Yes,0\nBea,Yes,2", 4),
        ("Ann,Yes,\nBea,Yes,2", 4),
        ("Ann,No,0\nBea,Yes,2\nTotal,,", 2),
    ],
)
def test_guests_are_further_guests_where_somebody_who_is_coming_has_none(rows, seats):
    assert len(read(f"Name,RSVP,Guests\n{rows}").only_coming().each_ticket().guests) == seats


@pytest.mark.parametrize("heading", ["Ticket type", "Item", "What"])
def test_a_type_that_is_not_a_seat_adds_no_guest_and_needs_no_name(heading):
    text = f"Name,{heading},Note\nAnn,Seat,raffle\nBea,RAFFLE,\n,Raffle,\nCleo,Seat,"
    found = read_guests(sheets(text), not_seats=["Raffle"])
    assert (found.names, len(found.extras)) == (["Ann", "Cleo"], 2)


@pytest.mark.parametrize(
    "headings", ["Name,Attendee Name", "Full Name,Player", "Order Name,Name on Ticket"]
)
def test_whoever_stands_beside_their_own_ticket_and_another_is_the_buyer(headings):
    text = f"{headings},Price\nAnn Lee,Ann Lee,30\nAnn Lee,Bob Ray,30\nAnn Lee,,30\n,,90"
    assert read_guests(sheets(text)).names == ["Ann Lee", "Bob Ray", "Ann Lee's guest"]


def test_further_guests_may_be_written_with_a_plus():
    found = read_guests(sheets("Name,Guests\nAnn,\nBob,+1"))
    assert found.each_ticket().names == ["Ann", "Bob", "Bob's guest"]
