"""The QR codes on live pages. As parts, they follow a new address or Wi-Fi by themselves."""

from typing import NamedTuple

from django.urls import reverse

from bunco_night.hosting.addresses import public_url
from bunco_night.live.parts import Part
from bunco_night.live.screen import Scene
from tables.models import Party
from tables.rules.limits import MOST_IN_A_HOME


class WiFi(NamedTuple):
    name: str
    # Given text, segno would choose Shift JIS for the apostrophe in an iPhone's name.
    code: bytes


class BoardCode(NamedTuple):
    link: str
    caption: str


def wifi(party: Party) -> WiFi | None:
    if not party.wifi_name:
        return None
    # Imported late, since the first page has no code on it.
    from segno.helpers import make_wifi_data

    password = party.wifi_password or None
    text = make_wifi_data(party.wifi_name, password, security="WPA" if password else "nopass")
    return WiFi(party.wifi_name, text.encode())


def nights_code(party: Party) -> str:
    return public_url(reverse("everyone", args=[party.scorekeeper_token]))


def board_code_scores(scene: Scene) -> bool:
    chosen = scene.party.board_code_scores
    if chosen is not None:
        return chosen
    return len(scene.night.guests) <= MOST_IN_A_HOME and scene.night.way.has_pads


def board_codes(scene: Scene) -> list[Part]:
    party, scores = scene.party, board_code_scores(scene)
    cards = public_url(reverse("cards", args=[party.guest_token]))
    if scene.night.finished:
        code = BoardCode(nights_code(party) if scores else cards, "Scan for your card.")
    elif not scores:
        code = BoardCode(cards, "Scan for your seat and your card.")
    else:
        code = BoardCode(nights_code(party), "Scan for your seat, and to keep score.")
    return code_parts(party, code)


def code_parts(party: Party, code: BoardCode | None) -> list[Part]:
    code = code if party.has_phones else None
    joining = Part("wifi", "parts/wifi.html", wifi(party) if code else None)
    return [joining, Part("code", "board/code.html", code)]
