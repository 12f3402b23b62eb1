"""Everything that the scorekeeper's link opens. The night's one code is its shortest address."""

from django.urls import path

from bunco_night.screens import pad_pages, pad_seats, pad_views
from bunco_night.screens.card_pages import CardPages, Routes
from bunco_night.screens.own_card import OwnCard, OwnLobby
from bunco_night.web.access import link_for
from tables.rules.roles import Role

OWN = CardPages(OwnLobby, OwnCard, Routes("everyone", "own-card", "own-rules", "own-pictures"))
for_everyone = link_for(Role.SCOREKEEPER)

urlpatterns = [
    path("<number:table>/", pad_pages.pad, name="pad"),
    path("<number:table>/dice/", pad_pages.dice_pad, name="dice-pad"),
    path("with/<number:guest>/", pad_pages.pad_with, name="pad-with"),
    path("with/<number:guest>/dice/", pad_pages.dice_pad_with, name="dice-pad-with"),
    path("room/", pad_pages.room_pad, name="room-pad"),
    path("sections/", pad_pages.sections, name="sections"),
    path("sections/<number:section>/", pad_pages.section_pad, name="section-pad"),
    # Queues
    path("taps/", pad_views.taps, name="taps"),
    path("wins/", pad_views.wins),
    path("gifts/", pad_views.gifts),
    # Buttons that need a signal
    path("<number:table>/roll/", pad_views.roll, name="roll"),
    path("<number:table>/finish/", pad_views.finish, name="finish"),
    path("<number:table>/reopen/", pad_views.reopen, name="reopen"),
    path("<number:table>/bell/", pad_views.bell, name="pad-bell"),
    path("seats/", pad_seats.ask, name="pad-seats"),
    path("<number:table>/pair/", pad_seats.pair, name="pad-pair"),
    path("<number:table>/swap-in/", pad_seats.swap_in, name="pad-swap-in"),
    # The night's one code
    path("", for_everyone(OWN.names), name="everyone"),
    path("guest/<number:guest>/", for_everyone(OWN.card), name="own-card"),
    path("guest/<number:guest>/pictures/", for_everyone(OWN.pictures), name="own-pictures"),
    path("rules/", for_everyone(OWN.rules), name="own-rules"),
]
