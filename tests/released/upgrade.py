"""Opens the released database in BUNCO_DATA_DIR with the real settings, and prints what it holds.

It runs in a process of its own, because a test's database is already migrated.
"""

import csv
import io
import json
import sys
from pathlib import Path
from pkgutil import resolve_name
from urllib.parse import urlsplit

import django
from django.apps import apps
from django.core.management import call_command
from django.test import Client

from tests.released.releases import read

HOST = {"username": "host", "password": "three dice and a bell"}
GROUP = "Elm Street"


def printed_by(*command):
    """Its warnings and questions too."""
    printed = io.StringIO()
    call_command(*command, stdout=printed, stderr=printed)
    return printed.getvalue()


def as_json(*command):
    return json.loads(printed_by(*command))


def what_opens(expected):
    results = {party: as_json("results", party, "--json") for party in expected["results"]}
    host = Client()
    host.post("/admin/login/", HOST)
    host_pages = ["/admin/tables/party/", *(f"/admin/tables/party/{n}/change/" for n in results)]
    return {
        "results": results,
        "season": as_json("season", GROUP, "--json"),
        "pages": {page: Client().get(page, follow=True).status_code for page in expected["pages"]},
        "host_pages": {page: host.get(page).status_code for page in host_pages},
        "files": {party: as_json("export_party", party) for party in results},
        "treasurer": {party: treasurers_totals(party) for party in expected.get("treasurer", ())},
    }


def treasurers_totals(party):
    sheet = Client().get(urlsplit(as_json("links", party, "--json")["host"]).path + "money.csv")
    rows = csv.reader(io.StringIO(sheet.getvalue().decode("utf-8-sig")))
    return {row[1]: row[3] for row in rows if row[0] == "Total"}


def after_merging(file):
    said = printed_by("import_group", file)
    group = apps.get_model("tables.Group").objects.get(name=GROUP)
    kitty = resolve_name("bunco_night.groups.kitty:load_kitty")(group)
    return {
        "said": said,
        "group": as_json("export_group", GROUP),
        "kitty": [str(balance) for balance in kitty.balances],
        "co_hosts": [host.username for host in group.co_hosts.all()],
    }


if __name__ == "__main__":
    django.setup()
    release = Path(sys.argv[1])
    found = what_opens(read(release, "expected"))
    if (release / "group.json").exists():
        found |= after_merging(release / "group.json")
    print(json.dumps(found))
