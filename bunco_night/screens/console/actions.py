"""Every button on the console: its name in the URL, and the one service that it calls."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from awards import services as awards
from bunco_night.guest_lists.reading import names_from_text
from bunco_night.play.arrivals import add_computer_player, add_late_guests
from bunco_night.play.flow import moving_on, play_another_game
from bunco_night.play.practice import delete_practice
from bunco_night.screens.access import WRITE, link_for
from bunco_night.screens.posted import Posted, whole_number
from bunco_night.screens.refusals import done, refused
from scoring.services import bell, corrections, results, rounds, seats
from tables.models import Party
from tables.rules.options import Kind
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.rules.roles import Role
from tables.services import guests
from tables.services.links import replace_link

# An action answers with what to tell the host, or with the page to take her to.
Action = Callable[[Party, Posted], str | HttpResponse]
ACTIONS: dict[str, Action] = {}


def action(function: Action) -> Action:
    ACTIONS[function.__name__.replace("_", "-")] = function
    return function


@link_for(Role.HOST, WRITE)
def act(request: HttpRequest, party: Party, name: str) -> HttpResponse:
    if name not in ACTIONS:
        raise Http404
    posted = Posted(request)
    try:
        with moving_on(party):
            answer = ACTIONS[name](party, posted)
    except Refusal as refusal:
        # A refused button is usually on a page that is out of date. Catching up would wipe typing.
        return refused(request, refusal, catch_up=not posted.has_typing)
    return done(request, answer) if isinstance(answer, str) else answer


@link_for(Role.HOST, WRITE)
def delete_practice_party(request: HttpRequest, party: Party) -> HttpResponse:
    delete_practice(party)
    return HttpResponseClientRedirect(reverse("admin:index"))


def _go(page: str, party: Party, *arguments: int) -> HttpResponse:
    return HttpResponseClientRedirect(reverse(page, args=[party.host_token, *arguments]))


@action
def seat(party: Party, posted: Posted) -> str:
    return rounds.seat_first_round(
        party, again=posted.flag("again"), only_checked_in=posted.flag("checked_in")
    )


@action
def swap(party: Party, posted: Posted) -> str:
    table, _, seat = posted.text("place").partition("-")
    place = Place(whole_number("table", table), whole_number("seat", seat))
    return seats.swap_seats(party, posted.number("round"), posted.number("guest"), place)


@action
def ring_bell(party: Party, posted: Posted) -> str:
    return bell.ring_bell(party, posted.number("round"))


@action
def take_back_bell(party: Party, posted: Posted) -> str:
    return bell.take_back_bell(party, posted.number("round"))


@action
def start_clock(party: Party, posted: Posted) -> str:
    return bell.start_clock(party, posted.number("round"))


@action
def pause_clock(party: Party, posted: Posted) -> str:
    return bell.pause_clock(party, posted.number("round"))


@action
def declare(party: Party, posted: Posted) -> str:
    return results.declare_result(
        party,
        posted.number("round"),
        posted.number("table"),
        winner=posted.number("winner"),
        totals=posted.numbers("total") or None,
        seating=posted.text("seating"),
        correcting=posted.flag("correcting"),
    )


@action
def reopen(party: Party, posted: Posted) -> str:
    return results.reopen_table(party, posted.number("round"), posted.number("table"))


@action
def add_entry(party: Party, posted: Posted) -> str:
    return corrections.add_entry(
        party,
        posted.number("round"),
        Place(posted.number("table"), posted.number("seat")),
        posted.choice("kind", Kind),
        posted.text("key"),
        posted.text("seating"),
    )


@action
def remove_entry(party: Party, posted: Posted) -> str:
    return corrections.remove_entry(
        party, posted.number("round"), posted.number("table"), posted.text("key")
    )


@action
def settle_tap(party: Party, posted: Posted) -> str:
    return corrections.settle_uncounted_tap(party, posted.text("key"), count=posted.flag("count"))


@action
def hand_over_traveler(party: Party, posted: Posted) -> str:
    return corrections.hand_over_traveler(party, posted.number("guest"))


@action
def add_guest(party: Party, posted: Posted) -> str | HttpResponse:
    added = add_late_guests(party, names_from_text(posted.text("names")))
    if len(added.guests) == 1 and not added.guests[0].playing:
        return _go("guest", party, added.guests[0].pk)
    return added.summary


@action
def set_playing(party: Party, posted: Posted) -> str:
    return seats.set_playing(
        party,
        posted.number("guest"),
        playing=posted.flag("playing"),
        when=posted.choice("when", seats.When),
        moves_seen=posted.values.get("moves"),
    )


@action
def rename_guest(party: Party, posted: Posted) -> str:
    return guests.rename_guest(party, posted.number("guest"), posted.text("name"))


@action
def remove_guest(party: Party, posted: Posted) -> HttpResponse:
    guests.remove_guest(party, posted.number("guest"))
    return _go("guests", party)


@action
def mark_paid(party: Party, posted: Posted) -> str:
    return guests.mark_paid(party, posted.numbers("guest") or None, paid=posted.flag("paid"))


@action
def set_computer(party: Party, posted: Posted) -> str:
    return guests.set_computer(party, posted.number("guest"), computer=posted.flag("computer"))


@action
def add_computer(party: Party, posted: Posted) -> str:
    return add_computer_player(party)


@action
def end_early(party: Party, posted: Posted) -> str:
    return rounds.end_early(party, posted.number("round"))


@action
def play_on(party: Party, posted: Posted) -> str:
    return play_another_game(party, posted.number("round"))


@action
def choose_winners(party: Party, posted: Posted) -> str:
    return awards.choose_winners(party, posted.number("award"), posted.numbers("guest"))


@action
def draw_again(party: Party, posted: Posted) -> str:
    return awards.draw_again(party, posted.number("award"), posted.number("winner"))


@action
def reveal(party: Party, posted: Posted) -> str:
    return awards.reveal_awards(party, *posted.numbers("count")[:1])


@action
def hide_leaders(party: Party, posted: Posted) -> str:
    return awards.set_leaders_hidden(party, hidden=posted.flag("hidden"))


@action
def new_link(party: Party, posted: Posted) -> str | HttpResponse:
    role = posted.choice("role", Role)
    said = replace_link(party, role)
    return _go("links", party) if role is Role.HOST else said
