from socket import AF_INET
from types import SimpleNamespace

import psutil
import pytest

from bunco_night.hosting import adapters as network
from bunco_night.hosting import addresses
from bunco_night.hosting.phones import note_visitor


@pytest.fixture
def adapters(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def plug_in(*unplugged, **named):
        held = {name: [SimpleNamespace(family=AF_INET, address=ip)] for name, ip in named.items()}
        states = {name: SimpleNamespace(isup=name not in unplugged) for name in named}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: held)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        network._adapters_at.cache_clear()

    yield plug_in
    network._adapters_at.cache_clear()


def test_links_carry_the_wi_fi_address_while_the_hosts_browser_uses_loopback(adapters):
    adapters(lo="127.0.0.1", docker0="192.168.64.1", eth0="169.254.3.3", wlan0="10.0.0.7")
    addresses.note_listening(addresses.ANY_ADDRESS, 8123)
    assert addresses.public_url("/cards/") == "http://10.0.0.7:8123/cards/"
    assert addresses.local_url("/admin/") == "http://127.0.0.1:8123/admin/"
    assert addresses.why_unreachable() == ""


def test_the_public_url_overrides_the_machines_address(adapters, settings):
    adapters(wlan0="10.0.0.7")
    settings.PUBLIC_URL = "https://bunco.test"
    assert addresses.public_url("/cards/") == "https://bunco.test/cards/"


def test_the_host_is_told_what_is_certain_to_keep_phones_out(adapters):
    adapters(lo="127.0.0.1")
    assert "on no network" in addresses.why_unreachable()
    addresses.note_listening("127.0.0.1", 8000)
    assert "Start without --host" in addresses.why_unreachable()


@pytest.mark.parametrize(
    ("name", "address"),
    [
        ("Realtek PCIe GbE Family Controller", "169.254.10.2"),
        ("en0", "192.0.0.2"),
        ("bridge100", "192.168.64.1"),
        ("utun3", "192.168.9.4"),
        ("TAP-Windows Adapter V9", "192.168.255.6"),
        ("vEthernet (WSL)", "192.168.96.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.80.1"),
    ],
)
def test_an_address_that_no_phone_can_reach_is_passed_over_or_warned_of(adapters, name, address):
    adapters(**{name: address, "en7": "172.20.10.2"})
    assert addresses.public_url() == "http://172.20.10.2:8000"
    adapters(**{name: address})
    assert "Join the Wi-Fi" in addresses.why_unreachable()


def test_an_unplugged_adapter_with_a_fixed_address_is_passed_over(adapters):
    adapters("eth0", eth0="192.168.1.50", eth1="10.0.0.7")
    assert addresses.network_addresses() == ["10.0.0.7"]


def test_the_address_that_a_phone_reached_is_used_unless_the_host_picks_another(adapters):
    adapters(wlan0="10.0.0.7", bridge100="192.168.2.1")
    note_visitor("192.168.2.9", reached="192.168.2.1")
    assert addresses.public_url() == "http://192.168.2.1:8000"
    addresses.pick_address("10.0.0.7")
    assert addresses.public_url() == "http://10.0.0.7:8000"

    # At the next house.
    adapters(wlan0="192.168.0.12")
    assert addresses.public_url() == "http://192.168.0.12:8000"
