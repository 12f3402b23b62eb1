import pytest
from django.urls import reverse

from bunco_night.guest_lists.details import with_details
from bunco_night.guest_lists.reading import read_pasted
from bunco_night.play.listed_guests import add_list
from tests.evening import Evening
from tests.stored import nothing_changes

pytestmark = pytest.mark.django_db
TICKETS = """Name,Email,Qty,Paid,Amount
Ida,i@example.org,2,yes,60
Linda Smith,a@example.org,1,no,45
Linda Smith,b@example.org,1,no,"""


@pytest.fixture
def evening():
    evening = Evening.of(2, seated=False, pot={"buy_in": "30.00"})
    evening.do(add_list, with_details(read_pasted(TICKETS)))
    return evening


@pytest.fixture
def send(client, evening):
    url = reverse("door-taps", args=[evening.party.door_token])
    return lambda *taps: client.post(url, taps, content_type="application/json").json()["uncounted"]


def stored(evening, name, *fields):
    return evening.party.guests.values_list(*fields).get(name=name)


def test_the_door_shows_what_is_owed_any_spare_tickets_and_which_linda_is_which(client, evening):
    page = client.get(reverse("door", args=[evening.party.door_token]))
    shown = {guest.name: (guest.note, guest.owes) for guest in page.context["guests"]}
    assert shown["Linda Smith"] == ("a@example.org", "Owes $45.00")
    assert shown["Linda Smith (2)"] == ("b@example.org", "Owes $30.00")
    assert "1 spare ticket" in page.text
    assert "Owes $60.00" not in page.text
    assert "i@example.org" not in page.text


def test_a_queue_that_is_sent_again_does_nothing_more(evening, send):
    taps = [
        {"key": "a", "does": "came", "guest": evening.id("Ann")},
        {"key": "b", "does": "walk-in", "name": "Sue"},
        {"key": "c", "does": "paid", "guest": "b"},
    ]
    assert send(*taps) == {}
    assert stored(evening, "Sue", "checked_in", "paid") == (True, True)
    send({"key": "d", "does": "came", "guest": evening.id("Ann"), "mark": False})
    with nothing_changes():
        assert send(*taps) == {}


def test_an_undo_leaves_another_volunteers_check_in_alone(evening, send):
    here = {"does": "came", "guest": evening.id("Ann")}
    send(here | {"key": "first"})
    refused = send(here | {"key": "a"}, here | {"key": "b", "mark": False, "undoes": "a"})
    assert refused == {"a": "Ann was already checked in."}
    assert stored(evening, "Ann", "checked_in") == (True,)


def test_a_spare_ticket_lets_in_one_guest_and_takes_no_more_money(evening, send):
    spare = {"does": "walk-in", "guest": evening.id("Ida"), "name": "Ida's guest"}
    refused = send(spare | {"key": "a"}, spare | {"key": "b", "namesakes": 1})
    assert refused == {"b": "Ida has no spare ticket left."}
    assert stored(evening, "Ida's guest", "checked_in", "paid") == (True, True)
    assert evening.results["money"]["taken"] == "60.00"
    send(spare | {"key": "c", "mark": False, "undoes": "a"})
    assert stored(evening, "Ida", "spare_tickets") == (1,)
    assert evening.party.guests.count() == 5


@pytest.mark.parametrize("tap", [{"does": "came"}, {"does": "walk-in", "mark": False}])
def test_a_tap_that_names_nobody_changes_nobody(send, tap):
    with nothing_changes():
        assert send(tap | {"key": "a"}) == {"a": "That guest is not on this party's list."}


def test_two_phones_that_each_use_one_of_two_spare_tickets_let_in_two_guests(evening, send):
    evening.do(add_list, with_details(read_pasted("Name,Qty,Paid\nKit,3,yes")))
    spare = {"does": "walk-in", "guest": evening.id("Kit"), "name": "Kit's guest", "namesakes": 0}
    assert send(spare | {"key": "online"}) == send(spare | {"key": "offline"}) == {}
    for name in ("Kit's guest", "Kit's guest (2)"):
        assert stored(evening, name, "checked_in", "paid") == (True, True)


def test_a_walk_in_whom_two_phones_added_is_paid_from_either(evening, send):
    walt = {"does": "walk-in", "name": "Walt"}
    send(walt | {"key": "online"})
    refused = send(walt | {"key": "a"}, {"key": "b", "does": "paid", "guest": "a", "name": "Walt"})
    assert list(refused) == ["a"]
    assert stored(evening, "Walt", "checked_in", "paid") == (True, True)
    assert evening.party.guests.count() == 6


def test_paying_for_a_third_linda_whom_two_phones_added_leaves_the_other_two_alone(evening, send):
    linda = {"does": "walk-in", "name": "Linda Smith", "namesakes": 2}
    send(linda | {"key": "online"})
    send(linda | {"key": "a"}, linda | {"key": "b", "does": "paid", "guest": "a"})
    lindas = evening.party.guests.filter(name__startswith="Linda").order_by("pk")
    assert [guest.paid for guest in lindas] == [False, False, True]


def test_a_walk_in_whom_the_host_has_just_listed_is_checked_in_and_undo_keeps_them(evening, send):
    evening.do(add_list, read_pasted("Walt"))
    walt = {"does": "walk-in", "name": "Walt"}
    assert send(walt | {"key": "a"}) == {}
    assert stored(evening, "Walt", "checked_in") == (True,)
    assert send(walt | {"key": "b", "mark": False, "undoes": "a"}) == {}
    assert stored(evening, "Walt", "checked_in") == (False,)


def test_a_second_walt_is_added_though_the_first_was_taken_off_meanwhile(evening, send):
    assert send({"key": "a", "does": "walk-in", "name": "Walt", "namesakes": 1}) == {}
    assert stored(evening, "Walt", "checked_in") == (True,)
