"""What the console asks the host to see to: old signs, the pot, and taps that did not count."""

from typing import NamedTuple

from django.urls import reverse

from awards.rules.loose_ends import nobody_has_paid, trouble_with_the_pot
from bunco_night.hosting.addresses import public_url
from bunco_night.live.screen import Scene, until_the_room_changes
from scoring.services.corrections import describe_uncounted

TAPS_LISTED = 10


class Warnings(NamedTuple):
    token: str
    texts: tuple[str, ...]
    taps: tuple[tuple[str, str, str], ...]
    more_taps: int
    nobody_has_paid: bool = False
    # The party form, while the prizes come to more than the pot.
    prizes_url: str = ""


def show_warnings(scene: Scene, token: str) -> Warnings:
    party, night = scene.party, scene.night
    texts = []
    if party.has_phones and party.printed_address not in ("", public_url()):
        texts.append(
            f"The table signs were printed for {party.printed_address}, but the address is now "
            f"{public_url()}. Print them again."
        )
    trouble: list[str] = []
    short = False
    if night.finished or not night.begun:
        trouble, short = _pot_now(scene) if night.finished else _pot_before_play(scene)
    waiting = list(party.uncounted_taps.filter(settled=False)) if night.turned_away else []
    taps = tuple(
        (tap.key, describe_uncounted(night, tap), tap.reason)
        for tap in waiting[:TAPS_LISTED]
        if tap.key in night.turned_away
    )
    unpaid = night.finished and nobody_has_paid(night, scene.prizes)
    form = reverse("admin:tables_party_change", args=[party.pk]) if short and not unpaid else ""
    return Warnings(token, (*texts, *trouble), taps, len(waiting) - len(taps), unpaid, form)


def _pot_now(scene: Scene) -> tuple[list[str], bool]:
    trouble = trouble_with_the_pot(scene.night, scene.prizes)
    return trouble, bool(trouble and scene.prizes.shortfall)


_pot_before_play = until_the_room_changes(_pot_now)
