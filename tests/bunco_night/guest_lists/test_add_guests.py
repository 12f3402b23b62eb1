import pytest
from django.core.management import CommandError, call_command

from tables.services.guests import rename_guest
from tests.bunco_night.party_file.test_round_trip import survives_a_round_trip
from tests.evening import Evening
from tests.factories import PartyFactory

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def add(tmp_path, capsys):
    def add_guests(party, text, *flags):
        (tmp_path / "list.csv").write_bytes(text.encode())
        call_command("add_guests", str(party.pk), str(tmp_path / "list.csv"), *flags)
        return capsys.readouterr().out.splitlines()

    return add_guests


def names(party):
    return [guest.name for guest in party.guests.all()]


def test_it_says_what_it_added_and_skipped_and_who_shares_a_name(add):
    party = PartyFactory(guests=["Ann"])
    assert add(party, "Spring Bunco\nName,Qty\nLinda,1\nlinda,2\nAnn,1\nTotal,4") == [
        "Added 3 guests:",
        "  Linda",
        "  linda (2)",
        "  Ann (2)",
        "Skipped 2 rows:",
        "  Row 1: 'Spring Bunco' (a title)",
        "  Row 6: 'Total' (a total)",
        "Some guests share a name, so the list now has linda (2) and Ann (2).",
        "No name is given for 1 ticket, bought by linda (2 in all). "
        "--each-ticket adds a guest for each.",
    ]
    assert names(party) == ["Ann", "Linda", "linda (2)", "Ann (2)"]


def test_the_same_export_twice_adds_nobody_with_only_new(add):
    party = PartyFactory(guests=[])
    for _ in range(2):
        text = "Name,Qty,Status\nAnn,3,\nBea,1,Cancelled"
        add(party, text, "--only-new", "--each-ticket", "--only-coming")
        assert names(party) == ["Ann", "Ann's guest", "Ann's guest (2)"]


def test_an_unclear_file_lists_its_columns_and_adds_nobody(add):
    party = PartyFactory(guests=[])
    with pytest.raises(CommandError, match=r"--column:\n  A \(Name\): Ann\n  B \(Guest\): Bea"):
        add(party, "Name,Guest\nAnn,Bea")
    assert names(party) == []
    assert add(party, "Name,Guest\nAnn,Bea", "--column=B")[0].endswith("column B (Guest):")


def test_a_list_that_overfills_a_singles_table_seats_two_tables_next_round(add):
    evening = Evening.of(7, rules={"format": "singles"})
    add(evening.party, "Sue\nTess")
    evening.play_round()
    assert [len(seats) for seats in evening.seating()] == [4, 5]


def test_the_host_is_told_when_late_names_will_be_seated(add):
    evening = Evening.of(4)
    assert add(evening.party, "Sue")[-1] == "Reshuffle to seat them in round 1."
    evening.tap("Ann", "one")
    assert add(evening.party, "Tess")[-1] == "They join next round."


def test_a_skipped_row_can_be_put_back(add):
    party = PartyFactory(guests=[])
    add(party, "Bunco Queens\nAnn")
    add(party, "Bunco Queens\nAnn", "--only-new", "--put-back=1")
    assert names(party) == ["Ann", "Bunco Queens"]


def test_a_status_that_is_not_known_is_named(add):
    said = add(PartyFactory(guests=[]), "Name,RSVP\nAnn,Yes\nBea,Perhaps", "--only-coming")
    assert said[-1] == "Taken as coming, though the status is not known: 'Perhaps' (1 guest)."


LINDAS = "Name,Ticket,Email,Status\nLinda Smith,Adult,a@example.org,Paid\n"
LINDAS += "Linda Smith,Adult,b@example.org,Paid"


def test_a_renamed_guest_is_known_in_a_newer_export(add):
    party = PartyFactory(guests=[])
    add(party, LINDAS)
    rename_guest(party, party.guests.last().pk, "Lindy")
    rename_guest(party, party.guests.last().pk, "Lindy S")
    add(party, f"{LINDAS}\nAnn", "--only-new")
    assert names(party) == ["Linda Smith", "Lindy S", "Ann"]
    assert survives_a_round_trip(party)


def test_the_host_is_told_which_of_two_namesakes_has_been_refunded(add):
    party = PartyFactory(guests=[])
    add(party, LINDAS)
    said = add(party, LINDAS.replace("Paid", "Refunded", 1), "--only-new", "--only-coming")
    assert said[-1].startswith("In the party, but no longer coming: Linda Smith. ")


@pytest.mark.parametrize(
    ("flags", "stored"), [([], ("", False, None)), (["--details"], ("3", True, 60))]
)
def test_tables_and_payments_are_read_only_when_asked(add, flags, stored):
    party = PartyFactory(guests=[])
    add(party, "Name,Table,Paid,Amount,Qty\nAnn,Table 3,yes,$60.00,2", *flags)
    assert party.guests.values_list("table", "paid", "amount").get() == stored
    assert survives_a_round_trip(party)


def test_a_newer_export_brings_payments_up_to_date_and_counts_no_ticket_twice(add):
    party = PartyFactory(guests=[])
    text = "Name,Qty,Paid,Amount\nAnn,2,yes,60\nBea,1,{},30"
    add(party, text.format("no"), "--details")
    add(party, text.format("yes"), "--details", "--only-new", "--each-ticket")
    assert names(party) == ["Ann", "Bea", "Ann's guest"]
    assert set(party.guests.values_list("paid", "amount", "spare_tickets")) == {(True, 30, 0)}
