import re

import pytest

from tests.browser.conftest import LAPTOP
from tests.party_files import party_file

WILD = {"games": 3, "wipeout": True, "traveler": ["bunco", "mini", "straight"], "bell": "timer"}
LONG_NAME = "Wilhelmina Featherstonehaugh-Cholmondeley the Younger, of Upper Maple Street"


@pytest.fixture(scope="module")
def party(server):
    content = party_file(
        [LONG_NAME, "Bea", "Cleo", "Dee", "Eve", "Fay", "Gail"],
        rules=WILD,
        pot={"buy_in": "5.00"},
        ended=True,
    )
    content["rounds"][0]["entries"] = [
        {"table": 1, "seat": 1, "kind": "bunco"},
        {"table": 2, "seat": 2, "kind": "mini"},
    ]
    for table in content["rounds"][0]["tables"]:
        table["finished"] = True
    return server.load(content)


@pytest.mark.parametrize("paper", ["Letter", "A4"])
@pytest.mark.slow
def test_each_sheet_fills_the_pages_it_should_and_no_blank_ones(party, device, paper):
    winners = sum(len(award["winners"]) for award in party.results()["awards"])
    expected = {
        "signs": 2,
        "rules": 1,
        "seats": 1,
        "blank-cards": 3,
        "tally-sheets": 2,
        "awards": 2,
        "certificates": winners,
        "payouts": 1,
    }
    page, printed = device(party.links["host"], LAPTOP), {}
    for sheet in expected:
        page.goto(f"{party.links['host']}print/{sheet}/")
        printed[sheet] = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
    assert printed == expected


def test_paper_has_no_navigation_and_is_dark_on_white_even_from_a_dark_screen(party, device):
    page = device(f"{party.links['host']}print/awards/", LAPTOP, color_scheme="dark")
    page.emulate_media(media="print")
    assert not page.get_by_role("navigation").is_visible()
    assert page.evaluate("getComputedStyle(document.body).color") == "rgb(51, 16, 46)"
