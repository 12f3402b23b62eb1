"""A big group's file goes in and out of the real server, while another party's door is in use."""

import io
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection
from statistics import median
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from django.urls import reverse

from bunco_night.groups.group_file.exporting import export_group
from tables.models import Group
from tables.services.members import change_member, delete_member
from tests.evening import load
from tests.factories import HostFactory
from tests.party_files import party_file
from tests.real_server import HOST_NAME, RealServer

SECONDS_BETWEEN_TAPS = 0.1
CSRF = "x" * 32


def import_anew(file):
    """Processor seconds for `import_group`, where the group is not known."""
    path = settings.DATA_DIR / "group.json"
    path.write_text(file)
    for group in Group.objects.all():
        Group.objects.filter(pk=group.pk).update(key=Group().key, name=f"Group {group.pk}")
    started = time.process_time()
    call_command("import_group", str(path), stdout=io.StringIO())
    return time.process_time() - started


def request(server, path, body=None, **headers):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=600)) as connection:
        headers["Host"] = f"{HOST_NAME}:{server.port}"
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.read()
        return response.status


class Keeper:
    """A host with no group yet."""

    def __init__(self, server):
        self.server, self.host, client = server, HostFactory(), Client()
        client.force_login(self.host, "django.contrib.auth.backends.ModelBackend")
        session = client.cookies[settings.SESSION_COOKIE_NAME]
        self.cookies = f"{session.key}={session.value}; {settings.CSRF_COOKIE_NAME}={CSRF}"

    def upload(self, file):
        sent = {"file": SimpleUploadedFile("group.json", file.encode())}
        body = encode_multipart(BOUNDARY, sent | {"csrfmiddlewaretoken": CSRF})
        headers = {"Cookie": self.cookies, "Content-Type": MULTIPART_CONTENT}
        assert request(self.server, reverse("upload-group"), body, **headers) == 302

    def download(self):
        path = reverse("download-group", args=[Group.objects.get(owner=self.host).pk])
        assert request(self.server, path, Cookie=self.cookies) == 200


def tap_during(name, server, door, step, *arguments):
    """True if every tap was answered."""
    waits, statuses, started = [], [], time.monotonic()
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    with ThreadPoolExecutor(1) as pool:
        running = pool.submit(step, *arguments)
        while not running.done():
            sent, mark = time.monotonic(), "no" if len(waits) % 2 else "yes"
            statuses.append(request(server, door, f"mark={mark}", **form))
            waits.append(time.monotonic() - sent)
            time.sleep(SECONDS_BETWEEN_TAPS)
        running.result()
    print(
        f"| {name} | {time.monotonic() - started:.1f} s | {statuses.count(200)} of {len(waits)} "
        f"| {median(waits) * 1000:,.0f} ms | {max(waits) * 1000:,.0f} ms |",
        flush=True,
    )
    return set(statuses) == {200}


def taps_meanwhile(groups):
    """`groups` is by what to call each. True if every tap was answered."""
    party, met = load(party_file(["Ann", "Bea", "Cleo", "Dee"], seated=False)), []
    door = reverse("door-came", args=[party.door_token, party.guests.first().pk])
    print("\n| While | Takes | Taps answered | Median tap | Slowest |\n|---|---|---|---|---|")
    shared = {"BUNCO_DATA_DIR": str(settings.DATA_DIR)}
    with TemporaryDirectory() as folder, RealServer(folder, **shared) as server:
        met.append(tap_during("Nothing else happens", server, door, time.sleep, 3))
        for name, group in groups.items():
            keeper, file = Keeper(server), export_group(group)
            met.append(tap_during(f"Uploading {name}", server, door, keeper.upload, file))
            met.append(tap_during("Downloading them", server, door, keeper.download))
            *renamed, deleted = group.members.all()[:4]
            for member in renamed:
                change_member(member, f"{member} Smith")
            delete_member(deleted)
            again = "Uploading them again, with three members renamed and one deleted"
            met.append(tap_during(again, server, door, keeper.upload, export_group(group)))
    return all(met)
