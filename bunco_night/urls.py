from django.contrib import admin
from django.urls import include, path, register_converter

from bunco_night.admin import hosts, welcome
from bunco_night.hosting.health import health
from bunco_night.paper import views as paper
from bunco_night.screens import guest_views
from bunco_night.screens.console import actions, connecting, pages
from bunco_night.screens.console.emcee import add_sponsor, emcee_page
from bunco_night.screens.console.money import money_page
from bunco_night.screens.console.news import news_page
from bunco_night.screens.console.nights_code import nights_code_page
from bunco_night.screens.console.seating import as_they_sat
from bunco_night.screens.console.setting_out import setting_out_page
from bunco_night.screens.emcee import logo
from bunco_night.web import access, refusals

register_converter(access.TokenConverter, "token")
register_converter(access.NumberConverter, "number")

urlpatterns = [
    # The scorekeeper's link. It is first, since every tap is looked up here.
    path("pad/<token:token>/", include("bunco_night.screens.pad_urls")),
    path("", welcome.home, name="home"),
    path("welcome/<token:token>/", welcome.first_host, name="welcome"),
    path("health/", health),
    path("laptop/", include("bunco_night.laptop.urls")),
    path("join/<slug:uidb64>/<slug:token>/", hosts.join, name="join"),
    path("admin/", admin.site.urls),
    path("", include("bunco_night.groups.urls")),
    path("", include("bunco_night.screens.paper_cards.urls")),
    path("door/", include("bunco_night.screens.door.urls")),
    # The guests' link
    path("cards/<token:token>/", guest_views.find_card, name="cards"),
    path("cards/<token:token>/<number:guest>/", guest_views.card, name="card"),
    path("cards/<token:token>/rules/", guest_views.how_we_play, name="how-we-play"),
    path("board/<token:token>/", guest_views.board, name="board"),
    path("board/<token:token>/logo/<number:sponsor>/", logo, name="logo"),
    # The host's link
    path("console/<token:token>/", pages.console, name="console"),
    path("console/<token:token>/round/<number:round_number>/", pages.round_page, name="round"),
    path(
        "console/<token:token>/round/<number:round_number>/table/<number:table>/",
        pages.table_page,
        name="table",
    ),
    path("console/<token:token>/seats/", as_they_sat, name="as-they-sat"),
    path("console/<token:token>/guests/", pages.guests_page, name="guests"),
    path("console/<token:token>/guests/<number:guest>/", pages.guest_page, name="guest"),
    path("console/<token:token>/awards/", pages.awards_page, name="awards"),
    path("console/<token:token>/sponsors/", emcee_page, name="emcee"),
    path("console/<token:token>/sponsors/add/", add_sponsor, name="add-sponsor"),
    path("console/<token:token>/money/", money_page, name="money"),
    path("console/<token:token>/money.csv", paper.treasurer_csv, name="treasurer-csv"),
    path("console/<token:token>/links/", pages.links_page, name="links"),
    path("console/<token:token>/code/", nights_code_page, name="nights-code"),
    path("console/<token:token>/connect/", connecting.connecting_page, name="connecting"),
    path("console/<token:token>/connect/wifi/", connecting.save_wifi, name="save-wifi"),
    path("console/<token:token>/connect/address/", connecting.pick_address, name="pick-address"),
    path(
        "console/<token:token>/connect/changed/",
        connecting.has_address_changed,
        name="address-changed",
    ),
    path("console/<token:token>/setting-out/", setting_out_page, name="setting-out"),
    path("console/<token:token>/news/", news_page, name="news"),
    path("console/<token:token>/history/", pages.history_page, name="history"),
    path("console/<token:token>/print/", paper.sheets, name="sheets"),
    path("console/<token:token>/print/<slug:name>/", paper.sheet, name="sheet"),
    path("console/<token:token>/results.csv", paper.results_csv, name="results-csv"),
    path("console/<token:token>/do/<slug:name>/", actions.act, name="act"),
    path("console/<token:token>/delete/", actions.delete_practice_party, name="delete-practice"),
]

handler400 = refusals.bad_request
handler403 = refusals.forbidden
handler404 = refusals.not_found
handler500 = refusals.server_error
