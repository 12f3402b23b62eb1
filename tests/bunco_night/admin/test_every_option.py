"""A house rule is whole only when a host can choose it, print it and carry it in a file."""

import io
from dataclasses import replace
from enum import StrEnum
from typing import get_type_hints

import pytest
from django.urls import reverse

from bunco_night.party_file.exporting import export_party
from bunco_night.party_file.reading import read_party_file
from tables.rules.house_rules import OPTIONS, HouseRules
from tests.bunco_night.admin.party_page import PartyPage
from tests.scoring.rules.test_in_words import APPLIES_UNDER, OTHER_CHOICES

pytestmark = pytest.mark.usefixtures("host")
RELEASED_FORM = {
    "name": "March Bunco",
    "date": "2026-03-12",
    "guest_names": "Ann\nBea",
    "games": "2",
    "movement": "ladder",
    "partners": "change",
    "format": "pairs",
    "ghost_credit": "buncos",
    "tables_called": "",
    "targets": "1 2 3 4 5 6",
    "bunco_points": "21",
    "mini_points": "5",
    "two_points": "2",
    "traveler": "bunco",
    "bell": "head-pair",
    "goal": "21",
    "timer_seconds": "180",
    "after_bell": "finish-turn",
    "buy_in": "",
    "held_back": "0.00",
    "round_to": "0.01",
    "currency": "$",
    "awards-TOTAL_FORMS": "0",
    "awards-INITIAL_FORMS": "0",
}


def as_typed(option, choice):
    if isinstance(choice, bool) and option != "ghosts":
        return ["on"] if choice else []
    if option == "targets":
        return " ".join(map(str, choice))
    return list(choice) if isinstance(choice, tuple) else str(choice)


def sheet_of(client, party):
    return client.get(reverse("sheet", args=[party.host_token, "rules"])).text.split("<main")[1]


def test_every_rule_is_on_the_form(client):
    form = PartyPage(client).text
    assert [option for option in OPTIONS if f'name="{option}"' not in form] == []


@pytest.mark.parametrize("option", OPTIONS)
@pytest.mark.slow
def test_every_choice_of_every_rule_goes_from_the_form_to_the_sheet_and_the_file(client, option):
    usual = HouseRules(**APPLIES_UNDER.get(option, {}))
    choices = [*OTHER_CHOICES[option], getattr(usual, option)]
    kind = get_type_hints(HouseRules)[option]
    if isinstance(kind, type) and issubclass(kind, StrEnum):
        assert set(choices) == set(kind)
    page = PartyPage(client).fill(bell=usual.bell.value, scoring=usual.scoring.value)
    party, sheets = page.award(5, DELETE="on").save(), set()
    for choice in choices:
        party = PartyPage(client, party).fill(**{option: as_typed(option, choice)}).save()
        assert party.rules == replace(usual, **{option: choice})
        assert read_party_file(io.BytesIO(export_party(party).encode())).rules == party.rules
        sheets.add(sheet_of(client, party))
    assert len(sheets) == len(choices)


def test_a_form_from_the_first_release_saves_and_leaves_newer_rules_alone(client):
    page = PartyPage(client)
    page.values = RELEASED_FORM
    party = page.save()
    assert (party.rules.games, party.rules.movement, party.rules.scoring) == (2, "ladder", "rolls")
    PartyPage(client, party).fill(scoring="winners").save()
    page = PartyPage(client, party)
    page.values = RELEASED_FORM | {"name": "April Bunco", "guest_names": ""}
    party = page.save()
    assert (party.name, party.rules.scoring) == ("April Bunco", "winners")
    assert party.rules.ghosts
