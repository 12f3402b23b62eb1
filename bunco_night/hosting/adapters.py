"""This machine's network addresses, ranked by how likely a guest's phone is to reach each."""

import re
from functools import lru_cache
from ipaddress import IPv4Address, IPv4Network
from socket import AF_INET
from time import monotonic
from typing import NamedTuple

# Containers, virtual machines and VPNs, by their names on Linux and macOS or their makers' words.
VIRTUAL = re.compile(
    r"^(br-|veth|virbr|vnic|bridge|u?tun|tap|wg|zt|ppp|ipsec|awdl|llw|lxc|lxd|cni|feth)"
    r"|docker|vmnet|vbox|virtual|vpn|tunnel|wintun|\btap\b|tailscale|wireguard|zerotier|hamachi"
    r"|anyconnect|nordlynx|bluetooth",
    re.IGNORECASE,
)
WI_FI = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
# What a laptop gives itself on an IPv6-only hotspot. No other device has a way to it.
TRANSLATED = IPv4Network("192.0.0.0/29")
SECONDS_REMEMBERED = 2


class Adapter(NamedTuple):
    address: str
    name: str

    @property
    def is_virtual(self) -> bool:
        return bool(VIRTUAL.search(self.name))

    @property
    def is_wi_fi(self) -> bool:
        return bool(WI_FI.search(self.name)) and not self.is_virtual


def all_adapters() -> list[Adapter]:
    """Those that are plugged in."""
    return _adapters_at(int(monotonic() / SECONDS_REMEMBERED))


# Every link on a page asks, and Windows is slow to answer.
@lru_cache(maxsize=1)
def _adapters_at(moment: int) -> list[Adapter]:
    # Imported late, since the first page has no need of it.
    import psutil

    unplugged = {name for name, state in psutil.net_if_stats().items() if not state.isup}
    return [
        Adapter(held.address, name)
        for name, addresses in psutil.net_if_addrs().items()
        for held in addresses
        if held.family == AF_INET and name not in unplugged
    ]


def connected_adapters() -> list[Adapter]:
    """The likeliest party Wi-Fi first. No packet is sent."""
    usable = (each for each in all_adapters() if _can_be_reached(IPv4Address(each.address)))
    return sorted(usable, key=_rank)


def _can_be_reached(address: IPv4Address) -> bool:
    is_made_up = address.is_link_local or address.is_unspecified or address in TRANSLATED
    return not address.is_loopback and not is_made_up


def _rank(adapter: Adapter) -> tuple[bool, bool, bool]:
    is_a_home_address = adapter.address.startswith("192.168.")
    return adapter.is_virtual, not adapter.is_wi_fi, not is_a_home_address
