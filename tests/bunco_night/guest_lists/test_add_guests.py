import pytest
from django.core.management import CommandError, call_command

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


def test_a_list_that_overfills_a_singles_table_adds_nobody(add):
    party = Evening.of(7, rules={"format": "singles"}).party
    with pytest.raises(CommandError, match="8"):
        add(party, "Sue\nTess")
    assert len(names(party)) == 7


def test_the_host_is_told_when_late_names_will_be_seated(add):
    evening = Evening.of(4)
    assert add(evening.party, "Sue")[-1] == "Reshuffle to seat them in round 1."
    evening.tap("Ann", "one")
    assert add(evening.party, "Tess")[-1] == "They join next round."
