"""The one way to change a party, and that nothing goes round it."""

import inspect
import pkgutil
from contextlib import suppress
from importlib import import_module

import pytest
from django.db import connection

from scoring.models import Entry
from scoring.queries.nights import load_night
from scoring.services.results import declare_result
from scoring.services.seats import swap_seats
from tables.rules.places import Place
from tables.rules.refusal import Refusal
from tables.services.guests import rename_guest
from tables.services.revisions import room_changed
from tables.services.writing import (
    Reach,
    changing_only,
    changing_tables,
    update_party,
    writes,
    writing,
)
from tests.evening import Evening
from tests.outside_a_write import bypasses
from tests.routes import LINKED, Linked
from tests.stored import nothing_changes

pytestmark = pytest.mark.django_db
# With real commits, a night is remembered, so a missed revision would show.
remembering = pytest.mark.django_db(transaction=True)

PACKAGES = ("tables.services", "scoring.services", "awards.services", "bunco_night.play")
THE_MECHANISM = ("tables.services.writing", "tables.services.revisions")
ONLY_READ = {
    "compare",
    "last_upload",
    "likeliest_use",
    "load_holdings",
    "lock_night",
    "only_just_played_on",
    "remembered_choices",
    "taken_before_and_after",
    "tickets_of",
    "who_could_pay_away",
}
# The first two fail outside a write, and the last does nothing.
STEPS_OF_A_WRITE = {"keep_same_outcomes", "store_card", "give_back_spare_ticket"}
# Each makes several writes, or none, so that it does not hold the lock while it thinks.
CALL_SERVICES = {
    "changing_tickets",
    "moving_on",
    "note_printed_address",
    "play_on_paper",
    "play_round",
    "play_to_the_end",
    "record_with_others",
}


def services():
    for package in map(import_module, PACKAGES):
        for found in pkgutil.iter_modules(package.__path__, f"{package.__name__}."):
            for name, function in inspect.getmembers(import_module(found.name), inspect.isfunction):
                public = function.__module__ == found.name and not name.startswith("_")
                takes_a_party = list(inspect.signature(function).parameters)[:1] == ["party"]
                if public and takes_a_party and found.name not in THE_MECHANISM:
                    yield function


def test_every_service_that_takes_a_party_is_a_write():
    marked = writes(print).__code__
    unmarked = {service.__name__ for service in services() if service.__code__ is not marked}
    assert unmarked == ONLY_READ | STEPS_OF_A_WRITE | CALL_SERVICES


@pytest.mark.parametrize("finished", [False, True])
def test_no_route_changes_a_party_outside_a_write(client, finished):
    evening = Linked.of()
    if finished:
        evening.finish_early()
    ann, before = evening.id("Ann"), evening.night.revision
    sent = {"round": 1, "table": 1, "seat": 1, "winner": 1, "guest": ann, "place": "1-2"}
    sent |= {"kind": "mini", "key": "k", "name": "Anne", "names": "Zoe", "mark": "yes"}
    with bypasses() as found:
        for route in LINKED:
            client.get(evening.url(route))
            client.post(evening.url(route), sent)
    assert found == []
    assert evening.night.revision > before


def test_a_change_outside_a_write_is_caught(every_change_is_a_write):
    party = Evening.of(4).party
    room_changed(party, name="Sneaked in")
    assert every_change_is_a_write.pop() == "room_changed ran UPDATE on tables_party"


@remembering
def test_a_row_saved_in_a_write_shows_in_the_night():
    evening = Evening.of(4)
    guest = evening.party.guests.get(name="Ann")
    assert evening.night.name(guest.pk) == "Ann"
    with writing(evening.party):
        guest.name = "Anne"
        guest.save()
    assert load_night(evening.party).name(guest.pk) == "Anne"


