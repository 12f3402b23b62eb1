import re

import pytest

from tests.bunco_night.screens.test_pads import WINNERS, pad
from tests.evening import Evening

pytestmark = pytest.mark.django_db


def tables_on(page):
    return [int(number) for number in re.findall(r'name="table" value="(\d+)"', page)]


@pytest.mark.parametrize(("guests", "sizes"), [(160, [5] * 8), (44, [5, 6])])
def test_a_tablet_a_section_covers_every_table_once_and_only_one_rings(client, guests, sizes):
    evening = Evening.of(guests, rules={**WINNERS, "section_tables": 5})
    choices = client.get(pad(evening, "sections/")).text
    pages = [client.get(url).text for url in re.findall(r'href="([^"]+/sections/\d+/)"', choices)]
    assert [len(tables_on(page)) for page in pages] == sizes
    assert [n for page in pages for n in tables_on(page)] == list(range(1, guests // 4 + 1))
    assert ['id="ring"' in page for page in pages] == [True] + [False] * (len(sizes) - 1)


def test_the_rooms_tablet_asks_which_section_in_a_hall_that_is_too_big_for_it(client):
    evening = Evening.of(80, rules={**WINNERS, "section_tables": 5})
    assert client.get(pad(evening, "room/")).url == pad(evening, "sections/")


@pytest.mark.parametrize("section", [0, 3, 10**6])
def test_a_section_that_has_no_tables_says_so(client, section):
    evening = Evening.of(44, rules={**WINNERS, "section_tables": 5})
    page = client.get(pad(evening, f"sections/{section}/")).text
    assert (tables_on(page), "no tables this round" in page) == ([], True)


def test_a_room_with_no_sections_is_offered_none(client):
    evening = Evening.of(rules=WINNERS)
    assert "each section" not in client.get(f"/console/{evening.party.host_token}/code/").text
    assert client.get(pad(evening, "sections/")).url == pad(evening, "room/")
