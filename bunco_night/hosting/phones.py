"""Whether any other device has reached this process, for the console's connection check."""

from bunco_night.hosting.addresses import is_loopback, network_addresses

MOST_COUNTED = 10_000

_is_a_phone: dict[str, bool] = {}


def note_visitor(address: str) -> None:
    if address not in _is_a_phone and len(_is_a_phone) < MOST_COUNTED:
        _is_a_phone[address] = not is_loopback(address) and address not in network_addresses()


def a_phone_has_connected() -> bool:
    return True in list(_is_a_phone.values())
