from bunco_night.live.screen import Screen
from bunco_night.screens.board import Board
from bunco_night.screens.card import Card, Lobby
from bunco_night.screens.console.screen import Console
from bunco_night.screens.dice_pad import DicePad, DicePadWithGuest
from bunco_night.screens.door.screen import Door
from bunco_night.screens.own_card import OwnCard, OwnLobby
from bunco_night.screens.pad import Pad, PadWithGuest
from bunco_night.screens.paper_cards.calling import Caller
from bunco_night.screens.paper_cards.grid_rows import Grid
from bunco_night.screens.section_pad import SectionPad
from bunco_night.screens.winners_pad import RoomPad, WinnersPad, WinnersPadWithGuest

PADS = (Pad, PadWithGuest, DicePad, DicePadWithGuest, WinnersPad, WinnersPadWithGuest, RoomPad)
CARDS = (Lobby, Card, OwnLobby, OwnCard)
SCREENS: dict[str, type[Screen]] = {
    screen.name: screen
    for screen in (*PADS, SectionPad, *CARDS, Board, Console, Door, Caller, Grid)
}
