"""Which file keeps each party safe, and when it was last downloaded."""

import json
from datetime import datetime
from typing import NamedTuple

from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.encoding import escape_uri_path

from bunco_night.hosting.notes import read_note, write_note
from tables.models import Group, Party

_NOTE = "saved-files"


class File(NamedTuple):
    name: str
    url: str
    of_a_group: bool
    # Each party's revision, by its identity.
    holds: dict[str, int]

    @property
    def saved(self) -> datetime | None:
        last = self._last_download()
        return datetime.fromisoformat(last["at"]) if last else None

    @property
    def has_changed(self) -> bool:
        return self._last_download().get("holds") != self.holds

    def _last_download(self) -> dict:
        return _downloads().get(self.url, {})


def file_for(party: Party) -> File:
    return _groups_file(party.group) if party.group else _partys_file(party)


def all_files() -> list[File]:
    alone = Party.objects.filter(group=None, practice=False).order_by("-created")
    return [*map(_groups_file, Group.objects.all()), *map(_partys_file, alone)]


def note_download(request: HttpRequest) -> None:
    for file in all_files():
        if file.url == escape_uri_path(request.path):
            last = {"at": timezone.now().isoformat(), "holds": file.holds}
            write_note(_NOTE, json.dumps(_downloads() | {file.url: last}))


def _groups_file(group: Group) -> File:
    holds = {party.identity: party.revision for party in group.parties.all()}
    return File(str(group), reverse("download-group", args=[group.pk]), True, holds)


def _partys_file(party: Party) -> File:
    url = reverse("admin:download_party", args=[party.pk])
    return File(str(party), url, False, {party.identity: party.revision})


def _downloads() -> dict[str, dict]:
    downloads: dict[str, dict] = json.loads(read_note(_NOTE) or "{}")
    return downloads
