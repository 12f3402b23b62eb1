"""The host following the room from a phone."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.steps import button, follow, press
from tests.party_files import party_file

pytestmark = pytest.mark.slow


def test_the_host_taps_names_as_people_sat_through_a_slip_and_a_reload(server, device):
    party = server.load(party_file(7, seated=False))
    console = device(party.links["host"])
    follow(console, "They have already sat down")
    press(console, "Gail")
    button(console, "Fay").dblclick()
    press(console, "Ann", "Undo", "Empty seat", "Eve")
    console.reload()
    expect(console.locator("#table-name")).to_have_text("Table 2")
    assert Axe().run(console).violations_count == 0

    press(console, "Dee", "Cleo", "Bea", "Ann", "Seat them like this")
    expect(button(console, "Reshuffle")).to_be_visible()
    assert [table["seats"] for table in party.exported()["rounds"][0]["tables"]] == [
        ["Gail", "Fay", None, "Eve"],
        ["Dee", "Cleo", "Bea", "Ann"],
    ]


def test_the_host_goes_on_without_a_table_and_enters_its_result_later(server, device):
    party = server.load(party_file(8))
    console = device(party.links["host"])
    press(console, "Ann & Cleo won", "Go on without Table 2")
    expect(button(console, "Reopen Head table, round 1")).to_be_visible()
    assert Axe().run(console).violations_count == 0

    follow(console, "Table 2, round 1")
    console.get_by_label("Fay & Hope won").check()
    press(console, "Save the result")
    expect(console.get_by_role("heading", name="Change the result")).to_be_visible()
    assert party.exported()["rounds"][0]["tables"][1]["declared"] == {"winner": 2}
