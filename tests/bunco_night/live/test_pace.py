"""Which screens a change redraws, and how soon."""

import pytest

from bunco_night.live.pace import Urgency
from bunco_night.live.room import Room, Viewer
from bunco_night.live.screen import Scene
from bunco_night.screens.board import Board
from bunco_night.screens.card import Card
from bunco_night.screens.console.screen import Console
from bunco_night.screens.dice_pad import DicePad
from bunco_night.screens.pad import Pad
from scoring.queries.loading import read_nights
from scoring.rules.card_rounds import cover_of
from scoring.rules.typed_cards import TypedCard
from scoring.services.card_rounds import expect_cards
from scoring.services.paper_cards import type_cards, type_own_card
from tables.models import Party
from tests.evening import Evening

pytestmark = pytest.mark.django_db(transaction=True)


def move_on(room):
    """Returns the screens that the latest change has made stale."""
    for screen, audience in room.audiences.items():
        audience.stale, audience.table = False, room.scene and screen.table(room.scene.night)
    room.show(Scene(Party.objects.get(), room.scene))
    return [screen for screen, audience in room.audiences.items() if audience.stale]


def test_a_guests_own_totals_redraw_their_card_and_the_board_alone():
    evening = Evening.of(12, seated=False, rules={"scoring": "cards"})
    token, room = evening.party.guest_token, Room()
    for screen in (Board(token), *(Card(token, guest) for guest in evening.night.guests)):
        room.join(screen, Viewer())
    # The night's first card also settles which rounds they cover, which every card shows.
    evening.do(expect_cards, cover_of(evening.night))
    move_on(room)
    ann, bea = evening.id("Ann"), evening.id("Bea")

    type_own_card(evening.party, bea, TypedCard(wins=4))
    assert move_on(room) == [Board(token), Card(token, bea)]
    type_cards(evening.party, {ann: TypedCard(wins=2), bea: None})
    assert move_on(room) == [Board(token), Card(token, ann), Card(token, bea)]

    assert room.scene.night.typed == read_nights([evening.party])[0].typed
    assert [*room.scene.night.typed] == [ann]


def test_a_tap_redraws_the_board_and_the_console_without_a_query(django_assert_num_queries):
    evening = Evening.of(12)
    screens = [Board(evening.party.guest_token), Console(evening.party.host_token)]
    evening.tap("Eve", "one")
    before = Scene(Party.objects.get())
    for screen in screens:
        screen.parts(before)
    evening.tap("Eve", "one")
    scene = Scene(Party.objects.get(), before)
    with django_assert_num_queries(0):
        for screen in screens:
            screen.parts(scene)


def test_a_busy_hall_puts_off_points_but_not_dice_results_or_the_bell():
    evening = Evening.of(12)
    token, room = evening.party.scorekeeper_token, Room()
    pad, dice, board = Pad(token, 2), DicePad(token, 2), Board(evening.party.guest_token)
    for screen in (board, pad, dice):
        room.join(screen, Viewer())
    evening.tap("Eve", "one")
    move_on(room)
    for urgency in (Urgency.ENTRIES, Urgency.OVERVIEW):
        room.paces[urgency].longest_rest = 600
        room.paces[urgency].rest(seconds_spent=60, load=1)

    def drawn_now():
        move_on(room)
        return [screen for _, stale in room.due() for screen, _ in stale]

    evening.tap("Eve", "one")
    assert drawn_now() == [dice]
    evening.finish(2)
    assert drawn_now() == [pad, dice]
    evening.tap("Ann", "bunco")
    assert drawn_now() == [pad, dice, board]
