from types import SimpleNamespace

import ifaddr
import pytest

from bunco_night.hosting import addresses


@pytest.fixture
def adapters(monkeypatch, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def plug_in(**named):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)])
            for name, ip in named.items()
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return plug_in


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
