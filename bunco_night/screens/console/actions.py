"""Every button on the console: its name in the URL, and the one service that it calls."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from awards import services as awards
from awards.services.money import take_payment
from bunco_night.play.arrivals import add_computer_player
from bunco_night.play.flow import play_another_game
from bunco_night.play.practice import delete_practice
from bunco_night.screens.console.adding_guests import add_guest as add_guest
from bunco_night.screens.console.buttons import ACTIONS as ACTIONS
from bunco_night.screens.console.buttons import Answer, button, go_to
from bunco_night.screens.console.buttons import act as act
from bunco_night.screens.console.buttons import action as action
from bunco_night.web.access import WRITE, link_for
from bunco_night.web.forms import Flag, Number, Numbers, OneOf, Text
from scoring.services import bell, corrections, results, rounds, seats
from tables.models import Party
from tables.rules.options import Kind
from tables.rules.places import Place
from tables.rules.roles import Role
from tables.rules.shapes import as_winner
from tables.services import guests
from tables.services.links import replace_link


class PlaceField(forms.Field):
    """A table and a seat, written like 3-2."""

    def clean(self, value: Any) -> Place:
        table, _, seat = (value or "").partition("-")
        return Place(Number().clean(table), Number().clean(seat))


@link_for(Role.HOST, WRITE)
def delete_practice_party(request: HttpRequest, party: Party) -> HttpResponse:
    delete_practice(party)
    return HttpResponseClientRedirect(reverse("admin:index"))


@button(again=Flag(), checked_in=Flag())
def seat(party: Party, again: bool, checked_in: bool) -> str:
    return rounds.seat_first_round(party, again=again, only_checked_in=checked_in)


@button(round=Number(), guest=Number(), place=PlaceField())
def swap(party: Party, round: int, guest: int, place: Place) -> str:
    return seats.swap_seats(party, round, guest, place)


@button(round=Number())
def ring_bell(party: Party, round: int) -> str:
    return bell.ring_bell(party, round)


@button(round=Number())
def take_back_bell(party: Party, round: int) -> str:
    return bell.take_back_bell(party, round)


@button(round=Number())
def start_clock(party: Party, round: int) -> str:
    return bell.start_clock(party, round)


@button(round=Number())
def pause_clock(party: Party, round: int) -> str:
    return bell.pause_clock(party, round)


@button(round=Number(), table=Number(), winner=Numbers(), total=Numbers(), correcting=Flag())
def declare(
    party: Party,
    round: int,
    table: int,
    winner: tuple[int, ...],
    total: tuple[int, ...],
    correcting: bool,
) -> str:
    return results.declare_result(
        party, round, table, winner=as_winner(winner), totals=total or None, correcting=correcting
    )


@button(round=Number(), table=Number())
def reopen(party: Party, round: int, table: int) -> str:
    return results.reopen_table(party, round, table)


@button(round=Number(), table=Number(), seat=Number(), kind=OneOf(Kind), key=Text())
def add_entry(party: Party, round: int, table: int, seat: int, kind: Kind, key: str) -> str:
    return corrections.add_entry(party, round, Place(table, seat), kind, key)


@button(round=Number(), table=Number(), key=Text())
def remove_entry(party: Party, round: int, table: int, key: str) -> str:
    return corrections.remove_entry(party, round, table, key)


@button(round=Number(), table=Number(), key=Text(), seat=Number())
def give_entry(party: Party, round: int, table: int, key: str, seat: int) -> str:
    return corrections.give_entry(party, round, table, key, seat)


@button(key=Text(), count=Flag())
def settle_tap(party: Party, key: str, count: bool) -> str:
    return corrections.settle_uncounted_tap(party, key, count=count)


@button(guest=Number())
def hand_over_traveler(party: Party, guest: int) -> str:
    return corrections.hand_over_traveler(party, guest)


@button(guest=Number(), playing=Flag(), when=OneOf(seats.When), moves=Text())
def set_playing(party: Party, guest: int, playing: bool, when: seats.When, moves: str) -> str:
    return seats.set_playing(party, guest, playing=playing, when=when, moves_seen=moves or None)


@button(guest=Number(), name=Text())
def rename_guest(party: Party, guest: int, name: str) -> str:
    return guests.rename_guest(party, guest, name)


@button(guest=Number())
def remove_guest(party: Party, guest: int) -> HttpResponse:
    guests.remove_guest(party, guest)
    return go_to("guests", party)


@button(guest=Numbers(), paid=Flag())
def mark_paid(party: Party, guest: tuple[int, ...], paid: bool) -> str:
    return take_payment(party, guest or None, paid=paid)


@button(guest=Number(), computer=Flag())
def set_computer(party: Party, guest: int, computer: bool) -> str:
    return guests.set_computer(party, guest, computer=computer)


@button()
def add_computer(party: Party) -> str:
    return add_computer_player(party)


@button(round=Number())
def end_early(party: Party, round: int) -> str:
    return rounds.end_early(party, round)


@button(round=Number())
def play_on(party: Party, round: int) -> str:
    return play_another_game(party, round)


@button(award=Number(), guest=Numbers())
def choose_winners(party: Party, award: int, guest: tuple[int, ...]) -> str:
    return awards.choose_winners(party, award, guest)


@button(award=Number(), winner=Number())
def draw_again(party: Party, award: int, winner: int) -> str:
    return awards.draw_again(party, award, winner)


@button(count=Numbers())
def reveal(party: Party, count: tuple[int, ...]) -> str:
    return awards.reveal_awards(party, *count[:1])


@button(hidden=Flag())
def hide_leaders(party: Party, hidden: bool) -> str:
    return awards.set_leaders_hidden(party, hidden=hidden)


@button(role=OneOf(Role))
def new_link(party: Party, role: Role) -> Answer:
    said = replace_link(party, role)
    return go_to("links", party) if role is Role.HOST else said
