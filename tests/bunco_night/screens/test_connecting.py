import pytest

from bunco_night.hosting import addresses
from bunco_night.live.screen import Scene
from bunco_night.screens.board import Board
from bunco_night.screens.codes import nights_code, wifi
from bunco_night.web.tags import qr_code
from tests.bunco_night.hosting.test_addresses import adapters  # noqa: F401
from tests.evening import Evening

pytestmark = pytest.mark.django_db
HOTSPOT = {"name": "Zoë’s iPhone", "password": 'dice;"and":bells'}


def post(client, party, path, sent):
    reply = client.post(f"/console/{party.host_token}/connect/{path}/", sent)
    party.refresh_from_db()
    return reply


def pushed_to_the_board(party):
    return "".join(part.html for part in Board(party.guest_token).parts(Scene(party)))


def test_the_wi_fi_code_is_beside_the_nights_code_until_it_is_removed(client):
    party = Evening.of(4).party
    pages = f"/board/{party.guest_token}/", f"/console/{party.host_token}/code/"
    post(client, party, "wifi", HOTSPOT)

    assert wifi(party).code.decode() == r"WIFI:T:WPA;S:Zoë’s iPhone;P:dice\;\"and\"\:bells;;"
    code = qr_code(wifi(party).code)
    board = pushed_to_the_board(party)
    assert all(code in html for html in (board, *(client.get(page).text for page in pages)))

    post(client, party, "wifi", {"remove": "yes"})
    assert code not in pushed_to_the_board(party)
    assert party.wifi_password == ""


@pytest.mark.parametrize(
    ("typed", "broadcast"),
    [("Zoë's iPhone", "Zoë’s iPhone"), ("Jess' iPad (2)", "Jess’ iPad (2)"), ("Al's", "Al's")],
)
def test_an_iphones_hotspot_gets_the_apostrophe_that_it_broadcasts(client, typed, broadcast):
    party = Evening.of(4).party
    post(client, party, "wifi", {"name": typed, "password": ""})
    assert f"S:{broadcast};" in wifi(party).code.decode()


def test_the_wi_fi_password_stays_out_of_the_party_file(client):
    evening = Evening.of(4)
    before = evening.exported
    post(client, evening.party, "wifi", HOTSPOT)
    assert evening.party.wifi_password
    assert evening.exported == before


@pytest.mark.parametrize(
    ("name", "password", "said"),
    [(" ", "", "Type the Wi-Fi"), ("é" * 17, "", "too long"), ("Hall", "short", "8 to 64")],
)
def test_a_wi_fi_that_could_not_exist_is_refused(client, name, password, said):
    party = Evening.of(4).party
    assert said in post(client, party, "wifi", {"name": name, "password": password}).text
    assert wifi(party) is None


def test_open_screens_follow_the_address_that_the_host_picks(client, adapters):  # noqa: F811
    adapters(wlan0="10.0.0.7", eth0="10.9.0.2")
    party = Evening.of(4).party
    poll = f"/console/{party.host_token}/connect/changed/?was={addresses.public_url()}"
    assert "HX-Trigger" not in client.get(poll)

    post(client, party, "address", {"address": "10.9.0.2"})

    assert nights_code(party).startswith("http://10.9.0.2:8000/")
    assert qr_code(nights_code(party)) in pushed_to_the_board(party)
    assert client.get(poll)["HX-Trigger"] == "changed"
    assert post(client, party, "address", {"address": "elsewhere.test"}).status_code == 409
