"""A night's fingerprint is of what happened, whatever its guests are called."""

import json
from typing import Annotated

import msgspec
import pytest

from bunco_night.party_file.marks import (
    BESIDE_THE_PLAY,
    GuestName,
    drop_unused_later_keys,
    drop_what_is_beside_the_play,
    rename_guests,
)
from bunco_night.party_file.schema import PartyItem
from tests.evening import Evening, load
from tests.released.releases import RELEASES

PARTIES = [path for release in RELEASES for path in sorted(release.glob("party-*.json"))]


class Toast(msgspec.Struct):
    by: GuestName
    words: str = ""
    heard: Annotated[bool, BESIDE_THE_PLAY] = False


class Banquet(msgspec.Struct):
    toasts: tuple[Toast, ...] | None = None
    top_table: tuple[tuple[GuestName | None, ...], ...] = ()


def test_a_new_key_needs_only_its_mark_in_the_schema():
    toasts = (Toast("Ann", "Ann", heard=True), Toast("Bea"))
    content = msgspec.to_builtins(Banquet(toasts, (("Ann", None),)))
    rename_guests(content, Banquet, str.upper)
    drop_what_is_beside_the_play(content, Banquet)
    drop_unused_later_keys(content, Banquet)
    assert content == {
        "toasts": ({"by": "ANN", "words": "Ann"}, {"by": "BEA"}),
        "top_table": [["ANN", None]],
    }


@pytest.mark.django_db
@pytest.mark.parametrize("path", PARTIES, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_every_key_that_names_a_guest_is_marked(path):
    content = Evening(load(json.loads(path.read_text()))).exported
    names = [json.dumps(guest["name"]) for guest in content["guests"]]
    drop_what_is_beside_the_play(content, PartyItem)
    rename_guests(content, PartyItem, lambda name: "somebody")
    assert [name for name in names if name in json.dumps(content)] == []