@remembering
def test_a_tally_is_reloaded_even_if_its_write_did_not_name_it():
    evening = Evening.of(8)
    table = evening.night.current.tally(2).table_id
    with writing(evening.party):
        Entry.objects.create(table_id=table, key="k", seat=1, kind="mini")
    assert evening.totals(2) == (5, 0)


@remembering
def test_a_hint_that_names_the_wrong_table_hides_nothing():
    evening = Evening.of(8)
    first, second = (tally.table_id for tally in evening.night.current.tallies)
    with writing(evening.party):
        changing_tables(evening.party, [first])
        Entry.objects.create(table_id=second, key="k", seat=1, kind="mini")
    assert evening.totals(2) == (5, 0)


@remembering
@pytest.mark.parametrize("update", [" UPDATE", "update", "WITH x AS (SELECT 1) UPDATE"])
def test_a_change_shows_however_its_sql_is_spelled(update):
    evening = Evening.of(4)
    evening.tap("Ann", "one")
    ann, before = evening.id("Ann"), sum(evening.totals(1))
    with writing(evening.party), connection.cursor() as cursor:
        cursor.execute(f"{update} tables_guest SET name = 'Anne' WHERE id = %s", [ann])
        cursor.execute(f"{update} SCORING_ENTRY SET kind = 'mini'")
    assert (before, sum(evening.totals(1)), evening.night.name(ann)) == (1, 5, "Anne")


def test_vouching_for_the_wrong_table_is_caught(no_night_goes_stale):
    evening = Evening.of(8)
    first, second = (tally.table_id for tally in evening.night.current.tallies)
    with writing(evening.party), changing_only(evening.party, Reach.ENTRIES, [first]):
        Entry.objects.create(table_id=second, key="k", seat=1, kind="mini")
    assert no_night_goes_stale.pop() == "March Bunco: current"


def test_changing_another_partys_row_is_caught(no_night_goes_stale):
    other, evening = Evening.of(4), Evening.of(4)
    with writing(evening.party):
        other.party.guests.filter(name="Ann").update(name="Anne")
    assert no_night_goes_stale.pop() == "March Bunco: guests"


def test_the_last_result_alone_seats_the_next_round():
    evening = Evening.of(4)
    declare_result(evening.party, 1, 1, winner=1)
    assert evening.night.current.number == 2


def test_a_write_that_changes_no_row_raises_no_revision():
    party = Evening.of(4).party
    with nothing_changes(), writing(party):
        party.guests.filter(name="Nobody").update(paid=True)


@remembering
def test_a_refused_inner_write_leaves_the_outer_one_whole():
    evening = Evening.of(4)
    party, ann = evening.party, evening.id("Ann")
    with writing(party):
        rename_guest(party, ann, "Anne")
        with suppress(Refusal), writing(party):
            update_party(party, name="Never stored")
            raise Refusal
        rename_guest(party, ann, "Annie")
    assert (party.name, load_night(party).name(ann)) == ("March Bunco", "Annie")
    assert party.revision == evening.night.revision


def test_any_request_made_on_other_seats_is_refused(client):
    evening = Evening.of(4)
    evening.tap("Ann", "one")
    seen = {"round": 1, "seating": evening.night.current.tally(1).seating_name, "total": [1, 0]}
    swap_seats(evening.party, 1, evening.id("Bea"), Place(1, 4))
    with nothing_changes():
        reply = client.post(f"/pad/{evening.party.scorekeeper_token}/1/finish/", seen)
    assert "The seats at that table have changed" in reply.text


def test_a_form_sent_twice_is_done_once_but_can_be_used_again(client):
    evening = Evening.of(4, seated=False)
    url = f"/console/{evening.party.host_token}/do/add-guest/"
    replies = [client.post(url, {"once": "k", "names": name}) for name in ("Eve", "Eve", "Fay")]
    assert [reply.status_code for reply in replies] == [200] * 3
    assert [guest.name for guest in evening.party.guests.all()[4:]] == ["Eve", "Fay"]
