"""Nothing here is recorded in the history, since that is exported."""

from tables.models import Party
from tables.rules.wifi import as_broadcast, check_wifi
from tables.services.writing import update_party, writes


@writes
def set_wifi(party: Party, name: str, password: str) -> str:
    name, password = as_broadcast(name), password.strip()
    check_wifi(name, password)
    update_party(party, wifi_name=name, wifi_password=password)
    return "The Wi-Fi code is saved, beside the night's code."


@writes
def remove_wifi(party: Party) -> str:
    update_party(party, wifi_name="", wifi_password="")
    return "The Wi-Fi code is removed."
